// Package doc reads documents of Word 97 and later, as [MS-DOC] describes them,
// and those of Word 6 and 95: the body, then notes, headers and footers.
package doc

import (
	"cmp"
	"sync"

	"github.com/docread/docread/internal/container/ole"
	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/shared/prose"
	"github.com/docread/docread/text"
)

const theFormatting = "the formatting"

type reader struct {
	out          *text.Builder
	budget       *budget.Budget
	file         *ole.File
	text, tables *ole.Stream // tables is nil if the stream is missing
	data         *ole.Stream // opened when first needed
	fib          fib
	err          error // the budget or the context has ended
	*buffers

	pieceTable
	single     [3]byte // a Prm's one property
	chpx, papx binTable
	cells      []cell // of the row whose end was parsed last
	styles     styleSheet
	fonts      []font
	lists      lists
	notes      [prose.NoteKinds]notes
	drawings   drawings
}

// buffers are reused from file to file, and always filled before they are read.
type buffers struct {
	fibBytes, record, decoded, mapped []byte
	chunks                            [2][]byte // of a story, and of a text box within it
	arena                             []byte    // tables that are kept while a file is read
}

var pool = sync.Pool{New: func() any { return &buffers{arena: make([]byte, 0, arenaSize)} }}

const mainStream = "WordDocument"

// Streams tell a Word document among compound files. It starts with the wIdent and nFib of its version.
var Streams = []ole.MainStream{{Name: mainStream, Starts: []string{"\xec\xa5\xc1\x00", "\xec\xa5\x01\x01", "\xdc\xa5\x65\x00", "\xdc\xa5\x68\x00"}}}

// Read writes the document's text to out.
func Read(env *format.Env, f *ole.File) error {
	out := env.Out
	r := &reader{out: out, budget: env.Budget, file: f, buffers: pool.Get().(*buffers)}
	r.arena = r.arena[:0]
	defer pool.Put(r.buffers)
	if err := r.open(); err != nil {
		return err
	}
	damage := r.readPieces()
	r.readBinTables()
	r.readStyles()
	r.readNoteReferences()

	body := r.newStory(out, partMain)
	damage = cmp.Or(damage, body.write(0, r.fib.starts[partMain+1]))
	r.writeUnanchored(partTextboxes)
	r.writeNotes()
	r.writeHeaders()
	r.writeUnanchored(partHeaderTextboxes)
	return cmp.Or(r.err, damage)
}

func (r *reader) open() (err error) {
	if r.text, err = r.file.Find(mainStream).Open(); err != nil {
		return err
	}
	// A file that ends within these bytes may still have all that counts.
	r.fibBytes, err = r.text.Load(r.fibBytes, 0, min(fibSize, r.text.Size()))
	if err != nil && len(r.fibBytes) < oldPairsAt {
		return err
	}
	if r.fib, err = parseFIB(r.fibBytes); err != nil || r.fib.old {
		r.tables = r.text
		return err
	}
	name, other := "0Table", "1Table"
	if r.fib.flags&fWhichTblStm != 0 {
		name, other = other, name
	}
	if entry := cmp.Or(r.file.Find(name), r.file.Find(other)); entry != nil {
		r.tables, err = entry.Open()
	}
	return err
}

// loadTable reads one of the tables that the FIB locates. With an error it returns what is there.
func (r *reader) loadTable(table int) ([]byte, error) {
	offset, size := r.fib.locate(table)
	switch {
	case size == 0:
		return nil, nil
	case r.tables == nil:
		return nil, fault.ErrMalformed
	case size > maxTable && size <= r.tables.Size():
		return nil, fault.ErrResource
	}
	return r.keep(offset, min(size, maxTable))
}

// keep reads from the table stream into memory that lasts as long as r.
func (r *reader) keep(offset, size int64) ([]byte, error) {
	var room []byte
	if used := len(r.arena); size <= int64(cap(r.arena)-used) {
		r.arena = r.arena[:used+int(size)]
		room = r.arena[used:used:len(r.arena)]
	}
	return r.tables.Load(room, offset, size)
}

// table is loadTable for a side part with the given name, whose loss it reports.
func (r *reader) table(table int, part string) []byte {
	data, err := r.loadTable(table)
	if err != nil {
		r.out.Lost(part, err)
		return nil
	}
	return data
}

func (r *reader) plc(table, itemSize int, part string) plc {
	return newPLC(r.table(table, part), itemSize)
}

// loadData reads from the Data stream into r.record.
func (r *reader) loadData(offset, size int64) (_ []byte, err error) {
	if r.data == nil {
		if r.data, err = r.file.Find("Data").Open(); err != nil {
			return nil, err
		}
	}
	r.record, err = r.data.Load(r.record, offset, min(size, maxPropertyRun))
	return r.record, err
}

// spend charges work that a file can make us repeat without a read, and reports whether to go on.
func (r *reader) spend(n int64) bool {
	if r.err == nil {
		r.err = r.file.Charge(n)
	}
	return r.err == nil
}

func (r *reader) done() bool { return r.err != nil || r.out.Done() }
