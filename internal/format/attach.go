package format

import (
	"cmp"
	"errors"
	"io"

	"github.com/docread/docread/internal/container/ole"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/text"
	"github.com/docread/docread/zipguard"
)

// An Attachment is a document within the file being read.
type Attachment struct {
	// Name and MediaType are what the file says of it, if anything.
	Name, MediaType string
	// Size is in bytes, or negative if only reading it can tell.
	Size int64
	// Content returns its bytes, and is called at most once. What it returns
	// must count them as unpacked, as the guards and Unpacked do, and is closed
	// afterwards if it can be.
	Content func() (io.Reader, error)
	// Document takes the place of Content for one that is no run of bytes, such
	// as a storage of a compound file.
	Document func(env *Env) Document
}

// A Nest is what the documents of one call share.
type Nest struct {
	// Open reads attachments that are not text underneath, and MaxDepth is how many levels.
	Open     bool
	MaxDepth int
	// TypeOf guesses the media type of a file from the type that is declared and its name.
	TypeOf func(declared, name string) string
	// Version names the extractor of a media type.
	Version func(mediaType string) string
	// Explain returns the clause of a note for an error.
	Explain func(err error) string
	// StorageType returns the media type that the streams of a compound file tell, or nothing.
	// OpenStorage is the dispatcher for such a file. Both are nil where no format is known.
	StorageType func(file *ole.File) string
	OpenStorage func(env *Env, file *ole.File) Document
	// Exceeded is the first limit of the call that an attachment ran into.
	Exceeded error
}

// ReadsAttachments reports whether Attach would look at the content of one.
func (e *Env) ReadsAttachments() bool { return e.Nest.Open && e.depth < e.Nest.MaxDepth }

// IsAttachment reports whether the file lies within another, so that its metadata is of no use.
func (e *Env) IsAttachment() bool { return e.depth > 0 }

// Attach lists a document within the file, and reads it if the caller asked for
// that. A reader calls it after its own text. It returns only an error of the
// content itself, which is damage to the file around it.
func (e *Env) Attach(a Attachment) error {
	if !e.ReadsAttachments() || e.Budget.EntriesLeft() == 0 {
		e.leave(a, e.Nest.Open)
		return nil
	}
	e.Budget.List(1)
	_, err := e.nest(a, false, func() bool { return true })
	return err
}

// Member is Attach for a member of an archive, whose entry is counted already.
// One that is text underneath is read unasked. If there is a reader for it, it
// gets the section with the given number, and Member reports true.
func (e *Env) Member(number int, a Attachment) (hasSection bool, err error) {
	if e.depth >= e.Nest.MaxDepth {
		e.leave(a, true)
		return false, nil
	}
	return e.nest(a, true, func() bool { return e.Out.Section(text.KindMember, number, a.Name) })
}

// leave lists an attachment without a look at it, which a limit may have refused.
func (e *Env) leave(a Attachment, refused bool) {
	if e.Out.Full() {
		return
	}
	listed := e.listing(a, e.Nest.TypeOf(a.MediaType, a.Name))
	switch {
	case !refused:
	case e.depth >= e.Nest.MaxDepth:
		listed.Err = fault.ErrDepth
		e.Out.Note(e.Nest.Explain(listed.Err))
	default:
		listed.Err = zipguard.ErrEntries
		e.Nest.exceed(listed.Err)
	}
	e.Out.ListAttachment(listed)
}

func (e *Env) listing(a Attachment, mediaType string) text.Attachment {
	return text.Attachment{Path: a.Name, MediaType: mediaType, Size: max(a.Size, 0), Extractor: e.Nest.Version(mediaType)}
}

func (n *Nest) exceed(err error) {
	if n.Exceeded == nil && (errors.Is(err, zipguard.ErrSize) || errors.Is(err, zipguard.ErrEntries)) {
		n.Exceeded = err
	}
}

// nest finds the reader of an attachment, and runs it if begin agrees.
func (e *Env) nest(a Attachment, keepsName bool, begin func() bool) (hasReader bool, err error) {
	if e.Out.Full() {
		return false, nil
	}
	defer e.Budget.ReleaseTo(e.Budget.Held())
	inner, content := e.inner(), &watched{}
	defer content.close()
	document, name := inner.open(&a, content)
	if !keepsName {
		a.Name = name
	}
	listed := e.listing(a, e.likelyType(a, document))
	isEmpty := a.Document == nil && content.size == 0
	if isEmpty && content.err == nil && e.Nest.Open {
		e.Out.ReadAttachment(listed, func(*text.Attachment) {}) // nothing of it is left out
		return false, nil
	}
	if document.Read == nil || isEmpty {
		e.unreadable(listed, document.Err, content)
		return false, content.err
	}
	if !begin() {
		return true, nil
	}
	listed = e.Out.ReadAttachment(listed, func(listed *text.Attachment) {
		failure := fault.Recover(func() error { return document.Read(inner) })
		listed.Err = cmp.Or(failure, listed.Err) // the second has cost it a part
		// The error may be the context's own, which the budget has yet to see.
		if e.Out.Full() || listed.Err != nil && e.Out.Done() {
			listed.Err = e.Budget.Err() // any other lies beyond what was asked for
		} else if listed.Err != nil {
			e.Out.Note(e.Nest.Explain(listed.Err))
		}
		listed.Size = max(listed.Size, content.size)
	})
	e.Nest.exceed(listed.Err)
	if errors.Is(listed.Err, fault.ErrSource) { // met by a Document, which reads the file around it in place
		return true, listed.Err
	}
	return true, content.err
}

// likelyType returns the type of a document. Only its name tells what a container is that was not looked into.
func (e *Env) likelyType(a Attachment, d Document) string {
	isContainer := d.MediaType == "application/zip" || d.MediaType == "application/x-ole-storage"
	if e.Nest.Open || !isContainer {
		return d.MediaType
	}
	if named := e.Nest.TypeOf(a.MediaType, a.Name); e.Nest.Version(named) != "" {
		return named
	}
	return d.MediaType
}

// inner returns the Env of an attachment, which is read whole and as it is.
func (e *Env) inner() *Env {
	c := *e
	c.depth++
	c.Options.Section, c.Options.Offset, c.Options.Limit = 0, 0, 0
	c.Meta, c.Article = new(Metadata), false
	return &c
}

// smallAttachment is the size under which one takes less memory than detection would set aside for its head.
const smallAttachment = 4 << 10

// open also returns the name of the attachment, or that of the file which it wraps. Then a takes the size of that file.
func (e *Env) open(a *Attachment, content *watched) (d Document, name string) {
	if a.Document != nil {
		return a.Document(e), a.Name
	}
	content.src, content.err = a.Content()
	if content.err != nil {
		return Document{MediaType: e.Nest.TypeOf(a.MediaType, a.Name), Err: content.err}, a.Name
	}
	in := FromPart(e.Budget, content, a.Name)
	in.MediaType, in.declared, in.textOnly = a.MediaType, a.Size, !e.Nest.Open
	if a.Size > 0 && a.Size < smallAttachment {
		_, _ = in.Head(int(a.Size) + 1) // meets its end, and an error comes again
	}
	d = e.Open(e, in)
	if in.declared != a.Size {
		a.Size, content.size = in.declared, in.declared
	}
	return d, in.Name
}

// StandFor gives a wrapper the size of the file within it, and its name if it has one.
func (in *Input) StandFor(wrapped Attachment) {
	in.Name, in.declared = cmp.Or(wrapped.Name, in.Name), wrapped.Size
}

// OpenWrapped is the dispatcher for a file that takes the place of the attachment
// that wraps it. Its content is not closed. Wrappers within wrappers count as levels.
func (e *Env) OpenWrapped(a Attachment) Document {
	if e.depth > e.Nest.MaxDepth {
		return Document{MediaType: e.Nest.TypeOf(a.MediaType, a.Name), Err: fault.ErrDepth}
	}
	within := *e
	within.depth++
	d, _ := within.open(&a, &watched{})
	return d
}

// StorageType returns the media type that the streams of a compound file tell, or nothing.
func (e *Env) StorageType(file *ole.File) string {
	if e.Nest.StorageType == nil {
		return ""
	}
	return e.Nest.StorageType(file)
}

// OpenStorage is the dispatcher for a storage that is read as a compound file.
func (e *Env) OpenStorage(file *ole.File) Document {
	if e.Nest.OpenStorage == nil {
		return Document{Err: fault.ErrUnsupported}
	}
	return e.Nest.OpenStorage(e, file)
}

// unreadable lists an attachment that has no reader, or that err keeps from it.
func (e *Env) unreadable(listed text.Attachment, err error, content *watched) {
	e.Nest.exceed(err)
	switch unsupported := errors.Is(err, fault.ErrUnsupported); {
	case unsupported && !e.Nest.Open: // nothing tried to read it
	case unsupported, err == nil, content.err != nil:
		listed.Err = err
	default:
		listed.Err = err
		e.Out.ReadAttachment(listed, func(*text.Attachment) { e.Out.Note(e.Nest.Explain(err)) })
		return
	}
	e.Out.ListAttachment(listed)
}

// watched is the content of an attachment. It tells the errors of the file
// around it from those of the attachment's reader.
type watched struct {
	src  io.Reader
	size int64
	err  error
}

func (w *watched) Read(p []byte) (int, error) {
	n, err := w.src.Read(p)
	w.size += int64(n)
	if err != nil && !errors.Is(err, io.EOF) {
		w.err = err
	}
	return n, err
}

func (w *watched) close() {
	if closer, ok := w.src.(io.Closer); ok {
		_ = closer.Close() // it was only read
	}
}

// Unpacked returns src with its bytes counted as unpacked. It fails with zipguard.ErrSize at the call's limit.
func Unpacked(b *budget.Budget, src io.Reader) io.Reader { return &unpacked{b, src} }

type unpacked struct {
	budget *budget.Budget
	src    io.Reader
}

func (u *unpacked) Read(p []byte) (int, error) {
	if err := u.budget.Err(); err != nil {
		return 0, err
	}
	n, err := u.src.Read(p)
	if left := max(u.budget.UnpackedLeft(), 0); int64(n) > left {
		n, err = int(left), zipguard.ErrSize
	}
	u.budget.Unpack(n)
	return n, err
}
