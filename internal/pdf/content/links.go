package content

import (
	"bytes"
	"strings"

	"github.com/docread/docread/internal/pdf/file"
)

// addLink gives the page a link annotation that leads to a URL (ISO 32000-2, 12.5.6.5).
func (r *Reader) addLink(annotation file.Dict) {
	const maxQuads = 16
	uri := annotation.Dict("A").Get("URI")
	rect, ok := r.doc.Rect(annotation.Raw("Rect"))
	if !ok || !uri.Kind.IsString() || len(uri.Raw) > maxLinkBytes {
		return
	}
	defer r.memory.ReleaseTo(r.memory.Held())
	data := r.doc.String(uri, r.memory)
	target := string(bytes.TrimRight(data, "\x00"))
	if bytes.HasPrefix(data, []byte("\xFE\xFF")) {
		target = r.textOf(uri)
	}
	target = strings.TrimSpace(target)
	// A link over several lines has a quadrilateral for each.
	var quad [8]float32
	n := 0
	for o := range r.doc.Elements(annotation.Raw("QuadPoints")) {
		quad[n%len(quad)] = float32(r.doc.Resolve(o).Float(0))
		n++
		if n%len(quad) == 0 {
			r.page.Link(boxOf(quad[0], quad[1], quad[4], quad[5]).Union(boxOf(quad[2], quad[3], quad[6], quad[7])), target)
		}
		if n == maxQuads*len(quad) {
			break
		}
	}
	if n < 2*len(quad) {
		r.page.Link(boxOf(float32(rect[0]), float32(rect[1]), float32(rect[2]), float32(rect[3])), target)
	}
}
