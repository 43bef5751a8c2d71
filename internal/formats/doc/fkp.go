package doc

import (
	"math"

	"github.com/docread/docread/internal/format/budget"
)

// Formatted disk pages, [MS-DOC] 2.9.33 and 2.9.174.
const (
	pageSize     = 512
	pageNumbers  = 1 << 22
	chpxItemSize = 1
	papxItemSize = 13
	oldPapxSize  = 7
)

// A binTable finds the properties of characters, or of paragraphs, by their offset in the file.
type binTable struct {
	bins     plc // of page numbers
	itemSize int
	page     [pageSize]byte
	runs     plc   // of page
	first    int64 // the offsets for which page is the one to use
	last     int64
	index    int // of the run that was found last
}

// find returns what the page holds for the run around offset, and where that
// run ends. It reports false in a stretch for which there are no runs.
func (t *binTable) find(text *stream, offset int64) (entry []byte, end int64, found bool, err error) {
	if offset < t.first || offset >= t.last {
		err = t.turn(text, offset)
	}
	i := t.index + 1
	if i < 0 || i >= t.runs.count || offset < t.runs.start(i) || offset >= t.runs.start(i+1) {
		i = t.runs.find(offset)
	}
	t.index = i
	if i == t.runs.count {
		return nil, t.last, false, err
	}
	end = min(t.runs.start(i+1), t.last)
	if i < 0 {
		return nil, end, false, err
	}
	if at := 2 * int(t.runs.item(i)[0]); at > 0 {
		entry = t.page[at : pageSize-1]
	}
	return entry, end, true, err
}

// turn loads the page for offset.
func (t *binTable) turn(text *stream, offset int64) error {
	i := t.bins.find(offset)
	t.runs, t.first, t.last = plc{}, offset, math.MaxInt64
	if i == t.bins.count {
		return nil
	}
	t.last = t.bins.start(i + 1)
	if i < 0 {
		return nil
	}
	t.first = t.bins.start(i)
	if _, err := text.Load(t.page[:0], t.pageNumber(i)*pageSize, pageSize); err != nil {
		return err
	}
	count := min(int(t.page[pageSize-1]), (pageSize-1-positionSize)/(positionSize+t.itemSize))
	t.runs = plc{t.page[:], count, t.itemSize}
	return nil
}

func (t *binTable) pageNumber(i int) int64 {
	item := t.bins.item(i)
	if len(item) == 2 {
		return int64(le.Uint16(item))
	}
	return int64(le.Uint32(item) % pageNumbers)
}

func (r *reader) readBinTables() {
	r.chpx.itemSize, r.papx.itemSize = chpxItemSize, papxItemSize
	if !r.fib.old {
		r.chpx.bins = r.plc(fcPlcfBteChpx, 4, theFormatting)
		r.papx.bins = r.plc(fcPlcfBtePapx, 4, theFormatting)
		return
	}
	r.papx.itemSize = oldPapxSize
	for i, t := range []*binTable{&r.chpx, &r.papx} {
		t.bins = r.plc(fcPlcfBteChpx+i, 2, theFormatting)
		if count := int(uint16At(r.fib.raw, oldCpnBteChpAt+2*i)); count > t.bins.count {
			r.completeBins(t, int64(uint16At(r.fib.raw, oldPnChpFirst+2*i)), count)
		}
	}
}

// completeBins rebuilds a bin table that Word 6 saved only in part. Its pages follow each other.
func (r *reader) completeBins(t *binTable, firstPage int64, count int) {
	const numberSize = 2
	data, ok := budget.Make[byte](r.budget, (count+1)*positionSize+count*numberSize)
	if !ok {
		return
	}
	bins := newPLC(data, numberSize)
	for i := range count {
		page := firstPage + int64(i)
		start, err := r.text.Load(t.page[:0], page*pageSize, positionSize)
		if err != nil {
			r.out.Lost(theFormatting, err)
			return
		}
		copy(data[i*positionSize:], start)
		le.PutUint16(bins.item(i), uint16(page))
	}
	le.PutUint32(data[count*positionSize:], math.MaxUint32)
	t.bins = bins
}
