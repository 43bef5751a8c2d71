package raster

import (
	"bytes"
	"image"
	"io"

	"golang.org/x/image/ccitt"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
)

// A line of Group 3 follows a code of so many zeros, or more, and a one (ITU T.4, 4.1.2).
const endOfLineZeros = 11

// A fax with more bad lines than one in so many is damaged. Fewer come of noise on the wire, and leave it legible.
const badLineShare = 20

// fromGroup3 decodes a page of one-dimensional Group 3. The library decoder gets
// a line at a time, since it accepts neither the fill between lines nor a bad one.
func (p Page) fromGroup3(b *budget.Budget) (*image.Gray, error) {
	const lowBitFirst, blackIsZero, readerWork = 2, 1, 2 << 10
	g, s, err := p.blank(b)
	if err != nil {
		return nil, err
	}
	scope := b.Scope()
	defer scope.ReleaseAll()
	options := ccitt.Options{Invert: p.field(tagPhotometric).at(0) == blackIsZero}
	packed, _ := budget.Make[byte](scope, (g.Rect.Dx()+7)/8)
	lines, bad := faxLines{budget: scope, lowFirst: p.field(tagFillOrder).at(0) == lowBitFirst}, 0
	for y := 0; y < g.Rect.Dy() && b.Work(readerWork+g.Rect.Dx()); y++ {
		if y%int(s.height) == 0 {
			lines.data, lines.at = s.at(y/int(s.height)), 0
			lines.next() // what comes before the first code
		}
		row := rowOf(g, y)
		if _, err := io.ReadFull(ccitt.NewReader(bytes.NewReader(lines.next()), ccitt.MSB, ccitt.Group3, len(row), 1, &options), packed); err != nil {
			bad++
			copy(row, rowOf(g, max(y-1, 0))) // as fax machines do
			continue
		}
		unpack(row, packed, 1)
		for x := range row {
			row[x] *= 0xff
		}
	}
	if b.Err() == nil && bad*badLineShare > g.Rect.Dy() {
		return nil, fault.ErrMalformed
	}
	return g, b.Err()
}

// faxLines splits a strip at its end-of-line codes.
type faxLines struct {
	budget   *budget.Budget
	lowFirst bool
	data     []byte
	at       int64 // in bits
	line     []byte
}

// next returns the bits up to the next code, with a code before them and zeros after. They last until the next call.
func (f *faxLines) next() []byte {
	f.line = f.line[:0]
	if !budget.Append(f.budget, &f.line, 0x00, 0x10) {
		return nil
	}
	for n, zeros := endOfLineZeros+1, 0; f.at < 8*int64(len(f.data)) && f.budget.Work(1); n++ {
		shift := 7 - f.at&7
		if f.lowFirst {
			shift = f.at & 7
		}
		bit := f.data[f.at>>3] >> shift & 1
		f.at++
		if bit == 1 && zeros >= endOfLineZeros || n&7 == 0 && !budget.Append(f.budget, &f.line, 0) {
			break
		}
		f.line[len(f.line)-1] |= bit << (7 - n&7)
		zeros = (zeros + 1) * int(1-bit)
	}
	budget.Append(f.budget, &f.line, 0, 0)
	return f.line
}
