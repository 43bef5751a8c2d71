package doc

import "github.com/docread/docread/internal/shared/prose"

// begin starts the paragraph's block. That waits for something visible, so
// that a paragraph that is deleted or hidden takes no number.
func (s *story) begin() {
	if s.begun {
		return
	}
	s.begun, s.line = true, prose.Line{}
	s.emphasize(0)
	block := prose.Paragraph{Code: s.paragraph.style.code}
	if s.paragraph.outline < bodyTextLevel {
		block.Heading = int(s.paragraph.outline) + 1
	}
	var label string
	block.Depth, label, block.IsItem = s.number(&s.paragraph)
	block.Start(s.sink, label, &s.inCode)
}

// paragraphMark ends a paragraph, unless the next one runs on from it.
func (s *story) paragraphMark(c *characters, visible bool) {
	if !c.deleted && !s.paragraph.dropCap && !s.fields.Hiding() {
		s.endParagraph(visible)
	}
}

func (s *story) endParagraph(visible bool) {
	s.emphasize(0)
	if !s.begun && visible {
		// An empty paragraph shows its number alone, as in the first column of many a table.
		if _, label, _ := s.number(&s.paragraph); label != "" {
			s.sink.Paragraph()
			s.sink.String(label)
			s.inCode = false
		}
	}
	s.inCode = s.inCode && s.paragraph.style.code
	s.begun, s.afterMark = false, false
	s.writeAnchored()
}
