package text

import "bytes"

// A grid renders a Markdown table. Markdown drops the cells of a row beyond
// its header's width, so rows are held until the width is known, and a wider
// row starts a new table.
type grid struct {
	tabled    bool
	width     int       // of the table being written; 0 while its header is held
	rows      []heldRow // the finished rows in held
	cells     int       // in the current row
	streaming bool      // the current row is too long to hold, and is a header
}

var cellBorders = bytes.Repeat([]byte(" | "), maxColumns)

type heldRow struct{ end, cells int }

// nextRow starts a row with some empty cells, as nextCell does.
func (m *markdown) nextRow(empty int) bool {
	if m.tabled {
		m.endRow()
	}
	m.tabled, m.holding, m.cells = true, true, 1
	m.writeString("| ")
	return m.nextCell(empty)
}

// nextCell moves on by some cell borders. It reports false if that passes the last column, and starts another row.
func (m *markdown) nextCell(borders int) bool {
	if m.cells+borders > maxColumns {
		m.nextRow(0)
		return false
	}
	m.write(cellBorders[:borders*len(" | ")])
	m.cells += borders
	m.lead = leadPast
	return true
}

func (m *markdown) endRow() {
	if m.streaming {
		m.streaming, m.width = false, m.cells
		m.endHeader(m.cells)
		return
	}
	if m.width > 0 && m.cells > m.width {
		m.out.write(lineFeeds)
		m.width = 0
	}
	m.rows = append(m.rows, heldRow{len(m.held), m.cells})
	if m.width > 0 || len(m.rows) == lookAheadRows {
		m.releaseRows()
	}
}

// releaseRows writes the finished rows that are held.
func (m *markdown) releaseRows() {
	start := 0
	for _, row := range m.rows {
		if m.width > 0 {
			m.out.write(lineFeeds[:1])
			m.out.write(m.held[start:row.end])
			m.endBodyRow(row.cells)
		} else {
			for _, ahead := range m.rows {
				m.width = max(m.width, ahead.cells)
			}
			m.out.write(m.held[start:row.end])
			m.endHeader(row.cells)
		}
		start = row.end
	}
	m.held, m.rows = m.held[:copy(m.held, m.held[start:])], m.rows[:0]
}

// maxPadded is the widest table whose short rows are padded. In a wider one that could be most of the text.
const maxPadded = 32

// endBodyRow ends a row, and lets it show the empty cells at its end.
func (m *markdown) endBodyRow(cells int) {
	if m.width <= maxPadded {
		m.out.write(cellBorders[:(m.width-cells)*len(" | ")])
	}
	m.out.write([]byte(" |"))
}

// endHeader pads a header row to the table's width and underlines it.
func (m *markdown) endHeader(cells int) {
	m.out.write(bytes.Repeat([]byte(" | "), m.width-cells))
	m.out.write([]byte(" |\n|"))
	m.out.write(bytes.Repeat([]byte(" --- |"), m.width))
}

// overflowTable makes room in the look-ahead. A row that fills it alone becomes
// the header of a new table, which needs no width until its end.
func (m *markdown) overflowTable() {
	m.releaseRows()
	if len(m.held) <= lookAheadSize {
		return
	}
	if m.width > 0 {
		m.out.write(lineFeeds)
	}
	m.out.write(m.held)
	m.held, m.holding, m.streaming = m.held[:0], false, true
}

func (m *markdown) closeTable() {
	if !m.tabled {
		return
	}
	m.closeInline()
	m.endRow()
	m.releaseRows()
	m.tabled, m.holding, m.width = false, false, 0
}
