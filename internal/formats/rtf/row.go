package rtf

import (
	"bytes"

	"github.com/docread/docread/internal/container/oleobject"
	"github.com/docread/docread/internal/detect"
	"github.com/docread/docread/internal/format"
)

// Signature tells RTF by its first bytes.
func Signature(head []byte, _ string) string {
	if bytes.HasPrefix(bytes.TrimLeft(head, "\ufeff \t\r\n"), []byte(`{\rtf`)) {
		return detect.RTF
	}
	return ""
}

// ReadText is Read for the registry, and also gives the metadata and the objects of a file of its own.
func ReadText(env *format.Env, in *format.Input, _ string) error {
	if in.Inline {
		return Read(env, in.Reader())
	}
	objects := oleobject.NewQueue(env)
	err := read(env.Out, in.Reader(), env.Meta, objects)
	if oleobject.MayFollow(err) {
		objects.Attach()
	}
	return err
}
