package oleobject

import (
	"cmp"
	"errors"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/docread/docread/internal/container/ole"
	"github.com/docread/docread/internal/detect"
	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/shared/charset"
	"github.com/docread/docread/xmlguard"
	"github.com/docread/docread/zipguard"
)

// AnObject names an object in a note of its loss.
const AnObject = "an embedded object"

const nativeStream = "\x01Ole10Native"

// MayFollow reports whether objects are attached after a text whose reading ended in err. They are after
// damage, but not if the file stays locked, nor after a limit, since the text must then be the start of the whole.
func MayFollow(err error) bool {
	return err == nil || errors.Is(err, fault.ErrMalformed) || errors.Is(err, zipguard.ErrInvalid) || errors.Is(err, xmlguard.ErrInvalid)
}

// InObjectPool returns the storages of a Word document's objects, [MS-DOC] 2.1.4.
func InObjectPool(file *ole.File) iter.Seq[*ole.Entry] {
	return slices.Values(file.Find("ObjectPool").Children())
}

// InWorkbook returns the embedding storages of a workbook, [MS-XLS] 2.1.7.5.
func InWorkbook(file *ole.File) iter.Seq[*ole.Entry] {
	return func(yield func(*ole.Entry) bool) {
		for _, e := range file.Root().Children() {
			if strings.HasPrefix(e.Name, "MBD") && !yield(e) {
				return
			}
		}
	}
}

// AttachStorages attaches the objects in storages, and numbers those without a name.
func AttachStorages(env *format.Env, storages iter.Seq[*ole.Entry]) {
	count := 0
	for storage := range storages {
		if env.Out.Full() {
			return
		}
		if a, class, ok := ofStorage(env, storage); ok {
			count++
			a.Name = cmp.Or(a.Name, class.Name(count))
			env.Out.Lost(AnObject, env.Attach(a))
		}
	}
}

// OfStorage returns the object in a storage, with the name that its wrapper holds, if any.
// It reports false for one that is no attachment, and notes what the text then lacks.
func OfStorage(env *format.Env, storage *ole.Entry) (format.Attachment, bool) {
	a, _, ok := ofStorage(env, storage)
	return a, ok
}

func ofStorage(env *format.Env, storage *ole.Entry) (a format.Attachment, class Class, ok bool) {
	if !storage.IsStorage() || len(storage.Children()) == 0 {
		return a, class, false
	}
	class = classOfStorage(storage)
	if class.LeftOut(env.Out) {
		return a, class, false
	}
	file := storage.AsFile()
	if mediaType := env.StorageType(file); mediaType != "" {
		return compound(file, mediaType), class, true
	}
	w, isWrapper := unwrap(env.Budget, storage)
	switch {
	case w.isLink, !isWrapper && countContent(storage) == 0:
		env.Out.Note(LinksLeftOut)
		return a, class, false
	case !isWrapper:
		return compound(file, detect.OLE), class, true
	}
	a = w.attachment()
	a.MediaType = class.MediaType
	return asObject(a), class, true
}

func compound(file *ole.File, mediaType string) format.Attachment {
	return format.Attachment{MediaType: mediaType, Size: file.Root().TotalSize(), Document: func(env *format.Env) format.Document {
		return env.OpenStorage(file)
	}}
}

// asObject makes damage to the content of a its own, and not that of the file around it.
func asObject(a format.Attachment) format.Attachment {
	wrapped := a
	a.Content, a.Document = nil, func(env *format.Env) format.Document { return env.OpenWrapped(wrapped) }
	return a
}

// Unwrap returns the file that a compound file wraps, with the name that it holds, if any.
func Unwrap(b *budget.Budget, file *ole.File) (format.Attachment, bool) {
	w, isWrapper := unwrap(b, file.Root())
	return w.attachment(), isWrapper && !w.isLink
}

// A wrapped file is a range of a stream.
type wrapped struct {
	packed
	entry *ole.Entry
}

func unwrap(b *budget.Budget, storage *ole.Entry) (wrapped, bool) {
	if native := storage.Find(nativeStream); native != nil && !native.IsStorage() {
		return wrapped{locate(b, native), native}, true
	}
	// Office has the first for its own packages and the second for OpenDocument, and LibreOffice the third.
	whole := cmp.Or(storage.Find("Package"), storage.Find("EmbeddedOdf"), storage.Find("package_stream"))
	if whole == nil && countContent(storage) == 1 { // Works and Publisher have this name among others
		whole = storage.Find("CONTENTS")
	}
	if whole == nil || whole.IsStorage() {
		return wrapped{}, false
	}
	return wrapped{packed{size: whole.Size}, whole}, true
}

// countContent counts the entries that are an object's own. The names of OLE's start with a control character.
func countContent(storage *ole.Entry) (count int) {
	for _, e := range storage.Children() {
		if e.Name >= " " {
			count++
		}
	}
	return count
}

// locate finds the file in an OLENativeStream, [MS-OLEDS] 2.3.6.
func locate(b *budget.Budget, native *ole.Entry) packed {
	const dataAt = 4
	whole := packed{start: dataAt, size: max(native.Size-dataAt, 0)}
	content, err := native.Open()
	if err != nil || !b.Work(namesWork) {
		return whole
	}
	// Most names are short, and what is read here of the file itself counts as unpacked once more.
	const usualNames = 512
	p, isPacked := parsePacked(readUpTo(content, dataAt, usualNames))
	if !isPacked {
		p, isPacked = parsePacked(readUpTo(content, dataAt, maxNames))
	}
	if !isPacked {
		return whole
	}
	p.start += dataAt
	if !p.isLink && !p.hasSureName() {
		p.readWideName(readUpTo(content, p.start+p.size, maxNames))
	}
	return p
}

func (w wrapped) attachment() format.Attachment {
	if w.entry == nil {
		return format.Attachment{}
	}
	size := min(w.size, max(w.entry.Size-w.start, 0))
	return format.Attachment{Name: w.name(), Size: size, Content: func() (io.Reader, error) {
		content, err := w.entry.Open()
		if err != nil {
			return nil, err
		}
		return cutShort(io.NewSectionReader(content, w.start, size), size < w.size), nil
	}}
}

// cutShort makes src end in fault.ErrMalformed if it is only the start of a file.
func cutShort(src io.Reader, isCut bool) io.Reader {
	if isCut {
		return io.MultiReader(src, charset.Failing(fault.ErrMalformed))
	}
	return src
}
