package oleobject

import (
	"bytes"
	"cmp"
	"io"

	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/shared/charset"
)

// A Queue keeps objects that lie in the midst of a text until its end. It holds
// their bytes only if they are going to be read.
type Queue struct {
	env     *format.Env
	waiting []format.Attachment
	window  []byte
}

// NewQueue returns an empty Queue.
func NewQueue(env *format.Env) *Queue { return &Queue{env: env} }

// AddOLE1 reads as much as it needs of an object in the format of OLE 1.0, [MS-OLEDS] 2.2.
func (q *Queue) AddOLE1(src io.Reader) {
	const linkedObject, embeddedObject = 1, 2
	const attachmentBytes = 256 // what the functions of an attachment keep, rounded up
	if !q.env.Budget.Work(namesWork) {
		return
	}
	head := q.read(src)
	f := fields{rest: head}
	f.uint32() // OLEVersion
	formatID, class := f.uint32(), ClassOf(progID(f.counted()))
	f.counted() // TopicName
	f.counted() // ItemName
	size := int64(f.uint32())
	switch {
	case class.LeftOut(q.env.Out):
	case formatID == linkedObject:
		q.env.Out.Note(LinksLeftOut)
	case formatID == embeddedObject && !f.short:
		a, ok := q.native(f.rest, src, size)
		a.Name, a.MediaType = cmp.Or(a.Name, class.Name(len(q.waiting)+1)), class.MediaType
		if ok && q.env.Budget.Hold(attachmentBytes+int64(len(a.Name))) {
			budget.Append(q.env.Budget, &q.waiting, asObject(a))
		}
	case len(head) > 0:
		q.env.Out.Note(AnObject + " of an unknown kind left out")
	}
}

// read returns the next bytes of src, which are valid until the next call.
func (q *Queue) read(src io.Reader) []byte {
	if q.window == nil {
		q.window = make([]byte, maxNames)
	}
	n, _ := charset.Fill(src, q.window) // the reader of the text meets the error too
	return q.window[:n]
}

// native returns the file in native data of the given size, which starts with head and goes on in src.
func (q *Queue) native(head []byte, src io.Reader, size int64) (format.Attachment, bool) {
	p, isPacked := parsePacked(head)
	switch {
	case p.isLink:
		q.env.Out.Note(LinksLeftOut)
		return format.Attachment{}, false
	case !isPacked:
		p = packed{size: size}
	}
	src = io.MultiReader(bytes.NewReader(head[p.start:]), src)
	wantsName := isPacked && !p.hasSureName()
	a := format.Attachment{Size: p.size}
	switch b := q.env.Budget; {
	case q.env.ReadsAttachments():
		data := hold(b, src, p.size)
		a.Size = int64(len(data))
		a.Content = func() (io.Reader, error) {
			return cutShort(format.Unpacked(b, bytes.NewReader(data)), int64(len(data)) < p.size), nil
		}
	case wantsName:
		_, _ = io.CopyN(io.Discard, src, p.size) // no name follows if it fails
	}
	if wantsName {
		p.readWideName(q.read(src))
	}
	a.Name = p.name()
	return a, true
}

// hold reads up to size bytes. That may be a lie, so memory follows what arrives.
func hold(b *budget.Budget, src io.Reader, size int64) (data []byte) {
	const first, growth = 256, 4
	for have := int64(0); have < size; have = int64(len(data)) {
		larger, ok := budget.Make[byte](b, min(max(growth*have, first), size))
		if !ok {
			break
		}
		copy(larger, data)
		budget.Free(b, &data)
		n, err := charset.Fill(src, larger[have:])
		data = larger[:int(have)+n]
		if err != nil {
			break
		}
	}
	return data
}

// Attach attaches the objects that wait.
func (q *Queue) Attach() {
	for i := 0; i < len(q.waiting) && !q.env.Out.Full(); i++ {
		q.env.Out.Lost(AnObject, q.env.Attach(q.waiting[i]))
	}
}
