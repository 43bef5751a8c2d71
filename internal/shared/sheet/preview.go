package sheet

import (
	"bytes"
	"io"
	"sync"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/zipguard"
)

var previews = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// OpenSheet opens a sheet's part, as a reader that charges the budget. One within
// MaxMergeSearch is inflated at once and first shown to preview, which can so
// find the merges that follow the cells. The content is valid until the reader is closed.
func (p *Package) OpenSheet(part *zipguard.File, preview func(content []byte)) (io.ReadCloser, error) {
	content, err := part.Open()
	if err != nil || part.Size > MaxMergeSearch {
		return content, err
	}
	defer content.Close()
	// An entry gives no more than it declares, so ReadFrom stays within this room.
	room := part.Size + bytes.MinRead
	if !p.budget.Hold(room) {
		return nil, p.budget.Err()
	}
	buffer := previews.Get().(*bytes.Buffer)
	buffer.Reset()
	if buffer.Available() < int(room) { // Grow might take twice as much
		*buffer = *bytes.NewBuffer(make([]byte, 0, room))
	}
	if _, err = buffer.ReadFrom(content); err == nil {
		err = io.EOF
	}
	preview(buffer.Bytes())
	return &inflated{p.budget.Link(), p.budget.Reader(buffer), err, buffer, room}, nil
}

// An inflated part gives its bytes, then the error that ended them.
type inflated struct {
	budget.Link
	content io.Reader
	err     error
	buffer  *bytes.Buffer // of previews; nil once it is given back
	held    int64
}

func (r *inflated) Read(p []byte) (int, error) {
	n, err := r.content.Read(p)
	if err == io.EOF {
		err = r.err
	}
	return n, err
}

func (r *inflated) Close() error {
	if r.buffer != nil {
		budget.Of(r).Release(r.held)
		previews.Put(r.buffer)
		r.content, r.buffer = bytes.NewReader(nil), nil
	}
	return nil
}
