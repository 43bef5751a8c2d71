// Package ppt reads presentations of PowerPoint 97 and later, as [MS-PPT]
// describes them: each live slide in show order, with its footers and notes,
// and then the embedded objects.
package ppt

import (
	"cmp"
	"errors"
	"sync"

	"github.com/docread/docread/internal/container/ole"
	"github.com/docread/docread/internal/container/oleobject"
	"github.com/docread/docread/internal/container/propset"
	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/shared/odraw"
	"github.com/docread/docread/internal/shared/slide"
	"github.com/docread/docread/internal/shared/symbolfont"
	"github.com/docread/docread/internal/shared/tape"
	"github.com/docread/docread/text"
)

type reader struct {
	out    *text.Builder
	budget *budget.Budget
	file   *ole.File
	stream *ole.Stream
	header [odraw.HeaderSize]byte
	*buffers
	first     firstRooms
	largePage []byte // for a record that buffers.smallPage cannot take

	persist    persistDirectory
	strayNotes map[uint32]uint32 // offsets by slide identifier, where the directory is lost
	document
	encryption
	styles map[uint32]*masterStyles // by master identifier

	ordered    *slide.Slide
	masterText *slide.Master
	shown      map[uint32]bool // the masters whose own text has been written
	skipped    []listEntry     // the slides before the first wanted one
	to         tape.Sink       // takes the text of the current shape

	page      page
	formatted formatted
	cells     []cell  // of the current table
	columns   []int32 // likewise
}

// buffers are reused from file to file, and always filled before they are read.
// Their sizes are bounded, so they are not held against the budget.
type buffers struct {
	smallPage       [smallPage]byte
	start           [maxString]byte // for loadStart
	decoded, mapped []byte          // a piece of text
	name            []byte          // the runs of a title
}

// firstRooms is where the reader's lists start, and stay in most files.
type firstRooms struct {
	persist    [256]uint32
	fonts      [32]symbolfont.Font
	outline    [4]textBody
	paragraphs [16]paragraphRun
	characters [16]characterRun
	numbers    [16]autoNumber
}

var pool = sync.Pool{New: func() any { return &reader{buffers: new(buffers)} }}

// newReader returns a reader that the caller must close.
func newReader(env *format.Env, f *ole.File, stream *ole.Stream) *reader {
	r, out, b := pool.Get().(*reader), env.Out, env.Budget
	r.out, r.budget, r.file, r.stream, r.password = out, b, f, stream, env.Password
	r.to, r.ordered, r.masterText = out, slide.New(out), slide.NewMaster(out)
	r.persist, r.fonts = budget.Lend(b, r.first.persist[:]), budget.Lend(b, r.first.fonts[:])
	r.page.outline = budget.Lend(b, r.first.outline[:])
	r.formatted = formatted{
		paragraphs: budget.Lend(b, r.first.paragraphs[:]), characters: budget.Lend(b, r.first.characters[:]), numbers: budget.Lend(b, r.first.numbers[:]),
	}
	return r
}

func (r *reader) close() {
	r.ordered.Close()
	*r = reader{buffers: r.buffers}
	pool.Put(r)
}

const mainStream = "PowerPoint Document"

// Streams tell a presentation among compound files. It starts with a DocumentContainer.
var Streams = []ole.MainStream{{Name: mainStream, Starts: []string{"\x0f\x00\xe8\x03"}}}

// Read writes the presentation's text to out, a section for each slide. If the
// chain of saves is broken it writes what it can find and returns fault.ErrMalformed.
func Read(env *format.Env, f *ole.File) error {
	out := env.Out
	storage := f.Root()
	// A file for both PowerPoint 95 and 97 keeps the newer form in a storage.
	if dual := storage.Find("PP97_DUALSTORAGE"); dual.IsStorage() {
		storage = dual
	}
	stream, err := storage.Find(mainStream).Open()
	if err != nil {
		return err
	}
	r := newReader(env, f, stream)
	defer r.close()
	damage := r.open(storage)
	propset.ReadEncrypted(env, f.Root(), r.cipher)
	out.SetTotal(len(r.slides.entries))
	for i, entry := range r.slides.entries {
		if out.Done() {
			break
		}
		if out.Section(text.KindSlide, i+1, "") {
			r.slide(i+1, entry)
		} else {
			r.skipped = r.slides.entries[:i+1]
		}
	}
	if oleobject.MayFollow(damage) {
		r.attachObjects(env)
	}
	return damage
}

// open finds the slides. There may be some even with an error.
func (r *reader) open(storage *ole.Entry) error {
	document, err := r.followEdits(storage.Find("Current User"))
	switch {
	case err == nil:
		return r.readDocument(document)
	case !errors.Is(err, fault.ErrMalformed), r.cipher != nil: // no search finds encrypted records
		return err
	case r.encrypted, storage.Find("EncryptedSummary") != nil:
		return fault.ErrEncrypted
	case storage.Find("Header") != nil:
		return fault.ErrUnsupported // PowerPoint 95
	}
	found, err := r.scan()
	if errors.Is(err, fault.ErrEncrypted) {
		return err
	}
	if found.document.Type == rtDocument {
		err = cmp.Or(err, r.readDocument(found.document))
	}
	r.adopt(found)
	return cmp.Or(err, fault.ErrMalformed)
}
