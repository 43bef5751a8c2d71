package xls

import (
	"github.com/docread/docread/internal/format/budget"
)

// The records of shapes and charts.
const (
	recordObj        = 0x005D
	recordTxO        = 0x01B6
	recordSeriesText = 0x100D
	recordSIIndex    = 0x1065
)

// An objectType is the ot field of an Obj record.
type objectType int

const (
	objectTextBox  objectType = 0x06
	objectButton   objectType = 0x07
	objectCheckBox objectType = 0x0B
	objectOption   objectType = 0x0C
	objectNote     objectType = 0x19 // a comment
)

// isBox reports whether the look ahead has put the object into its cell.
func (t objectType) isBox() bool { return t == objectCheckBox || t == objectOption }

// object returns the type of the current object. In BIFF5 it holds its own text.
func (r *reader) object() objectType {
	const ot, cbMacro, cchName, cchText, name = 4, 26, 30, 44, 70
	in := r.in
	if len(in.data) < ot+2 {
		return 0
	}
	kind := objectType(le.Uint16(in.data[ot:]))
	if r.coding.version != biff5 || kind != objectTextBox && kind != objectButton || len(in.data) < name {
		return kind
	}
	even := func(n int) int { return n + n&1 }
	start, count := name, int(le.Uint16(in.data[cchText:]))
	if le.Uint16(in.data[cchName:]) > 0 && len(in.data) > name {
		start = even(start + 1 + int(in.data[name]))
	}
	in.skip(int64(even(start + int(le.Uint16(in.data[cbMacro:])))))
	r.paragraphs(r.coding.appendBytes(r.value[:0], in, count))
	return kind
}

// textObject writes the text of a shape or control, which the records that
// continue the current one hold.
func (r *reader) textObject() {
	const cbRuns, runSize = 12, 8
	in, runs := r.in, 0
	if len(in.data) >= cbRuns+2 {
		runs = int(le.Uint16(in.data[cbRuns:])) / runSize
	}
	text := r.objectText()
	if len(text) > 0 {
		wasShort := in.short // no word is lost without the runs
		text = r.coding.addRuns(text, 0, in, runs, runSize)
		in.short = wasShort
	}
	r.paragraphs(text)
}

// objectText returns the characters of the current TxO, in r.value.
func (r *reader) objectText() []byte {
	const cchText = 10
	in := r.in
	r.value = r.value[:0]
	if len(in.data) >= cchText+2 {
		count := int(le.Uint16(in.data[cchText:]))
		in.data = nil
		r.value = in.appendCharacters(r.value, count, false)
	}
	return r.value
}

// paragraphs writes text that is not in a cell, a paragraph to a line.
func (r *reader) paragraphs(text []byte) {
	r.value = text
	if len(text) == 0 {
		return
	}
	r.flush()
	r.cells.Paragraphs(text)
}

// labels are those that a chart has shown.
type labels struct {
	budget *budget.Budget
	set    map[string]bool
}

// add reports whether a label is new.
func (l *labels) add(label []byte) bool {
	return !l.set[string(label)] && budget.Put(l.budget, &l.set, l.budget.String(label), true)
}

// chart writes a chart's titles, series names and stored categories, each once,
// and the text of its shapes. It reads to the end of the substream.
func (r *reader) chart() error {
	const categories = 2 // a value of SIIndex
	r.flush()
	r.cells.EndTable()
	in, seen, stored := r.in, labels{budget: r.budget.Scope()}, 0
	defer seen.budget.ReleaseAll()
	for depth := 1; depth > 0 && !r.out.Full() && in.next(); {
		switch in.kind {
		case recordBOF:
			depth++
		case recordEOF:
			depth--
		case recordSeriesText:
			in.take(2) // reserved
			r.value = r.coding.appendString(r.value[:0], in, in.uint8())
			if seen.add(r.value) {
				r.paragraphs(r.value)
			}
		case recordSIIndex:
			stored = in.uint16()
		case recordLabel:
			in.take(6) // the point, the series and a style
			r.value = r.coding.appendString(r.value[:0], in, in.uint16())
			if stored == categories && seen.add(r.value) {
				r.out.Text(r.value)
				r.out.Tab()
			}
		case recordObj:
			r.object()
		case recordTxO:
			r.textObject()
		}
	}
	r.out.Paragraph()
	return in.err
}
