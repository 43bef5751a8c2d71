package rtf

import (
	"bytes"
	"io"

	"github.com/docread/docread/text"
)

// HasHTML reports whether the document that starts with head encapsulates
// HTML, as [MS-OXRTFEX] describes.
func HasHTML(head []byte) bool {
	const headerSize = 256 // the mark is among the first ten tokens
	return bytes.Contains(head[:min(len(head), headerSize)], []byte(`\fromhtml1`))
}

// HTML returns the HTML that the document in src encapsulates, in UTF-8. It ends
// early once out is done, and fails as Read does.
func HTML(out *text.Builder, src io.Reader) io.Reader {
	return &htmlReader{r: newReader(out, src, toHTML)}
}

type htmlReader struct {
	r      *reader
	unread []byte
}

func (h *htmlReader) Read(p []byte) (int, error) {
	r := h.r
	if len(h.unread) == 0 {
		r.html = r.html[:0]
		for len(r.html) < bufferSize && r.step() {
		}
		if len(r.html) == 0 {
			r.flush()
		}
		h.unread = r.html
	}
	if len(h.unread) > 0 {
		n := copy(p, h.unread)
		h.unread = h.unread[n:]
		return n, nil
	}
	if err := r.failure(r.closed); err != nil {
		return 0, err
	}
	return 0, io.EOF
}
