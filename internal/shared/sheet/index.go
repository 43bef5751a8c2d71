package sheet

import (
	"strconv"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/text"
)

// An Index lists a workbook's sheets in the order of their tabs.
type Index struct {
	budget *budget.Budget
	names  []string
	// Err is why the list may lack sheets.
	Err error
}

// NewIndex returns an empty Index that is held against b.
func NewIndex(b *budget.Budget) Index { return Index{budget: b} }

// Add lists the next sheet, and reports whether the budget allows it.
func (x *Index) Add(name []byte) bool {
	return budget.Append(x.budget, &x.names, x.budget.String(name[:min(len(name), maxName)]))
}

// Len returns the number of sheets.
func (x *Index) Len() int { return len(x.names) }

// Sheets calls read for each sheet that is wanted, counted from 0, within its
// section. An error of read costs only that sheet, and is no error once the
// text is done. Sheets returns index.Err.
func (w *Writer) Sheets(index *Index, read func(i int) error) error {
	if index.Err == nil {
		w.out.SetTotal(len(index.names))
	}
	for i, name := range index.names {
		if w.out.Done() {
			return nil
		}
		if !w.out.Section(text.KindSheet, i+1, name) {
			continue
		}
		if err := read(i); err != nil && !w.out.Done() {
			w.out.Lost("sheet "+strconv.Itoa(i+1), err)
		}
		w.EndSheet()
	}
	if w.out.Done() {
		return nil
	}
	return index.Err
}
