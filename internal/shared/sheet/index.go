package sheet

import (
	"strconv"

	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/text"
)

// An Index lists a workbook's sheets in the order of their tabs.
type Index struct {
	names []string
	// Err is why the list may lack sheets.
	Err error
}

// Add lists the next sheet. It reports false if the index is full.
func (x *Index) Add(name []byte) bool {
	if len(x.names) == MaxSheets {
		x.Err = fault.ErrResource
		return false
	}
	x.names = append(x.names, string(name[:min(len(name), MaxName)]))
	return true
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
		w.Links, w.Merges = Links{}, Merges{}
		if err := read(i); err != nil && !w.out.Done() {
			w.out.Lost("sheet "+strconv.Itoa(i+1), err)
		}
		w.EndTable()
	}
	if w.out.Done() {
		return nil
	}
	return index.Err
}
