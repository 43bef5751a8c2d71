package mail

import (
	"bytes"
	"strings"
	"time"

	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/shared/charset"
	"github.com/docread/docread/internal/shared/runes"
	"github.com/docread/docread/text"
)

// A Header is what is shown of a message before its body.
type Header struct{ Subject, From, To, Cc, Date string }

// LongFieldNote tells that a field has passed its fixed bound.
const LongFieldNote = "the end of a very long field is left out"

// Write writes a line for each field that is not empty, under its label.
func (h Header) Write(out *text.Builder) {
	out.Paragraph()
	WriteField(out, "Subject", h.Subject)
	WriteField(out, "From", h.From)
	WriteField(out, "To", h.To)
	WriteField(out, "Cc", h.Cc)
	WriteField(out, "Date", h.Date)
	out.Paragraph()
}

// WriteField writes a line with a value under its label, unless the value is empty.
func WriteField(out *text.Builder, label, value string) {
	b := budget.Of(out)
	var words []byte
	defer budget.Free(b, &words)
	if strings.TrimFunc(value, func(r rune) bool { return r <= ' ' }) != "" && budget.Grow(b, &words, len(value)) {
		out.String(label + ":")
		out.Space()
		out.Words(append(words, value...))
		out.LineBreak()
	}
}

// Describe makes the header the file's metadata.
func (h Header) Describe(meta *format.Metadata) {
	short := func(s string) string { return strings.Clone(runes.Cut(s, format.MaxProperty)) }
	meta.Title, meta.Author = short(h.Subject), short(h.From)
	meta.Subject = meta.Title
	if sent, err := time.ParseInLocation(dateLayout, h.Date, time.UTC); err == nil {
		meta.Created = sent
	} else {
		meta.Created = format.ParseTime(h.Date)
	}
}

// Mailbox writes a name and an address as internet mail does.
func Mailbox(name, address string) string {
	switch bare := strings.Trim(name, `'"`); {
	case address == "":
		return name
	case bare == "" || strings.EqualFold(bare, address):
		return address
	case strings.ContainsAny(name, ",;") && bare == name:
		name = `"` + name + `"`
	}
	return name + " <" + address + ">"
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
	return s.readFields().header(out, "")
}

func (f *fields) header(out *text.Builder, bodyCharset string) Header {
	decode := func(value []byte) string {
		written := string(bytes.TrimSpace(value))
		if len(value) >= maxField {
			out.Note(LongFieldNote)
		}
		if label := unknownCharset(f.memory, written); label != "" {
			out.Note(charset.UnknownNote(label))
		}
		return decodeWords(f.memory, written, bodyCharset)
	}
	h := Header{decode(f.subject), decode(f.from), decode(f.to), decode(f.cc), decode(f.date)}
	if h.From == "" {
		h.From = decode(f.sender)
	}
	if date, ok := parseDate(h.Date); ok {
		h.Date = date
	}
	return h
}
