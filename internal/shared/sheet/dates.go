package sheet

import (
	"time"

	"github.com/docread/docread/internal/shared/blocks"
	"github.com/docread/docread/internal/shared/numfmt"
)

// maxDate is far more bytes than a date has. Each layout that fails quotes the value in its error.
const maxDate = 256

var dateLayouts = []string{"2006-01-02T15:04:05", time.DateOnly, time.RFC3339, "2006-01-02T15:04", time.TimeOnly, "T15:04:05"}

// Date writes a date that is stored in ISO 8601, as Strict and Excel 2003 workbooks have it.
// It may overwrite value.
func (w *Writer) Date(at Place, style int, value []byte) {
	if len(value) > maxDate {
		w.Shown(at, value)
		return
	}
	for _, layout := range dateLayouts {
		t, err := time.Parse(layout, string(value))
		if err != nil {
			continue
		}
		format := w.Format(style)
		dated := t.Year() > 0 && !isDayZero(t)
		if !dated {
			t = t.AddDate(1904-t.Year(), 1-int(t.Month()), 1-t.Day())
		}
		switch {
		case format != nil && !dated:
			w.write(at, blocks.Value, w.Styles.fontOf(style), format.Append(value[:0], numfmt.Epoch1904.Serial(t), w.Epoch))
		case format != nil && t.Year() >= 1899:
			w.Number(at, style, w.Epoch.Serial(t))
		default:
			hour, minute, second := t.Clock()
			shown := numfmt.Layout{Date: dated, Time: hour+minute+second > 0, Seconds: second > 0}
			w.write(at, blocks.Period, w.Styles.fontOf(style), shown.AppendTime(value[:0], t))
		}
		return
	}
	w.Shown(at, value)
}

// isDayZero reports whether t has the date that Excel 2003 gives to a time of day.
func isDayZero(t time.Time) bool {
	return t.Year() == 1899 && t.Month() == time.December && t.Day() == 31
}
