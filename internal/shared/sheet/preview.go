package sheet

import (
	"bytes"
	"io"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/zipguard"
)

// OpenSheet opens a sheet's part, as a reader that charges the budget. One within
// MaxMergeSearch is inflated at once and first shown to preview, which can so
// find the merges that follow the cells. The reader is valid until the next call.
func (p *Package) OpenSheet(part *zipguard.File, preview func(content []byte)) (io.ReadCloser, error) {
	content, err := part.Open()
	if err != nil || part.Size > MaxMergeSearch {
		return content, err
	}
	defer content.Close()
	// An entry gives no more than it declares, so ReadFrom stays within this room.
	if !budget.Grow(p.budget, &p.previewRoom, int(part.Size)+bytes.MinRead) {
		return nil, p.budget.Err()
	}
	buffer := bytes.NewBuffer(p.previewRoom)
	if _, err = buffer.ReadFrom(content); err == nil {
		err = io.EOF
	}
	preview(buffer.Bytes())
	return &inflated{p.budget.Link(), p.budget.Reader(buffer), err}, nil
}

// An inflated part gives its bytes, then the error that ended them.
type inflated struct {
	budget.Link
	content io.Reader
	err     error
}

func (r *inflated) Read(p []byte) (int, error) {
	n, err := r.content.Read(p)
	if err == io.EOF {
		err = r.err
	}
	return n, err
}

func (*inflated) Close() error { return nil }
