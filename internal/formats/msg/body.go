package msg

import (
	"bytes"
	"io"

	"github.com/docread/docread/internal/formats/mail"
	"github.com/docread/docread/zipguard"
)

// An alternative is one of the forms in which a message keeps its body.
type alternative struct {
	format  mail.Format
	stream  *stream
	charset string
}

func (m *message) alternatives() []alternative {
	plain, plainCharset := m.root.textStream(pidBody)
	page, pageCharset := m.root.stream(pidHTML, typeBinary), label(m.root.integer(pidInternetCodepage))
	if page == nil {
		page, pageCharset = m.root.textStream(pidHTML)
	}
	var present []alternative
	for _, a := range [...]alternative{
		{mail.Plain, plain, plainCharset}, {mail.HTML, page, pageCharset}, {mail.RTF, m.root.stream(pidRTFCompressed, typeBinary), ""},
	} {
		if a.stream != nil {
			present = append(present, a)
		}
	}
	return present
}

// writeBody writes the best alternative.
func (m *message) writeBody() error {
	all := m.alternatives()
	if len(all) == 0 {
		return nil
	}
	best, bestSample := all[0], mail.Sample{}
	for _, a := range all {
		if len(all) == 1 || bestSample.Final() || best.format == mail.HTML && bestSample.HasText() {
			break
		}
		body, err := m.body(a)
		if err != nil {
			continue
		}
		if sample := mail.NewSample(m.env, body); sample.Beats(bestSample) {
			best, bestSample = a, sample
		}
	}
	if len(all) > 1 && best == all[0] && bestSample.Flattens(m.env, func() []mail.Body { return m.bodies(all[1]) }) {
		best = all[1]
	}
	body, err := m.body(best)
	if err != nil {
		return err
	}
	return body.Write(m.env)
}

// bodies returns the body of an alternative, or none if it cannot be opened.
func (m *message) bodies(a alternative) []mail.Body {
	body, err := m.body(a)
	if err != nil {
		return nil
	}
	return []mail.Body{body}
}

func (m *message) body(a alternative) (mail.Body, error) {
	s, err := a.stream.open()
	if err != nil {
		return mail.Body{}, err
	}
	body := mail.Body{Format: a.format, Charset: a.charset}
	if a.format == mail.RTF {
		body.Content, err = decompress(s, m.charge)
	} else {
		body.Content = io.NewSectionReader(s, 0, unterminatedSize(s, a.charset))
	}
	return body, err
}

// unterminatedSize returns a string's length without the NUL that some producers end it with.
func unterminatedSize(s *io.SectionReader, label string) int64 {
	terminator := []byte{0}
	if label == utf16Label {
		terminator = []byte{0, 0}
	}
	last, size := make([]byte, len(terminator)), s.Size()-int64(len(terminator))
	if n, _ := s.ReadAt(last, max(size, 0)); bytes.Equal(last[:n], terminator) { // damage shows when the rest is read
		return size
	}
	return s.Size()
}

// charge counts bytes that were expanded as unpacked.
func (m *message) charge(n int64) error {
	if m.file != nil {
		return m.file.Charge(n)
	}
	if n > m.env.Budget.UnpackedLeft() {
		return zipguard.ErrSize
	}
	m.env.Budget.Unpack(int(n))
	return m.env.Budget.Err()
}
