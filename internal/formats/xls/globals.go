package xls

import (
	"errors"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/shared/charset"
	"github.com/docread/docread/internal/shared/numfmt"
	"github.com/docread/docread/internal/shared/sheet"
)

// The records that hold for a whole workbook. A number after a name is the last
// version to have that record.
const (
	recordFormat3    = 0x001E
	recordDate1904   = 0x0022
	recordFilePass   = 0x002F
	recordFont       = 0x0031
	recordCodePage   = 0x0042
	recordBoundSheet = 0x0085
	recordXF         = 0x00E0
	recordSST        = 0x00FC
	recordFont3      = 0x0231
	recordXF3        = 0x0243
	recordFormat     = 0x041E
	recordXF4        = 0x0443
)

// A tab is where a sheet is said to be.
type tab struct {
	position int64
	ordinal  int // among the substreams that follow the globals
}

// globals reads the first substream, as far as it has anything to say.
func (r *reader) globals() error {
	for in := r.in; in.next(); {
		switch in.kind {
		case recordEOF, recordBOF:
			if r.listed == 0 {
				return fault.ErrMalformed
			}
			return nil
		case recordBoundSheet:
			r.boundSheet()
		case recordSST:
			r.stringsAt = in.start
			if r.listed > 0 && r.cells.Styles.Len() > 0 {
				return nil
			}
		default:
			if err := r.global(); err != nil {
				return err
			}
		}
	}
	return r.in.err
}

// loneGlobals reads what precedes the cells of a worksheet that has no workbook.
func (r *reader) loneGlobals() error {
	for in := r.in; in.next() && in.kind != recordEOF && !isCell(in.kind); {
		if err := r.global(); err != nil {
			return err
		}
	}
	if r.coding.version == biff2 { // its cells name a number format, not a style
		for id := range biff2Formats {
			r.cells.Styles.Add(id, -1)
		}
	}
	return nil
}

// global reads a record that says how cells are stored or shown.
func (r *reader) global() error {
	in := r.in
	switch in.kind {
	case recordFilePass:
		if r.stream.cipher != nil {
			return fault.ErrMalformed
		}
		cipher, err := r.openCipher(in.data)
		if err != nil {
			r.index = sheet.NewIndex(r.budget)
			return err
		}
		r.stream.cipher = cipher
	case recordCodePage:
		r.coding.setPage(in.uint16())
	case recordFont, recordFont3:
		r.font()
	case recordDate1904:
		if in.uint16() != 0 {
			r.cells.Epoch = numfmt.Epoch1904
		}
	case recordFormat, recordFormat3:
		r.format()
	case recordXF:
		font := in.uint16()
		r.cells.Styles.Add(in.uint16(), font)
	case recordXF3, recordXF4:
		font := in.uint8()
		r.cells.Styles.Add(in.uint8(), font)
	}
	return nil
}

// font adds a font. Before BIFF5 it has a flag for bold, and is never raised or lowered.
func (r *reader) font() {
	const neverUsed, fBold, bold, fixedSize, fixedSize3 = 4, 1 << 0, 700, 14, 6
	in, styles := r.in, &r.cells.Styles
	if styles.Fonts() == neverUsed {
		styles.AddFont(sheet.Font{})
	}
	var flags, weight, script int
	r.value = r.value[:0]
	switch {
	case r.coding.version >= biff5 && len(in.data) > fixedSize:
		r.correctPage()
		flags, weight, script = int(le.Uint16(in.data[2:])), int(le.Uint16(in.data[6:])), int(le.Uint16(in.data[8:]))
		r.fontName(in.data[fixedSize+1:])
	case in.kind == recordFont3 && len(in.data) > fixedSize3:
		flags = int(le.Uint16(in.data[2:]))
		weight = flags & fBold * bold
		r.fontName(in.data[fixedSize3+1:])
	}
	styles.AddFont(sheet.BinaryFont(flags, weight, script, r.value))
}

// fontName keeps the ASCII letters of a name in any coding, which is all that those of symbol fonts have.
func (r *reader) fontName(name []byte) {
	for _, c := range name[:min(len(name), maxFontName)] {
		if c >= ' ' {
			budget.Append(r.budget, &r.value, c)
		}
	}
}

const maxFontName = 64 // bytes

// correctPage lets the default font correct the code page, which many producers give
// as Western whatever they write.
func (r *reader) correctPage() {
	const bCharSet = 12
	if r.cells.Styles.Fonts() > 0 || r.coding.version != biff5 {
		return
	}
	if page := charset.OfFont(r.in.data[bCharSet]); page != 0 && (r.coding.page == 0 || r.coding.page == windowsLatin) {
		r.coding.setPage(page)
	}
}

func (r *reader) format() {
	in, id := r.in, r.formats // before BIFF5 formats are numbered in order
	r.formats++
	if in.kind == recordFormat {
		if given := in.uint16(); r.coding.version >= biff5 {
			id = given
		}
	}
	count := in.uint8()
	if r.coding.version == biff8 {
		count |= in.uint8() << 8
	}
	r.value = r.coding.appendString(r.value[:0], in, count)
	r.cells.Styles.Define(id, r.value)
}

func (r *reader) boundSheet() {
	const module = 6 // of Visual Basic
	in := r.in
	at := tab{position: int64(in.uint32()), ordinal: r.listed}
	r.listed++
	in.take(1) // hsState
	if in.uint8() == module {
		return
	}
	r.value = r.coding.appendString(r.value[:0], in, in.uint8())
	if budget.Append(r.budget, &r.tabs, at) {
		r.index.Add(r.value)
	}
}

// open goes to the first record within a sheet, and returns its type of
// substream. Where the workbook gives a wrong position, it counts substreams.
func (r *reader) open(at tab) (substream int, err error) {
	substream, err = r.openAt(at.position)
	if !errors.Is(err, fault.ErrMalformed) {
		return substream, err
	}
	if !r.searched {
		r.findSubstreams()
	}
	if at.ordinal >= len(r.found) {
		return 0, err
	}
	return r.openAt(r.found[at.ordinal])
}

func (r *reader) openAt(position int64) (substream int, err error) {
	in := r.in
	in.seek(position)
	header, err := in.peek(headerSize)
	if err != nil {
		return 0, err
	}
	if !isBOF(le.Uint16(header)) || !in.next() {
		return 0, in.cutShort()
	}
	in.take(2) // vers
	substream = in.uint16()
	if position == 0 && r.listed > 0 {
		return 0, fault.ErrMalformed
	}
	return substream, nil
}

func (r *reader) findSubstreams() {
	in, depth := r.in, 0
	r.searched = true
	in.seek(0)
	for in.next() {
		switch in.kind {
		case recordBOF:
			if depth == 0 && in.start > 0 {
				budget.Append(r.budget, &r.found, in.start)
			}
			depth++
		case recordEOF:
			depth = max(depth-1, 0)
		}
	}
}
