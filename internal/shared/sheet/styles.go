package sheet

import (
	"math"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/shared/numfmt"
)

// Styles knows the number format and the font of each cell style. It compiles a format when
// a cell first has it.
type Styles struct {
	// Load, unless nil, is called to fill the styles when a cell first needs them.
	Load func() error

	budget *budget.Budget
	styles []style
	fonts  []Font
	codes  map[int32]code
}

type style struct {
	format   *numfmt.Format
	formatID int32
	fontID   uint16
	resolved bool
}

type code struct {
	text     string
	format   *numfmt.Format
	compiled bool
}

// Define gives a number format its code, which overrides a built-in one.
func (s *Styles) Define(formatID int, text []byte) {
	if len(text) == 0 || len(text) > numfmt.MaxCode {
		return
	}
	id := int32(formatID)
	s.budget.Release(int64(len(s.codes[id].text)))
	budget.Put(s.budget, &s.codes, id, code{text: s.budget.String(text)})
}

// Add adds the next style.
func (s *Styles) Add(formatID, fontID int) {
	const usualStyles = 64
	if budget.Grow(s.budget, &s.styles, max(1, usualStyles-len(s.styles))) {
		s.styles = append(s.styles, style{formatID: int32(formatID), fontID: uint16(min(uint(fontID), math.MaxUint16))})
	}
}

// AddFont adds the next font.
func (s *Styles) AddFont(f Font) {
	if budget.Grow(s.budget, &s.fonts, 1) {
		s.fonts = append(s.fonts, f)
	}
}

// Fonts returns the number of fonts.
func (s *Styles) Fonts() int { return len(s.fonts) }

func (s *Styles) font(id int) Font {
	if id < 0 || id >= len(s.fonts) {
		return Font{}
	}
	return s.fonts[id]
}

// fontOf takes the default style to have an ordinary font, so that it does not load the others.
func (s *Styles) fontOf(index int) Font {
	if index <= 0 || index >= len(s.styles) {
		return Font{}
	}
	return s.font(int(s.styles[index].fontID))
}

// Len returns the number of styles.
func (s *Styles) Len() int { return len(s.styles) }

func (s *Styles) format(index int) *numfmt.Format {
	if index < 0 || index >= len(s.styles) {
		return nil
	}
	style := &s.styles[index]
	if !style.resolved {
		style.format, style.resolved = s.compile(style.formatID), true
	}
	return style.format
}

func (s *Styles) compile(formatID int32) *numfmt.Format {
	c, defined := s.codes[formatID]
	if !defined {
		return numfmt.Builtin(int(formatID))
	}
	if !c.compiled {
		// The size of a format is known only now, but has a small bound.
		c.format, c.compiled = numfmt.Compile(c.text), true
		if !s.budget.Hold(c.format.Size()) {
			return nil
		}
		s.codes[formatID] = c
	}
	return c.format
}
