package sheet

import (
	"math"

	"github.com/docread/docread/internal/shared/numfmt"
)

const (
	errorNumber  = 0x24
	errorMissing = 0x2A
)

// errorNames are the values of BErr ([MS-XLSB] 2.5.97.2).
var errorNames = map[byte]string{
	0x00: "#NULL!", 0x07: "#DIV/0!", 0x0F: "#VALUE!", 0x17: "#REF!", 0x1D: "#NAME?",
	errorNumber: "#NUM!", errorMissing: "#N/A", 0x2B: "#GETTING_DATA",
}

// RK writes a cell that holds an RkNumber ([MS-XLS] 2.5.217): a whole number or
// the high bits of a float, either of which may count hundredths.
func (w *Writer) RK(at Place, style int, rk uint32) {
	const hundredths, whole, flagBits = 1 << 0, 1 << 1, 2
	if rk&whole != 0 {
		w.Number(at, style, numfmt.Scaled(int32(rk)>>flagBits, -2*int(rk&hundredths)))
		return
	}
	v := math.Float64frombits(uint64(rk>>flagBits) << (32 + flagBits))
	if rk&hundredths != 0 {
		v /= 100
	}
	w.Float(at, style, v)
}
