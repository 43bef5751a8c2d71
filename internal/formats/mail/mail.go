// Package mail reads MIME messages: EML and MHTML. It also holds what the
// readers of all mail formats share: the labels, the choice among a body's
// alternatives, and the note on attachments.
//
// It parses MIME itself, because net/mail and mime/multipart import net, and
// refuse much that mailers write.
package mail

import (
	"bytes"
	"cmp"
	"io"

	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/shared/charset"
	"github.com/docread/docread/text"
)

// Read writes the header and body of the message in src to out, and names its
// attachments in a note. Of a mailbox it writes each message in turn, and in
// text.StyleSource everything as it is written.
//
// It returns the error of src, fault.ErrEncrypted, fault.ErrResource, or
// fault.ErrMalformed if a multipart is cut short.
func Read(env *format.Env, src io.Reader) error {
	out := env.Out
	if out.Style() == text.StyleSource {
		return text.Read(out, src, "text/plain")
	}
	s := newScanner(out, src)
	if head := s.unread[:min(len(s.unread), maxLine)]; isUTF16(head) {
		rest := cmp.Or(s.failure(), io.EOF)
		if s.err != nil {
			src = charset.Failing(rest)
		}
		s = newScanner(out, charset.NewReader(io.MultiReader(bytes.NewReader(s.unread), src), "", nil))
	}
	s.unread = bytes.TrimLeft(s.unread, leading)
	s.mailbox = isMailbox(s.peek())

	var attachments Attachments
	defer attachments.Note(out)
	var first error
	for {
		if s.mailbox {
			s.passLine()
		}
		m := message{env: env, out: out, attachments: &attachments}
		first = cmp.Or(first, m.read(s, true))
		if s.mailbox {
			s.skipPart()
		}
		if !s.mailbox || len(s.peek()) == 0 {
			return outcome(out, s, first)
		}
	}
}

// ReadBody is Read for a MIME entity whose header is not to be shown.
func ReadBody(env *format.Env, src io.Reader) error {
	out := env.Out
	var attachments Attachments
	defer attachments.Note(out)
	s, m := newScanner(out, src), message{env: env, out: out, attachments: &attachments}
	return outcome(out, s, m.read(s, false))
}

func outcome(out *text.Builder, s *scanner, err error) error {
	if out.Done() {
		return nil
	}
	return cmp.Or(s.failure(), err)
}

// leading is what may come before a message.
const leading = "\ufeff \t\r\n"

func isUTF16(head []byte) bool { return len(head) > 3 && (head[2] == 0) != (head[3] == 0) }

func isMailbox(firstLine []byte) bool {
	return bytes.HasPrefix(firstLine, []byte("From ")) && fieldName(firstLine) == nil
}

type message struct {
	env         *format.Env
	out         *text.Builder
	attachments *Attachments
	unwritten   *fields // the header waits for the body, whose charset it may be in
	charset     string  // of the first text
	parts       int
	isPage      bool // MHTML
	encrypted   bool
	cut         bool
}

func (m *message) read(s *scanner, withHeader bool) error {
	p, err := m.readPart(s, "", 0)
	if err != nil {
		return err
	}
	defer p.free()
	if withHeader {
		m.unwritten = p.fields
		m.isPage = len(p.to)+len(p.cc) == 0 && (p.mediaType == "multipart/related" || len(p.source) > 0)
	}
	err = m.part(p, m.write)
	m.writeHeader()
	switch {
	case err != nil:
		return err
	case m.encrypted:
		return fault.ErrEncrypted
	case m.cut:
		return fault.ErrMalformed
	}
	return nil
}

func (m *message) writeHeader() {
	if m.unwritten != nil {
		m.unwritten.header(m.charset).Write(m.out)
		m.unwritten = nil
	}
}

// write is the target of the whole message. A damaged part costs only itself.
func (m *message) write(b Body) error {
	m.writeHeader()
	m.out.Lost("the body", b.Write(m.env))
	return nil
}
