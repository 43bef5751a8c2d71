package ppt

import (
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/shared/odraw"
	"github.com/docread/docread/text"
)

// The kinds of placeholder, [MS-PPT] 2.13.21.
const (
	placementIDAt = 4

	ptMasterTitle       = 0x01
	ptMasterSubTitle    = 0x04
	ptMasterDate        = 0x07
	ptMasterSlideNumber = 0x08
	ptMasterFooter      = 0x09
	ptMasterHeader      = 0x0A
)

// shapes writes the members of a drawing or group, from back to front.
func (r *reader) shapes(group odraw.Record, depth int) {
	if depth > maxGroupDepth {
		r.fail(fault.ErrResource)
		return
	}
	for member := range r.pass(group).Children() {
		if member.Short() {
			r.fail(fault.ErrMalformed)
		}
		switch {
		case member.Type != odraw.SpContainer && member.Type != odraw.SpgrContainer:
		case r.out.Done():
			return
		case len(member.Body) == 0 || &member.Body[0] == r.page.title:
		case member.Type == odraw.SpContainer:
			r.shape(member)
		case !r.table(member):
			r.shapes(member, depth+1)
		}
	}
}

// title writes the slide's title first, wherever it lies among the shapes.
func (r *reader) title(shapes odraw.Record) {
	if r.page.notes {
		return
	}
	for member := range r.pass(shapes).Children() {
		if member.Type != odraw.SpContainer {
			continue
		}
		box := r.pass(member).Find(odraw.ClientTextbox)
		body, _ := cutText(r.pass(box).Body)
		if ref := r.pass(box).Find(rtOutlineTextRefAtom); ref.Type != 0 && ref.Uint32(0) < uint32(len(r.page.outline)) {
			body = r.page.outline[ref.Uint32(0)]
		}
		if body.isTitle() && body.length() > 0 {
			r.page.title = &member.Body[0]
			r.shape(member)
			return
		}
	}
}

func (r *reader) shape(container odraw.Record) {
	s := odraw.ParseShape(r.pass(container))
	if s.Damaged {
		r.fail(fault.ErrMalformed)
	}
	if s.Deleted || !r.wanted(r.placeholder(s.Data)) {
		return
	}
	if s.Object {
		r.out.Note("embedded objects not opened")
	}
	if len(s.Description) > 0 && r.out.Style() == text.StyleMarkdown {
		r.out.Paragraph()
		r.out.Image(odraw.AltText(s.Description, maxString), "")
	}
	if ref := r.pass(s.Textbox).Find(rtOutlineTextRefAtom); ref.Type != 0 {
		r.outlineText(ref.Uint32(0))
		return
	}
	body, _ := cutText(r.pass(s.Textbox).Body)
	if body.length() == 0 {
		body = textBody{kind: textOther, chars: s.WordArt, wide: true}
	}
	body.numbering = extension9(r.pass(s.Data)).Find(rtStyleTextProp9Atom).Body
	r.text(body)
}

// placeholder returns the kind of placeholder that a shape's ClientData makes it, or zero.
func (r *reader) placeholder(data odraw.Record) byte {
	if atom := r.pass(data).Find(rtPlaceholderAtom); len(atom.Body) > placementIDAt {
		return atom.Body[placementIDAt]
	}
	// PowerPoint 2007 saves a slide's own footers as ordinary shapes with this mark.
	if atom := r.pass(data).Find(rtRoundTripHFPlaceholder); len(atom.Body) > 0 {
		return atom.Body[0]
	}
	return 0
}

// wanted reports whether a placeholder's text is content, and notes the page's own footers.
func (r *reader) wanted(kind byte) bool {
	switch kind {
	case ptMasterSlideNumber:
		return false
	case ptMasterDate:
		r.page.ownDate = true
	case ptMasterFooter:
		r.page.ownFooter = true
	case ptMasterHeader:
	default:
		return kind < ptMasterTitle || kind > ptMasterSubTitle
	}
	return !r.page.notes // a notes page shows these only in print
}
