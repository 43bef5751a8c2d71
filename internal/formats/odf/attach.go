package odf

import (
	"bytes"
	"encoding/base64"
	"io"
	"strconv"

	"github.com/docread/docread/internal/container/oleobject"
	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/xmlguard"
)

const attachmentBytes = 256 // what the functions of a format.Attachment keep, rounded up

// attach keeps an attachment for the end of the text.
func (r *reader) attach(a format.Attachment) {
	if a.Name == "" {
		a.Name = "Object " + strconv.Itoa(len(r.attachments)+1)
	}
	if r.attached.put(r.budget, a.Name, true, attachmentBytes) {
		budget.Append(r.budget, &r.attachments, a)
	}
}

func (r *reader) writeAttachments() {
	for i := 0; i < len(r.attachments) && r.budget.Err() == nil; i++ {
		r.out.Lost(anObject, r.env.Attach(r.attachments[i]))
	}
}

// embeddedFile reads a draw:object-ole or a draw:plugin.
func (r *reader) embeddedFile(x *xmlguard.Scanner) {
	if oleobject.ClassWithID(string(name(x, "class-id"))).LeftOut(r.out) {
		return
	}
	r.attachFile(r.embeddedPath(x))
	for depth := x.Depth(); r.next(x, depth); {
		if string(x.Name()) == "binary-data" {
			r.attachBinary(x)
		}
	}
}

// attachFile attaches a part of the package, if there is one at that path.
func (r *reader) attachFile(path string) {
	if path == "" || r.attached.named(path) {
		return
	}
	if part := r.parts.find(path); part != nil {
		r.attach(format.Attachment{Name: path, Size: r.parts.size(part), Content: func() (io.Reader, error) { return r.parts.open(part) }})
	}
}

// attachFolder attaches the document whose parts lie in a folder of the package.
func (r *reader) attachFolder(folder, kind string) {
	if folder == "" || families[kind] == "" {
		r.out.Note("an embedded object of an unknown kind left out")
		return
	}
	inner := r.parts.within(folder)
	size := inner.size(inner.find(contentPart)) + inner.size(inner.find(stylesPart))
	r.attachDocument(format.Attachment{Name: folder, MediaType: typePrefix + kind, Size: size}, func(env *format.Env) error {
		return readParts(env, inner, families[kind])
	})
}

func (r *reader) attachDocument(a format.Attachment, read func(*format.Env) error) {
	document := format.Document{MediaType: a.MediaType, Read: func(env *format.Env) error { return env.Run(read) }}
	a.Document = func(*format.Env) format.Document { return document }
	r.attach(a)
}

// A spool keeps the bytes of an inline attachment if it is going to be read, and otherwise only counts them.
type spool struct {
	budget *budget.Budget
	keeps  bool
	data   []byte
	size   int64
}

func (r *reader) newSpool() *spool { return &spool{budget: r.budget, keeps: r.env.ReadsAttachments()} }

func (s *spool) add(p ...byte) {
	s.size += int64(len(p))
	if s.keeps {
		budget.Append(s.budget, &s.data, p...)
	}
}

func (s *spool) addEscaped(p []byte) {
	for {
		i := bytes.IndexAny(p, `<>&"`)
		if i < 0 {
			s.add(p...)
			return
		}
		s.add(p[:i]...)
		s.add('&', '#', '0'+p[i]/10, '0'+p[i]%10, ';')
		p = p[i+1:]
	}
}

// attachBinary attaches the content of an office:binary-data.
func (r *reader) attachBinary(x *xmlguard.Scanner) {
	s := r.newSpool()
	for depth := x.Depth(); !r.out.Full() && x.NextIn(depth); {
		if x.Kind() != xmlguard.Text {
			continue
		}
		for word := range bytes.FieldsSeq(x.Text()) {
			s.add(bytes.TrimRight(word, "=")...)
		}
	}
	if s.size == 0 {
		return
	}
	r.attach(format.Attachment{Size: s.size * 3 / 4, Content: func() (io.Reader, error) {
		return format.Unpacked(r.budget, malformed{base64.NewDecoder(base64.RawStdEncoding, bytes.NewReader(s.data))}), nil
	}})
}

// attachInline attaches an office:document that stands within flat XML. The
// scanner cannot go back to it, so its markup is written out again.
func (r *reader) attachInline(x *xmlguard.Scanner, family string) {
	s := r.newSpool()
	for depth, more := x.Depth(), true; more && !r.out.Full(); more = x.NextIn(depth) {
		s.addToken(x)
	}
	s.add([]byte("</" + string(x.Name()) + ">")...)
	r.attachDocument(format.Attachment{MediaType: typePrefix + family + "-flat-xml", Size: s.size}, func(env *format.Env) error {
		return ReadFlat(env, format.Unpacked(env.Budget, bytes.NewReader(s.data)))
	})
}

func (s *spool) addToken(x *xmlguard.Scanner) {
	switch x.Kind() {
	case xmlguard.Text:
		s.addEscaped(x.Text())
		return
	case xmlguard.End:
		s.add('<', '/')
		s.add(x.Name()...)
	case xmlguard.Start:
		s.add('<')
		s.add(x.Name()...)
		for attribute, value := range x.Attrs() {
			s.add(' ')
			s.add(attribute...)
			s.add('=', '"')
			s.addEscaped(value)
			s.add('"')
		}
	}
	s.add('>')
}
