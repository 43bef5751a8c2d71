package odf

import (
	"bytes"
	"slices"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/shared/tape"
	"github.com/docread/docread/xmlguard"
)

// A host is a paragraph or sheet that shapes are anchored in. Their text waits
// for its end, so that it splits no sentence and no table.
type host struct {
	to       *delay // where the host's own text goes
	floats   *delay // the text of its shapes, or nil
	isSheet  bool
	labelled bool // the paragraph has a number
	hasText  bool
}

// float puts what read writes off until h ends. Without a host it is written in place.
func (r *reader) float(h *host, read func()) {
	if h == nil {
		read()
		return
	}
	if h.floats == nil {
		h.floats = r.newDelay(h.to)
	}
	r.divert(h.floats, read)
	if h.floats.spilled {
		r.mark(tape.Paragraph)
	}
}

// writeFloats writes the shapes of a host that has ended.
func (r *reader) writeFloats(h *host) {
	if h.floats != nil {
		r.flush(h.floats)
		r.release(h.floats)
	}
}

// inPlace lets read write within the line, if h is a paragraph, and otherwise as a paragraph of its own.
func (r *reader) inPlace(h *host, read func()) {
	if h != nil && !h.isSheet {
		h.hasText = true
		read()
		return
	}
	r.float(h, func() {
		r.mark(tape.Paragraph)
		read()
	})
}

func isShape(x *xmlguard.Scanner) bool {
	switch string(x.Name()) {
	case "frame", "g", "custom-shape", "rect", "ellipse", "circle", "line", "polyline", "polygon",
		"regular-polygon", "path", "connector", "caption", "control", "a":
		return true
	case "measure":
		return x.Attr("kind") == nil // with one it is the field that shows the length
	}
	return false
}

// shape reads a frame, a shape, a group of them, or a link around one.
func (r *reader) shape(x *xmlguard.Scanner, h *host) {
	if !r.shows() {
		return
	}
	if string(x.Name()) == "control" {
		r.control(x, h)
		return
	}
	var title, description, source []byte
	isPicture, hasText, around := false, false, r.around
	r.around = r.shapeLook(x)
	for depth := x.Depth(); r.next(x, depth); {
		switch string(x.Name()) {
		case "title":
			r.altText(x, &title)
		case "desc":
			r.altText(x, &description)
		case "image":
			if href := x.Attr("href"); r.markdown && len(href) <= maxDescription && bytes.Contains(href, []byte("://")) {
				source = source[:0]
				budget.Append(r.budget, &source, href...)
			}
			isPicture = true
			r.float(h, func() { r.blocks(x, nil) })
		case "object":
			hasText = r.object(x, h)
		case "object-ole", "plugin":
			r.embeddedFile(x)
		case "text-box", "table", "p", "h", "list":
			hasText = hasText || string(x.Name()) == "table"
			r.float(h, func() { r.anyBlock(x, nil) })
		default:
			if isShape(x) {
				r.shape(x, h)
			}
		}
	}
	r.around = around
	// Beside a formula, chart or table, a picture is only its stand-in. On a master it is decoration.
	if isPicture && !hasText && !r.inMaster {
		r.picture(h, title, description, source)
	}
	if r.markdown {
		budget.Free(r.budget, &title)
		budget.Free(r.budget, &description)
		budget.Free(r.budget, &source)
	}
}

func (r *reader) altText(x *xmlguard.Scanner, into *[]byte) {
	if r.markdown {
		r.readText(x, into, maxDescription)
	}
}

// picture writes a picture that has a description, or else a title.
func (r *reader) picture(h *host, title, description, source []byte) {
	if !isVisible(description) {
		description = title
	}
	if isVisible(description) {
		r.inPlace(h, func() { r.emit(tape.Image, len(description), slices.Concat(description, source)) })
	}
}

// apart writes words that run into nothing before or after them.
func (r *reader) apart(words []byte) {
	r.mark(tape.Space)
	r.emit(tape.Words, 0, words)
	r.mark(tape.Space)
}
