package extracttest

import "slices"

// The records of [MS-XLS].
const (
	biffFormula    = 0x0006
	biffEOF        = 0x000A
	biffDate1904   = 0x0022
	biffFont       = 0x0031
	biffContinue   = 0x003C
	biffCodePage   = 0x0042
	biffBoundSheet = 0x0085
	biffXF         = 0x00E0
	biffSST        = 0x00FC
	biffLabelSst   = 0x00FD
	biffHLink      = 0x01B8
	biffDimensions = 0x0200
	biffNumber     = 0x0203
	biffBoolErr    = 0x0205
	biffString     = 0x0207
	biffWindow2    = 0x023E
	biffRK         = 0x027E
	biffFormat     = 0x041E
	biffBOF        = 0x0809
)

const (
	biffMaxRecord = 8224 // bytes of data
	biffCellStyle = 15   // the default style of a cell follows those of named styles
	biffWide      = 1    // the flags of a string in UTF-16
)

// XLS builds an Excel 97 workbook of one sheet, whose values are like Cell.Value.
func XLS(rows ...[]string) []byte { return oneSheet(rows).XLS() }

// XLS saves the workbook as Excel 97 does. A sheet has room for 65,536 rows of 256 cells.
func (w Workbook) XLS() []byte {
	book := w.stored()
	globals := biffBegin(0x0005).add(biffCodePage, sheetRecord{}.u16(1200)).add(biffDate1904, sheetRecord{}.u16(flagBit(w.Date1904)))
	globals = append(globals, biffStyles(book.formats.list)...)
	tail := biffStream{}.strings(biffSST, sheetRecord{}.u32(len(book.strings.list), len(book.strings.list)), book.strings.list...).add(biffEOF, nil)
	tab := func(i, position int) biffStream {
		name := w.Sheets[i].name(i)
		return biffStream{}.add(biffBoundSheet, sheetRecord{}.u32(position).u16(flagBit(w.Sheets[i].Hidden)).raw(byte(utf16Length(name)), biffWide).utf16(name))
	}
	start := len(globals) + len(tail)
	for i := range w.Sheets {
		start += len(tab(i, 0))
	}
	var sheets biffStream
	for i, rows := range book.sheets {
		globals = append(globals, tab(i, start+len(sheets))...)
		sheets = append(sheets, biffSheet(rows)...)
	}
	return OLE(Part{"Workbook", string(slices.Concat(globals, tail, sheets))})
}

type biffStream []byte

func biffBegin(substream int) biffStream {
	return biffStream{}.add(biffBOF, sheetRecord{}.u16(0x0600, substream, 0, 1997).u32(0, 6))
}

func (s biffStream) add(kind int, data sheetRecord) biffStream {
	return biffStream(sheetRecord(s).u16(kind, len(data)).raw(data...))
}

// strings adds a record of data and then strings, continued as often as they need.
func (s biffStream) strings(kind int, data sheetRecord, all ...string) biffStream {
	const leastOfString = 5
	for _, text := range all {
		if len(data)+leastOfString > biffMaxRecord {
			s, kind, data = s.add(kind, data), biffContinue, nil
		}
		units := sheetRecord{}.utf16(text)
		data = data.u16(len(units) / 2).raw(biffWide)
		for len(data)+len(units) > biffMaxRecord {
			room := (biffMaxRecord - len(data)) &^ 1
			s, kind = s.add(kind, data.raw(units[:room]...)), biffContinue
			data, units = sheetRecord{biffWide}, units[room:]
		}
		data = data.raw(units...)
	}
	return s.add(kind, data)
}

func biffStyles(formats []string) (s biffStream) {
	const named, ofCell, ownFormat = 0xFFF5, 0x0001, 0x0400
	style := func(format, flags int) sheetRecord {
		return sheetRecord{}.u16(0, format, flags, 0, ownFormat).zeros(10)
	}
	const fonts, tenPoints, automaticColour, normalWeight = 4, 200, 0x7FFF, 400
	for range fonts {
		s = s.add(biffFont, sheetRecord{}.u16(tenPoints, 0, automaticColour, normalWeight).zeros(6).raw(byte(len("Arial")), biffWide).utf16("Arial"))
	}
	for i, code := range formats {
		s = s.strings(biffFormat, sheetRecord{}.u16(firstCustomFormat+i), code)
	}
	for range biffCellStyle {
		s = s.add(biffXF, style(0, named))
	}
	s = s.add(biffXF, style(0, ofCell))
	for i := range formats {
		s = s.add(biffXF, style(firstCustomFormat+i, ofCell))
	}
	return s
}

func biffSheet(rows [][]storedCell) biffStream {
	const usualView = 0x00B6
	var height, width int
	for _, row := range rows {
		height, width = row[0].row+1, max(width, row[len(row)-1].column+1)
	}
	s := biffBegin(0x0010).add(biffDimensions, sheetRecord{}.u32(0, height).u16(0, width, 0))
	var links biffStream
	for _, row := range rows {
		for _, c := range row {
			s = s.cell(c)
			if c.Link != "" {
				links = links.add(biffHLink, biffLink(c))
			}
		}
	}
	return append(s.add(biffWindow2, sheetRecord{}.u16(usualView).zeros(16)), links...).add(biffEOF, nil)
}

func (s biffStream) cell(c storedCell) biffStream {
	data := sheetRecord{}.u16(c.row, c.column, biffCellStyle+c.style)
	rk, short := c.rk()
	switch {
	case c.Formula:
		return s.formula(data, c)
	case c.kind == cellText:
		return s.add(biffLabelSst, data.u32(c.shared))
	case c.kind != cellNumber:
		return s.add(biffBoolErr, data.raw(c.code, byte(flagBit(c.kind == cellError))))
	case short:
		return s.add(biffRK, data.u32(int(rk)))
	}
	return s.add(biffNumber, data.float(c.number))
}

func (s biffStream) formula(data sheetRecord, c storedCell) biffStream {
	if c.kind == cellNumber {
		data = data.float(c.number)
	} else {
		data = data.u16(map[cellKind]int{cellText: 0, cellBool: 1, cellError: 2}[c.kind], int(c.code), 0, 0xFFFF)
	}
	s = s.add(biffFormula, data.zeros(6).u16(len(formulaOfZero)).raw(formulaOfZero...))
	if c.kind == cellText {
		return s.strings(biffString, nil, c.Value)
	}
	return s
}

func biffLink(c storedCell) sheetRecord {
	const class, version, absoluteMoniker = "\xc9\xea\x79\xf9\xba\xce\x11\x8c\x82\x00\xaa\x00\x4b\xa9\x0b", 2, 3
	url := sheetRecord{}.utf16(c.Link + "\x00")
	return sheetRecord{}.u16(c.row, c.row, c.column, c.column).
		raw([]byte("\xd0"+class)...).u32(version, absoluteMoniker).
		raw([]byte("\xe0" + class)...).u32(len(url)).raw(url...)
}
