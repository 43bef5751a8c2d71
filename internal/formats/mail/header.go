package mail

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/text"
)

// A Header is what is shown of a message before its body.
type Header struct{ Subject, From, To, Cc, Date string }

// Write writes a line for each field that is not empty, under its label.
func (h Header) Write(out *text.Builder) {
	b := budget.Of(out)
	var value []byte
	defer budget.Free(b, &value)
	out.Paragraph()
	for _, field := range [...]struct{ label, value string }{
		{"Subject:", h.Subject}, {"From:", h.From}, {"To:", h.To}, {"Cc:", h.Cc}, {"Date:", h.Date},
	} {
		if strings.TrimFunc(field.value, func(r rune) bool { return r <= ' ' }) != "" && budget.Grow(b, &value, len(field.value)) {
			out.String(field.label)
			out.Space()
			out.Words(append(value, field.value...))
			out.LineBreak()
		}
	}
	out.Paragraph()
}

// ParseHeader reads the header of an internet message. Its memory stays held.
func ParseHeader(out *text.Builder, written string) Header {
	if written == "" {
		return Header{}
	}
	s := newScanner(out, strings.NewReader(written))
	if fieldName(s.peek()) == nil {
		s.passLine() // Exchange puts a title first
	}
	return s.readFields().header("")
}

func (f *fields) header(bodyCharset string) Header {
	decode := func(value []byte) string { return decodeWords(f.memory, string(bytes.TrimSpace(value)), bodyCharset) }
	h := Header{decode(f.subject), decode(f.from), decode(f.to), decode(f.cc), decode(f.date)}
	if h.From == "" {
		h.From = decode(f.sender)
	}
	if date, ok := parseDate(h.Date); ok {
		h.Date = date
	}
	return h
}

// ProtectedName is the attachment that holds the body of a message under
// Microsoft's rights management, encrypted.
const ProtectedName = "message.rpmsg"

// Attachments gathers the names of the parts that are not opened.
type Attachments struct {
	names []string
	size  int
	count int
}

// Add counts an attachment. Its name may be empty.
func (a *Attachments) Add(name string) {
	a.count++
	if len(name) > maxNameBytes {
		name = strings.ToValidUTF8(name[:maxNameBytes], "") + "..."
	}
	name = strings.TrimSpace(name)
	if name != "" && len(a.names) < maxNames && a.size+len(name) <= maxNoteBytes {
		a.names, a.size = append(a.names, strings.Clone(name)), a.size+len(name)
	}
}

// Note names the attachments in out's notes, if there are any.
func (a *Attachments) Note(out *text.Builder) {
	if a.count == 0 {
		return
	}
	note := "1 attachment not opened"
	if a.count > 1 {
		note = fmt.Sprintf("%d attachments not opened", a.count)
	}
	if len(a.names) > 0 {
		note += ": " + strings.Join(a.names, ", ")
		if rest := a.count - len(a.names); rest > 0 {
			note += fmt.Sprintf(" and %d more", rest)
		}
	}
	out.Note(note)
}
