package doc

import (
	"cmp"
	"math"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
)

// The Clx and its piece descriptors, [MS-DOC] 2.9.38 and 2.9.177.
const (
	clxtPrc     = 1
	clxtPcdt    = 2
	pcdSize     = 8
	pcdFcAt     = 2
	pcdPrmAt    = 6
	fCompressed = 1 << 30
)

// A piece is a stretch of the text that lies in one place in the file. A fast
// save appends new text and leaves deleted text where it was.
type piece struct {
	start, end int64 // character positions
	offset     int64 // of start
	width      int64 // bytes of a character
	prm        uint16
}

func (p piece) offsetOf(cp int64) int64 { return p.offset + (cp-p.start)*p.width }

// positionOf returns the first character at or after an offset, at most the piece's end.
func (p piece) positionOf(offset int64) int64 {
	if offset >= p.offsetOf(p.end) {
		return p.end
	}
	return p.start + (offset-p.offset+p.width-1)>>(p.width-1)
}

type pieceTable struct {
	pieces  plc
	grpprls [][]byte // changes of formatting that fast saves attach to pieces
	only    piece    // where there is no table
}

// readPieces reads the piece table. Without one the text is taken to lie in one piece.
func (r *reader) readPieces() error {
	var err error
	if !r.fib.old || r.fib.flags&fComplex != 0 {
		var clx []byte
		clx, err = r.loadTable(fcClx)
		for byteAt(clx, 0) == clxtPrc && r.budget.Work(budget.Step) {
			var grpprl []byte
			grpprl, clx = cutCounted(clx[1:], 1)
			if len(r.grpprls) <= math.MaxInt16 { // as many as a Prm can name
				budget.Append(r.budget, &r.grpprls, grpprl)
			}
		}
		if size, pcdt := int64(uint32At(clx, 1)), from(clx, 1+4); byteAt(clx, 0) == clxtPcdt && size <= int64(len(pcdt)) {
			r.pieces = newPLC(pcdt[:size], pcdSize)
		}
		if r.pieces.count > 0 {
			return err
		}
		err = cmp.Or(err, fault.ErrMalformed)
	}
	first, last := int64(uint32At(r.fib.raw, fcMinAt)), int64(uint32At(r.fib.raw, fcMacAt))
	r.only = piece{end: r.fib.starts[partCount], offset: first, width: 1}
	if r.fib.flags&fExtChar != 0 && last-first >= 2*r.only.end {
		r.only.width = 2
	}
	if first == 0 {
		r.only.end = 0
	}
	return err
}

// pieceAt returns the piece that holds a character, if there is one.
func (r *reader) pieceAt(cp int64) (piece, bool) {
	if r.pieces.count == 0 {
		return r.only, cp < r.only.end
	}
	i := r.pieces.find(cp)
	if i < 0 || i == r.pieces.count {
		return piece{}, false
	}
	pcd := r.pieces.item(i)
	p := piece{r.pieces.start(i), r.pieces.start(i + 1), int64(le.Uint32(pcd[pcdFcAt:])), 2, le.Uint16(pcd[pcdPrmAt:])}
	switch {
	case r.fib.old && r.fib.flags&fExtChar == 0:
		p.width = 1
	case !r.fib.old && p.offset&fCompressed != 0:
		p.offset, p.width = p.offset%fCompressed/2, 1
	}
	return p, true
}

// modifiers returns the properties that a piece's Prm changes, [MS-DOC] 2.9.214.
func (r *reader) modifiers(prm uint16) sprms {
	if prm&1 != 0 {
		if int(prm>>1) >= len(r.grpprls) || !r.chargeAsRead(int64(len(r.grpprls[prm>>1]))) {
			return sprms{}
		}
		return r.sprms(r.grpprls[prm>>1])
	}
	code := shortCodes[byte(prm)>>1]
	r.single = [3]byte{byte(code), byte(code >> 8), byte(prm >> 8)}
	if code>>spraShift > spraByte {
		return sprms{}
	}
	return sprms{rest: r.single[:]}
}
