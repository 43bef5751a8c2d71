package text

// A Style is a way to render a document's text.
type Style int

// The styles. An unknown value renders as StylePlain.
const (
	// StylePlain gives a line per paragraph, a line per table row with tabs
	// between its cells, and a blank line between sections.
	StylePlain Style = iota
	// StyleMarkdown gives GitHub's Markdown, with document text escaped.
	StyleMarkdown
	// StyleSource gives the undigested text: HTML as written, a container's
	// XML parts under their names. For a binary format it equals StylePlain.
	StyleSource
)

// A Section is the stretch of a text that one page, slide, sheet, chapter,
// archive member or message of a mailbox takes up. The sections of an attachment
// lie within the member or message that holds it.
type Section struct {
	Kind   string `json:"kind"`   // "page", "slide", "sheet", "chapter", "member" or "message"
	Number int    `json:"number"` // from 1, in the whole document
	Name   string `json:"name"`   // a sheet's or member's name, a slide's or chapter's title
	Start  int    `json:"start"`  // the section is Text[Start:End]
	End    int    `json:"end"`
	// Path is that of the attachment which the section is part of, if any.
	Path string `json:"path,omitempty"`
}
