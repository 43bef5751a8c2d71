package xls

import (
	"bytes"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/shared/sheet"
	"github.com/docread/docread/internal/shared/utf16"
)

// The records that follow a sheet's cells and say how they show.
const (
	recordDBCell     = 0x00D7
	recordMergeCells = 0x00E5
	recordHLink      = 0x01B8
)

// The flags of a Hyperlink Object ([MS-OSHARED] 2.3.7.1).
const (
	hasMoniker        = 1 << 0
	hasLocation       = 1 << 3
	hasDisplayName    = 1 << 4
	hasFrameName      = 1 << 7
	monikerSavedAsStr = 1 << 8
)

const (
	guidSize   = 16
	urlMoniker = "\xe0\xc9\xea\x79\xf9\xba\xce\x11\x8c\x82\x00\xaa\x00\x4b\xa9\x0b"
)

// lookAhead finds the merged cells, links and check boxes of the sheet that has just
// been opened. It leaves damage to be met again, and reported, when the cells are read.
func (r *reader) lookAhead() {
	in, start := r.in, r.in.end
	var boxes boxFinder
	for depth := 1; depth > 0 && in.next(); {
		switch in.kind {
		case recordBOF:
			depth++
		case recordEOF:
			depth--
		case recordIndex:
			r.skipCells()
		case recordMergeCells:
			r.merges()
		case recordHLink:
			if r.cells.WantsLinks() {
				r.link()
			}
		case recordMsoDrawing, recordContinue, recordObj, recordTxO:
			if depth == 1 {
				boxes.read(r)
			}
		}
	}
	boxes.add(r, nil)
	in.seek(start)
}

// skipCells goes to the last DBCell record that the current Index names, which
// ends the cells, if it is where the Index says.
func (r *reader) skipCells() {
	const rgibRw, pointerSize = 16, 4
	in, here := r.in, r.in.end
	if len(in.data) < rgibRw+pointerSize {
		return
	}
	last := int64(le.Uint32(in.data[len(in.data)-pointerSize:]))
	if last <= here {
		return
	}
	in.seek(last)
	if header, err := in.peek(headerSize); err != nil || le.Uint16(header) != recordDBCell {
		in.seek(here)
	}
}

const ref8Size = 8

func (r *reader) merges() {
	in := r.in
	for count := in.uint16(); count > 0 && len(in.data) >= ref8Size; count-- {
		r.cells.Merges.Add(in.area())
	}
}

// area takes a Ref8.
func (r *records) area() (first, last sheet.Place) {
	first.Row, last.Row = int32(r.uint16()), int32(r.uint16())
	first.Column, last.Column = int32(r.uint16()), int32(r.uint16())
	return first, last
}

// link adds a link to a URL. One to a file leads nowhere for another reader.
func (r *reader) link() {
	in := r.in
	first, last := in.area()
	in.skip(guidSize + 4) // and streamVersion
	flags := in.uint32()
	for _, name := range [...]uint32{hasDisplayName, hasFrameName} {
		if flags&name != 0 {
			in.skip(2 * int64(in.uint32()))
		}
	}
	text := r.value[:0] // the URL, then the location
	switch {
	case flags&hasMoniker == 0:
		return
	case flags&monikerSavedAsStr != 0:
		text = in.appendTerminated(text, 2*int64(in.uint32()))
	case bytes.HasPrefix(in.data, []byte(urlMoniker)):
		in.skip(guidSize)
		text = in.appendTerminated(text, int64(in.uint32()))
	}
	urlEnd := len(text)
	if urlEnd > 0 && flags&hasLocation != 0 {
		text = in.appendTerminated(text, 2*int64(in.uint32()))
	}
	r.value = text
	r.cells.Links.AddCopy(first, last, text[:urlEnd], text[urlEnd:])
}

// appendTerminated takes size bytes of UTF-16 and appends what precedes their first NUL.
func (r *records) appendTerminated(dst []byte, size int64) []byte {
	if size > int64(len(r.data)) || !budget.Grow(r.budget, &dst, utf16.MaxSize(int(size))) {
		return dst
	}
	dst = utf16.Append(dst, utf16.UntilNUL(r.data[:size]))
	r.data = r.data[size:]
	return dst
}
