package sheet

import (
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/shared/numfmt"
)

const codeOverhead = 32 // bytes that a code costs besides its text

// Styles knows the number format of each cell style. It compiles a format when
// a cell first has it.
type Styles struct {
	// Load, unless nil, is called to fill the styles when a cell first needs them.
	Load func() error

	styles []style
	codes  map[int32]*code
	held   int // bytes of codes
	err    error
}

type style struct {
	format   *numfmt.Format
	formatID int32
	resolved bool
}

type code struct {
	text   string // until it is compiled
	format *numfmt.Format
}

// Define gives a number format its code, which overrides a built-in one.
func (s *Styles) Define(formatID int, text []byte) {
	if len(text) == 0 || len(text) > numfmt.MaxCode {
		return
	}
	if s.held+len(text)+codeOverhead > maxCodeBytes {
		s.err = fault.ErrResource
		return
	}
	if s.codes == nil {
		s.codes = map[int32]*code{}
	}
	s.held += len(text) + codeOverhead
	s.codes[int32(formatID)] = &code{text: string(text)}
}

// Add adds the next style.
func (s *Styles) Add(formatID int) {
	if len(s.styles) == maxStyles {
		s.err = fault.ErrResource
		return
	}
	s.styles = append(s.styles, style{formatID: int32(formatID)})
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
	c := s.codes[formatID]
	if c == nil {
		return numfmt.Builtin(int(formatID))
	}
	if c.text != "" {
		c.format, c.text = numfmt.Compile(c.text), ""
	}
	return c.format
}
