package doc

import (
	"cmp"

	"github.com/docread/docread/internal/format/fault"
)

// loadedTables says what has been read of the table stream. It all stays in memory while the file is read.
type loadedTables struct {
	inArena  int64  // bytes
	apart    int64  // bytes of the tables that have memory of their own
	whole    []byte // the stream, once tables have turned out to overlap
	wholeErr error  // of reading that
}

// loadTable reads one of the tables that the FIB locates. With an error it returns what is there.
func (r *reader) loadTable(table int) ([]byte, error) {
	offset, size := r.fib.locate(table)
	switch {
	case size == 0:
		return nil, nil
	case r.tables == nil:
		return nil, fault.ErrMalformed
	}
	return r.keep(offset, size)
}

// keep reads from the table stream into memory that lasts as long as r. Tables
// that add up to more than the stream overlap, and share one copy of it.
func (r *reader) keep(offset, size int64) ([]byte, error) {
	l := &r.loaded
	if start := l.inArena; size <= arenaSize-start {
		l.inArena += size
		return r.tables.Load(r.arena[start:start:l.inArena], offset, size)
	}
	if l.apart == 0 || l.apart+size <= r.tables.Size() {
		data, err := r.tables.Load(nil, offset, size)
		l.apart += int64(cap(data))
		return data, err
	}
	if l.whole == nil {
		l.whole, l.wholeErr = r.tables.Load(nil, 0, r.tables.Size())
	}
	have := int64(len(l.whole))
	data := l.whole[min(offset, have):min(offset+size, have)]
	if int64(len(data)) < size {
		return data, cmp.Or(l.wholeErr, fault.ErrMalformed)
	}
	return data, nil
}

// table is loadTable for a side part with the given name, whose loss it reports.
func (r *reader) table(table int, part string) []byte {
	if offset, size := r.fib.locate(table); size > 0 && r.tables != nil && offset+size > r.tables.Size() {
		r.out.Lost(part, fault.ErrMalformed) // without loading what would be dropped
		return nil
	}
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

// loadData reads from the Data stream. The result is valid until the next call.
func (r *reader) loadData(offset, size int64) (_ []byte, err error) {
	if r.data == nil {
		r.data, err = r.openStream(r.file.Find("Data"))
		if err != nil {
			return nil, err
		}
	}
	return r.data.Load(r.record[:0], offset, min(size, maxPropertyRun))
}
