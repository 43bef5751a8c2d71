package xls

import (
	"bytes"

	"github.com/docread/docread/internal/shared/sheet"
)

const recordMsoDrawing = 0x00EC

// clientAnchor is the header of an OfficeArtClientAnchorSheet (2.5.193). A drawing
// is cut into records at any point, so its containers cannot be walked.
const clientAnchor = "\x00\x00\x10\xF0\x12\x00\x00\x00"

// A boxFinder gathers a check box or option button from its three records: the
// drawing with its anchor, the Obj with its state, and a TxO if it has a caption.
type boxFinder struct {
	anchor, boxAnchor sheet.Anchor
	waiting, checked  bool
}

func (f *boxFinder) read(r *reader) {
	const ot = 4
	switch data := r.in.data; r.in.kind {
	case recordObj:
		f.add(r, nil)
		f.waiting = len(data) >= ot+2 && objectType(le.Uint16(data[ot:])).isBox()
		f.boxAnchor, f.checked = f.anchor, f.waiting && isChecked(data)
	case recordTxO:
		if f.waiting {
			f.add(r, r.objectText())
		}
	default:
		f.readAnchor(data)
	}
}

func (f *boxFinder) add(r *reader, caption []byte) {
	if f.waiting {
		r.cells.AddBox(f.boxAnchor, f.checked, caption)
	}
	f.waiting = false
}

func (f *boxFinder) readAnchor(drawing []byte) {
	const colL, rwT, rwB, size, perRow = 2, 6, 14, 18, 256
	_, anchor, _ := bytes.Cut(drawing, []byte(clientAnchor))
	if len(anchor) < size {
		return
	}
	row := func(at int) float64 {
		return float64(le.Uint16(anchor[at:])) + float64(min(le.Uint16(anchor[at+2:]), perRow-1))/perRow
	}
	f.anchor = sheet.Anchor{Column: int32(le.Uint16(anchor[colL:])), Top: row(rwT), Bottom: row(rwB)}
}

// isChecked looks for the FtCblsData among the parts of an Obj, which have headers like records.
func isChecked(obj []byte) bool {
	const ftCbls, ftCblsData, dataSize = 0x0A, 0x12, 8
	for len(obj) >= headerSize+2 {
		// LibreOffice gives it the type of the FtCbls before it, which is longer.
		if kind := le.Uint16(obj); kind == ftCblsData || kind == ftCbls && le.Uint16(obj[2:]) == dataSize {
			return le.Uint16(obj[headerSize:]) == 1
		}
		obj = obj[min(headerSize+int(le.Uint16(obj[2:])), len(obj)):]
	}
	return false
}
