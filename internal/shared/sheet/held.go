package sheet

import (
	"bytes"
	"io"
	"sync"

	"github.com/docread/docread/zipguard"
)

var heldBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// Open opens a sheet's part. One within MaxMergeSearch is inflated at once and
// first shown to preview, which can so find the merges that follow the cells.
// The reader then does not watch the context.
func Open(part *zipguard.File, preview func(content []byte)) (io.ReadCloser, error) {
	content, err := part.Open()
	if err != nil || part.Size > MaxMergeSearch {
		return content, err
	}
	buffer := heldBuffers.Get().(*bytes.Buffer)
	buffer.Reset()
	buffer.Grow(int(part.Size) + bytes.MinRead)
	if _, err = buffer.ReadFrom(content); err == nil {
		err = io.EOF
	}
	content.Close()
	preview(buffer.Bytes())
	return &held{buffer, err}, nil
}

// A held part gives its bytes, then the error that ended them.
type held struct {
	buffer *bytes.Buffer
	err    error
}

func (h *held) Read(p []byte) (int, error) {
	if h.buffer.Len() == 0 {
		return 0, h.err
	}
	return h.buffer.Read(p)
}

func (h *held) Close() error {
	heldBuffers.Put(h.buffer)
	h.buffer = nil
	return nil
}
