package xlsb

import (
	"bytes"
	"io"
	"math"

	"github.com/docread/docread/internal/container/oleobject"
	"github.com/docread/docread/internal/container/opc"
	"github.com/docread/docread/internal/shared/sheet"
	"github.com/docread/docread/zipguard"
)

// The records of cells. A short one is like the record that lies brtShortBlank
// minus brtCellBlank before it, but has no column: it follows the last cell.
const (
	brtCellBlank   = 1
	brtCellRk      = 2
	brtCellError   = 3
	brtCellBool    = 4
	brtCellReal    = 5
	brtCellSt      = 6
	brtCellIsst    = 7
	brtFmlaString  = 8
	brtFmlaNum     = 9
	brtFmlaBool    = 10
	brtFmlaError   = 11
	brtShortBlank  = 12
	brtShortIsst   = 18
	brtCellRString = 62
)

const (
	styleMask  = 1<<24 - 1
	columnMask = 1<<24 - 1 // far beyond Excel's last
)

func (r *reader) readSheet(part *zipguard.File, rels *opc.Relationships) error {
	if r.book.HasLinks(part, rels) {
		r.links(part, rels)
	}
	in := r.newRecords(r.book.OpenSheet(part, r.merges))
	defer in.close()
	var at sheet.Place
	ended := false
	for !r.out.Full() && in.next() {
		switch kind := in.kind; {
		case kind == brtRowHdr:
			at = sheet.Place{Row: int32(in.uint32()), Column: -1}
		case kind < brtShortBlank || kind == brtCellRString:
			at.Column = int32(in.uint32() & columnMask)
			r.cell(in, kind, at)
		case kind <= brtShortIsst:
			at.Column = min(at.Column+1, columnMask)
			r.cell(in, kind-brtShortBlank+brtCellBlank, at)
		case kind == brtMergeCell && part.Size > sheet.MaxMergeSearch:
			r.book.Merges.AddLate(in.area())
		case kind == brtDrawing:
			r.id = in.appendString(r.id[:0])
			r.book.SetDrawing(r.id)
		case kind == brtOleObject:
			id, progID := r.object(in)
			oleobject.Show(r.out, rels, id, progID)
		case kind == brtEndSheet:
			ended = true
		}
	}
	if !ended {
		return in.cutShort()
	}
	return in.err
}

// valueSizes are the bytes that a cell's value takes, if that is fixed.
var valueSizes = [brtCellRString + 1]int{
	brtCellRk: 4, brtCellIsst: 4, brtCellReal: 8, brtFmlaNum: 8,
	brtCellBool: 1, brtFmlaBool: 1, brtCellError: 1, brtFmlaError: 1,
	brtCellRString: 1, // flags, before the text
}

func (r *reader) cell(in *records, kind int, at sheet.Place) {
	w := r.book.Writer
	style := int(in.uint32() & styleMask)
	value := in.take(valueSizes[kind])
	if in.err != nil {
		return
	}
	switch kind {
	case brtCellRk:
		w.RK(at, style, le.Uint32(value))
	case brtCellReal, brtFmlaNum:
		w.Float(at, style, math.Float64frombits(le.Uint64(value)))
	case brtCellIsst:
		w.Shared(at, style, int(int32(le.Uint32(value))))
	case brtCellBool, brtFmlaBool:
		w.Bool(at, style, value[0] != 0)
	case brtCellError, brtFmlaError:
		w.Error(at, value[0])
	case brtCellRString:
		r.value = r.richString(r.value[:0], in, value[0])
		w.Text(at, style, r.value)
	case brtCellSt, brtFmlaString:
		r.value = in.appendString(r.value[:0])
		w.Text(at, style, r.value)
	}
}

// links leaves damage to be met again, and reported, when the cells are read.
func (r *reader) links(part *zipguard.File, rels *opc.Relationships) {
	in := r.open(part)
	defer in.close()
	for in.next() {
		if in.kind != brtHLink {
			continue
		}
		first, last := in.area()
		r.id = in.appendString(r.id[:0])
		r.value = in.appendString(r.value[:0]) // the location
		r.book.Links.Add(first, last, rels.URL(r.id), r.value)
	}
}

func (r *reader) merges(content []byte) {
	in := r.newRecords(io.NopCloser(r.budget.Reader(bytes.NewReader(content))), nil)
	defer in.close()
	for in.next() {
		if in.kind == brtMergeCell {
			r.book.Merges.Add(in.area())
		}
	}
}

// area takes an RfX.
func (r *records) area() (first, last sheet.Place) {
	first.Row, last.Row = int32(r.uint32()), int32(r.uint32())
	first.Column, last.Column = int32(r.uint32()), int32(r.uint32())
	return first, last
}
