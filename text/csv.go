package text

import (
	"bytes"
	"io"
	"unicode"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/shared/blocks"
)

// readTable renders delimited text as a table. It is as lenient as a
// spreadsheet: quotes are special only around a whole field.
func (b *Builder) readTable(src io.Reader, tabs bool) error {
	p := newFields(b, tabs)
	defer b.EndTable()
	err := b.readBlocks(src, p.add)
	p.parse(p.waiting, true)
	budget.Free(b.budget, &p.waiting)
	return err
}

// readRows writes delimited text as it is, and tells the chunks which row is its header.
func (b *Builder) readRows(src io.Reader, tabs bool) error {
	f := newFields(b, tabs)
	defer func() { b.tablePending = false }()
	return b.readBlocks(src, func(p []byte) {
		if !f.begun {
			_, rows := f.begin(p)
			b.Verbatim(p[:len(p)-len(rows)])
			p, b.tablePending = rows, true
		}
		b.Verbatim(p)
	})
}

type fieldState uint8

const (
	beforeField fieldState = iota
	inField
	inQuotes
	afterQuote // which either ends the quotes or is the first of a pair
)

type fields struct {
	out       *Builder
	separator byte
	state     fieldState
	begun     bool
	inTable   bool
	atLine    bool         // at the start of one, outside quotes
	block     blocks.Block // the table at hand
	waiting   []byte       // what parse has returned
	joined    []byte       // room for writeRestOfRow
	tried     int          // bytes of waiting that parse has seen
}

func newFields(out *Builder, tabs bool) *fields {
	if tabs {
		return &fields{out: out, separator: '\t'}
	}
	return &fields{out: out}
}

// begin finds the separator in the first block, and parts its titles from its table.
func (f *fields) begin(p []byte) (titles, rows []byte) {
	f.begun, p = true, bytes.TrimPrefix(p, []byte(string(byteOrderMark)))
	if line, found := bytes.CutPrefix(p, []byte("sep=")); found && len(line) > 1 && (line[1] == '\r' || line[1] == '\n') {
		f.separator, p = line[0], line[1:] // Excel's way to name it
	} else if f.separator == 0 {
		f.separator = likelySeparator(p)
	}
	n := f.titleBytes(p)
	return p[:n], p[n:]
}

func (f *fields) add(p []byte) {
	if !f.begun {
		titles, rows := f.begin(p)
		f.parse(titles, true) // outside a table, a row is a paragraph
		p = rows
		f.startTable(rows)
	}
	if len(f.waiting) > 0 {
		if !budget.Append(f.out.budget, &f.waiting, p...) || len(f.waiting) < 2*f.tried {
			return
		}
		p = f.waiting
	}
	rest := f.parse(p, false)
	f.waiting, f.tried = f.waiting[:0], len(rest)
	budget.Append(f.out.budget, &f.waiting, rest...)
}

// parse writes the fields of p, and returns those from a quote or an empty row on that later text decides on.
func (f *fields) parse(p []byte, last bool) (rest []byte) {
	for len(p) > 0 && !f.out.Full() {
		if f.atLine && f.inTable && f.isFiller(p[0]) {
			if len(p) < blockLookAhead && !last {
				return p
			}
			p, f.atLine = f.passGap(p), false
			continue
		}
		startsRow, quoted := f.atLine, false
		f.atLine = false
		if p[0] == '"' && f.state == beforeField {
			var known bool
			quoted, known = f.closes(p[1:min(len(p), maxQuoted)], last && len(p) <= maxQuoted)
			if !known && len(p) < maxQuoted {
				return p
			}
			if !known {
				f.out.Note("a quote that is not closed soon after is read as text")
			}
		}
		n := 1
		switch c := p[0]; {
		case f.state == inQuotes && c == '"':
			f.state = afterQuote
		case f.state == inQuotes:
			n = bytes.IndexByte(p, '"')
			if n < 0 {
				n = len(p)
			}
			f.out.Text(p[:n])
		case c == f.separator:
			f.out.Cell()
			f.state = beforeField
		case c == '\r' || c == '\n':
			f.out.Row()
			f.out.Cell()
			f.state, f.atLine = beforeField, c == '\n'
		case c == ' ' && f.state == beforeField:
		case c == '"' && (f.state == afterQuote || quoted):
			if f.state == afterQuote {
				f.out.Text(p[:1])
			}
			f.state = inQuotes
		default:
			for n < len(p) && p[n] != f.separator && p[n] != '\r' && p[n] != '\n' {
				n++
			}
			f.out.Text(p[:n])
			f.state = inField
			if startsRow {
				n += f.writeRestOfRow(p[n:])
			}
		}
		p = p[n:]
	}
	return nil
}

// closes reports whether the quote before p is matched at the end of a field,
// and whether p tells. Otherwise it is part of the text.
func (f *fields) closes(p []byte, last bool) (closes, known bool) {
	for {
		_, rest, found := bytes.Cut(p, []byte(`"`))
		if !found {
			return false, last
		}
		p, found = bytes.CutPrefix(rest, []byte(`"`))
		if !found {
			rest = bytes.TrimLeft(rest, " ")
			if len(rest) == 0 {
				return last, last
			}
			return rest[0] == f.separator || rest[0] == '\r' || rest[0] == '\n', true
		}
	}
}

// titleBytes returns the length of the title rows that p opens with, as a sheet
// exports them: rows of one field, above an empty row or a row of several names.
func (f *fields) titleBytes(p []byte) (size int) {
	rows, afterGap := 0, false
	for line := range bytes.Lines(p) {
		row := bytes.TrimRight(line, string(f.separator)+" \r\n")
		quotes := bytes.Count(row, []byte(`"`))
		isQuotedField := quotes == 2 && row[0] == '"' && row[len(row)-1] == '"'
		switch {
		case rows == sampledRows, quotes%2 == 1:
			return 0
		case bytes.IndexByte(row, f.separator) < 0, isQuotedField:
			size, rows, afterGap = size+len(line), rows+1, len(row) == 0
		case afterGap || f.areNames(row):
			return size
		default:
			return 0
		}
	}
	return 0
}

func (f *fields) areNames(row []byte) bool {
	for field := range bytes.SplitSeq(row, []byte{f.separator}) {
		if len(field) > 0 && !bytes.ContainsFunc(field, unicode.IsLetter) {
			return false
		}
	}
	return true
}

// likelySeparator picks the character that splits the most of the first rows
// into the same number of fields. A comma loses a tie, as it may be a decimal one.
func likelySeparator(p []byte) byte {
	const sampleRows = 50
	best, bestScore := byte(','), 0
	for _, separator := range []byte("\t;,|") {
		rowsWith, count, quoted, rows := map[int]int{}, 0, false, 0
		for i := 0; i <= len(p) && rows < sampleRows; i++ {
			switch {
			case i == len(p) || !quoted && (p[i] == '\n' || p[i] == '\r'):
				if count > 0 {
					rowsWith[count]++
					rows++
				}
				count = 0
			case p[i] == '"':
				quoted = !quoted
			case p[i] == separator && !quoted:
				count++
			}
		}
		for count, rows := range rowsWith {
			if score := rows*4 + min(count-1, 1); score > bestScore {
				best, bestScore = separator, score
			}
		}
	}
	return best
}
