// Package content runs the content streams of a page for their text (ISO
// 32000-2, 8 and 9), and adds what its annotations and form fields show.
package content

import (
	"errors"
	"math"

	"github.com/docread/docread"
	"github.com/docread/docread/internal/layout"
	"github.com/docread/docread/internal/pdf/file"
	"github.com/docread/docread/internal/pdf/filter"
	"github.com/docread/docread/internal/pdf/font"
	"github.com/docread/docread/internal/pdf/syntax"
)

// A Reader reads the pages of one document. It keeps fonts and forms between
// pages, but a page's text never depends on what was read before it.
type Reader struct {
	doc        *file.Document
	fonts      map[*byte]*font.Font
	forms      map[uint32]*form
	resources  map[*byte]*resources
	substitute *font.Font
	hiddenSets map[uint32]bool // optional content that is off
	form       *file.Dict      // the interactive form

	// The page at hand.
	page     *layout.Page
	pageRes  *resources
	damaged  bool
	open     int // bytes of the streams that are running
	depth    int
	shown    int // strings so far
	operands []syntax.Token
	scratch  []byte
}

// NewReader returns a Reader of doc.
func NewReader(doc *file.Document) *Reader {
	r := &Reader{doc: doc, operands: make([]syntax.Token, 0, 128)}
	r.dropCaches()
	return r
}

func (r *Reader) dropCaches() {
	r.fonts, r.forms, r.resources = map[*byte]*font.Font{}, map[uint32]*form{}, map[*byte]*resources{}
	r.substitute = nil
	r.doc.Budget.DropCache()
}

// A Reading is the text of a page.
type Reading struct {
	Text string
	// Code says why text is missing.
	Code docread.Code
	// Unmapped counts the glyphs behind CodeTextUnmapped.
	Unmapped int
}

// Page reads a page, counted from 1. If the budget ends on the way, the text is
// what had been read by then.
func (r *Reader) Page(number int) (reading Reading) {
	if r.doc.Budget.Cached() > maxCachedBytes {
		r.dropCaches()
	}
	page := r.doc.Page(number)
	box := r.visibleBox(page)
	r.page, r.damaged = layout.NewPage(box, r.doc.Budget), !page.Exists()
	defer r.page.Release()
	r.pageRes = r.resourcesOf(page.Resources, nil)
	r.runContents(page.Raw("Contents"))
	r.runAnnotations(page.Raw("Annots"))
	reading.Text, reading.Unmapped = r.page.Text()
	switch {
	case r.damaged:
		reading.Code = docread.CodeMalformed
	case reading.Unmapped > 0:
		reading.Code = docread.CodeTextUnmapped
	case reading.Text == "":
		reading.Code = docread.CodeNoTextLayer
	}
	return reading
}

// visibleBox is the crop box within the media box. One that is missing or empty hides nothing.
func (r *Reader) visibleBox(page file.Page) [4]float64 {
	box := [4]float64{-math.MaxFloat32, -math.MaxFloat32, math.MaxFloat32, math.MaxFloat32}
	for _, o := range []syntax.Object{page.MediaBox, page.CropBox} {
		b, ok := r.doc.Rect(o)
		b = [4]float64{max(b[0], box[0]), max(b[1], box[1]), min(b[2], box[2]), min(b[3], box[3])}
		if ok && b[0] < b[2] && b[1] < b[3] {
			box = b
		}
	}
	return box
}

// runContents runs a page's streams as one, since an operator and its operands
// may lie in different ones.
func (r *Reader) runContents(contents syntax.Object) {
	buffer := file.NewBuffer()
	defer buffer.Release()
	var data []byte
	var err error
	parts := 0
	for part := range r.doc.OneOrMany(contents) {
		if parts++; parts == 2 {
			data = buffer.Join(nil, data)
		}
		var next []byte
		next, err = r.decode(r.doc.Dict(part), buffer, file.MaxStreamBytes-len(data))
		if parts == 1 {
			data = next
		} else {
			data = buffer.Join(data, next)
		}
		if err != nil {
			break
		}
	}
	r.run(data, r.pageRes, newState(identity))
	if err != nil {
		r.doc.Budget.Exceed("content too long")
	}
}

// decode notes damage. Its only error is filter.ErrTooLong, which comes with
// the start of the stream.
func (r *Reader) decode(stream file.Dict, buffer *file.Buffer, limit int) ([]byte, error) {
	data, err := r.doc.StreamPrefix(stream, buffer, max(limit, 0))
	if errors.Is(err, filter.ErrTooLong) {
		return data, err
	}
	// Some producers write an empty page as a dictionary without a stream.
	r.damaged = r.damaged || err != nil && (stream.IsStream() || stream.Get("Length").Int(-1) != 0)
	return data, nil
}
