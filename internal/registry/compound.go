package registry

import (
	"cmp"
	"iter"
	"slices"

	"github.com/docread/docread/internal/container/ole"
	"github.com/docread/docread/internal/container/oleobject"
	"github.com/docread/docread/internal/container/propset"
	"github.com/docread/docread/internal/detect"
	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/format/fault"
)

const visioType = "application/vnd.visio"

// mainStreams are those of all formats.
var mainStreams = func() (all []ole.MainStream) {
	for i := range table {
		all = append(all, table[i].Streams...)
	}
	return all
}()

func openOLE(env *format.Env, in *format.Input) format.Document {
	if err := in.Load(); err != nil {
		return unopened(in, detect.OLE, err)
	}
	file, err := ole.Open(env.Budget, in, in.Size(), mainStreams...)
	if err != nil {
		return unopened(in, detect.OLE, err)
	}
	if env.IsAttachment() && storageType(file) == "" {
		if wrapped, ok := oleobject.Unwrap(env.Budget, file); ok {
			in.StandFor(wrapped)
			return env.OpenWrapped(wrapped)
		}
	}
	return documentOf(env, file, table.Hint(in.MediaType, in.Name))
}

// openStorage is Open for a storage within a compound file.
func openStorage(env *format.Env, file *ole.File) format.Document {
	return released(documentOf(env, file, ""))
}

func documentOf(env *format.Env, file *ole.File, hint string) format.Document {
	if f := formatOf(file); f != nil {
		return f.OpenOLE(env, file, hint)
	}
	return format.Document{MediaType: cmp.Or(storageType(file), detect.OLE), Err: fault.ErrUnsupported}
}

// formatOf returns the row whose main stream the file has, or nil.
func formatOf(file *ole.File) *format.Format {
	for i := range table {
		if slices.ContainsFunc(table[i].Streams, file.HasMain) {
			return &table[i]
		}
	}
	return nil
}

// storageType returns the type that the names of a file's streams tell, or nothing.
func storageType(file *ole.File) string {
	if f := formatOf(file); f != nil {
		return f.Types[0]
	}
	if file.Has("VisioDocument") {
		return visioType
	}
	return ""
}

type compoundReader = func(*format.Env, *ole.File) error

// compound is the OpenOLE of a format that has one media type.
func compound(mediaType string, read compoundReader) func(*format.Env, *ole.File, string) format.Document {
	return func(_ *format.Env, file *ole.File, _ string) format.Document {
		return format.Document{MediaType: mediaType, Read: func(env *format.Env) error { return read(env, file) }}
	}
}

// described reads the metadata that the binary formats of Office share, and then the text.
func described(read compoundReader) compoundReader {
	return func(env *format.Env, file *ole.File) error {
		if !env.IsAttachment() {
			propset.Read(file.Root(), env.Meta)
		}
		return read(env, file)
	}
}

// withObjects reads the text, and then attaches the objects in the storages that find gives.
func withObjects(read compoundReader, find func(*ole.File) iter.Seq[*ole.Entry]) compoundReader {
	return func(env *format.Env, file *ole.File) error {
		err := read(env, file)
		if oleobject.MayFollow(err) {
			oleobject.AttachStorages(env, find(file))
		}
		return err
	}
}
