// Package blocks tells titles, headers and data apart among the rows of a sheet or a CSV file.
package blocks

import "math/bits"

// A Kind is what a cell holds, as far as that tells a header from data.
type Kind uint8

// The kinds of cell.
const (
	Label  Kind = iota // text
	Word               // text that starts in lower case
	Period             // a date or a year, which can head a column as well as fill one
	Value              // any other number, a truth value, an error or a sign for none
	kinds
)

// KindOfNumber returns the kind of a number or date that shows as p.
func KindOfNumber(p []byte) Kind {
	const year = len("2000")
	if len(p) < year || len(p) > year && p[year] != '-' || string(p[:2]) != "19" && string(p[:2]) != "20" || !isDigit(p[2]) {
		return Value
	}
	return Period
}

// KindOfText returns the kind of a text. Exports store numbers as text too.
func KindOfText(p []byte) Kind {
	switch {
	case len(p) == 0, len(p) == len("n/a") && p[1] == '/':
		return Value
	case p[0]-'a' < 26:
		return Word
	case isLetter(p[0]), isLetter(p[len(p)-1]), isLetter(p[len(p)/2]), len(p) == 1 && (p[0] == '#' || p[0] == '%'):
		return Label
	}
	return KindOfNumber(p)
}

func isDigit(c byte) bool { return c-'0' < 10 }

// isLetter takes every byte beyond ASCII for part of one.
func isLetter(c byte) bool { return (c|0x20)-'a' < 26 || c >= 0x80 }

// Columns is a set of columns, in which the last stands for all further ones.
type Columns uint64

// LastColumn is that last one.
const LastColumn = 63

// ColumnAt returns the set of one column, which counts from 0.
func ColumnAt(column int32) Columns { return 1 << min(uint32(column), LastColumn) }

func (c Columns) count() int { return bits.OnesCount64(uint64(c)) }
func (c Columns) first() int { return bits.TrailingZeros64(uint64(c)) }

// Span returns the columns from the first of c to its last.
func (c Columns) Span() Columns {
	return ^Columns(0) >> bits.LeadingZeros64(uint64(c)) &^ (1<<c.first() - 1)
}

// A profile has the columns that hold each kind of cell, in a row or in several.
type profile [kinds]Columns

func (p *profile) texts() Columns   { return p[Label] | p[Word] }
func (p *profile) numbers() Columns { return p[Period] | p[Value] }
func (p *profile) all() Columns     { return p.texts() | p.numbers() }

// A Row is what is known of a row that has cells.
type Row struct {
	profile
	Cells    int
	AfterGap bool // an empty row lies above it
}

// Add adds a cell that shows something.
func (r *Row) Add(column int32, kind Kind) {
	r.Cells++
	r.profile[kind] |= ColumnAt(column)
}

// CanHead reports whether the row could be a table's header.
func (r *Row) CanHead() bool { return r.Cells > 1 && r.profile[Value] == 0 }

// A Block is what is known of the rows of a table.
type Block struct {
	header, body profile
}

// Add adds the next row.
func (b *Block) Add(r *Row) {
	switch {
	case b.header.all() == 0:
		b.header = r.profile
		if r.profile[Value] != 0 {
			b.body = r.profile
		}
	case b.body.numbers() == 0 && r.numbers() != 0: // the rows so far may all be headers
		b.header[Label] |= b.body.all()
		b.body = r.profile
	default:
		for kind := range b.body {
			b.body[kind] |= r.profile[kind]
		}
	}
}

// EndsAt reports whether a row that can head a table, and lies below an empty
// one, starts another table. In doubt it does not, since a wrong split would
// take values away from their header.
func (b *Block) EndsAt(head, next *Row) bool {
	return b.isOutgrownBy(head) || b.isWrittenLikeHeader(head) && (b.losesNumbersTo(head, next) || b.gainsNumbersBelow(head, next))
}

// isOutgrownBy allows a row of data one remark beside the table.
func (b *Block) isOutgrownBy(head *Row) bool {
	used := (b.header.all() | b.body.all()).Span()
	if used&head.all().Span() == 0 {
		return true
	}
	isUpperHeader := b.body.all() == 0 && used.first() > head.all().first()
	return !isUpperHeader && (head.all()&^used).count() >= min(2, used.count())
}

// isWrittenLikeHeader tells a remark such as "pending" from headers with capitals.
func (b *Block) isWrittenLikeHeader(head *Row) bool {
	return head.profile[Word] == 0 || b.header[Word] != 0
}

// losesNumbersTo reports whether head names the columns that held only numbers.
// One name may be a remark, unless numbers follow. One year may be an amount.
func (b *Block) losesNumbersTo(head, next *Row) bool {
	names := head.texts() & b.body.numbers() &^ b.body.texts()
	years := head.profile[Period] & b.body[Value] &^ b.body[Period]
	if names|years != head.all()&b.body.numbers() {
		return false
	}
	return (names|years).count() > 1 || names != 0 && next.numbers() != 0
}

// gainsNumbersBelow reports whether numbers start below head, in a column that held only text.
func (b *Block) gainsNumbersBelow(head, next *Row) bool {
	return head.numbers() == 0 && next.numbers()&head.texts()&b.body.texts()&^b.body.numbers() != 0
}

// CountTitles returns how many of the rows with one cell, above the first row with more, are titles.
func CountTitles(above []Row, wide *Row) int {
	below := wide
	for n := len(above); n > 0; n-- {
		r := &above[n-1]
		atLeft := r.all().first() <= wide.all().first()
		// Any other cell may head its column, or a group of columns.
		if atLeft && (below.AfterGap || wide.CanHead()) || below.AfterGap && wide.CanHead() {
			return n
		}
		below = r
	}
	return 0
}
