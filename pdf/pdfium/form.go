package pdfium

import (
	"image"
	"slices"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/responses"

	"github.com/docread/docread"
	"github.com/docread/docread/internal/format/budget"
)

// passwordField is a bit of a text field's Ff entry (ISO 32000-1 table 228).
const passwordField = 1 << 13

// writtenOnPage lists the annotations whose text is on the page itself, unlike
// that of a note, which opens in a window.
var writtenOnPage = []enums.FPDF_ANNOTATION_SUBTYPE{
	enums.FPDF_ANNOT_SUBTYPE_WIDGET, enums.FPDF_ANNOT_SUBTYPE_FREETEXT, enums.FPDF_ANNOT_SUBTYPE_STAMP,
	enums.FPDF_ANNOT_SUBTYPE_WATERMARK, enums.FPDF_ANNOT_SUBTYPE_REDACT, enums.FPDF_ANNOT_SUBTYPE_LINE,
}

// An annotation is what matters here of a comment, a link or a form field.
type annotation struct {
	shown bool   // it may put text on the page
	drawn bool   // it has an appearance stream
	value string // its text, if it has none
	box   box
}

// readFields gives s what the form fields, stamps and text boxes of page show,
// and leaves page unfit for any other use.
//
// PDFium finds text only in a page's content, so the fields are flattened into
// it. That hides the resources that the page inherits from the page tree, which
// is why the rest of the content is read beforehand and switched off here.
func (d *document) readFields(page requests.Page, s sheet) (reading, error) {
	annotations, err := d.fieldAnnotations(page, s.budget)
	if err != nil || annotations == nil {
		return reading{}, err
	}
	for i := len(annotations) - 1; i >= 0; i-- {
		if annotations[i].shown {
			continue
		}
		if _, err := d.lib.FPDFPage_RemoveAnnot(&requests.FPDFPage_RemoveAnnot{Page: page, Index: i}); err != nil {
			return reading{}, err
		}
	}
	r, err := d.readFlattened(page, s)
	undrawn := 0
	for _, a := range annotations {
		if undrawn <= s.limit && a.value != "" {
			undrawn += len(a.value)
			placeValue(s.Page, s.bounds, a, s.budget)
		}
	}
	return r, err
}

// fieldAnnotations lists the annotations of page, or none if none is shown.
func (d *document) fieldAnnotations(page requests.Page, b *budget.Budget) ([]annotation, error) {
	annotations, err := d.annotations(page, b)
	if err != nil || !slices.ContainsFunc(annotations, func(a annotation) bool { return a.shown }) {
		return nil, err
	}
	if !slices.ContainsFunc(annotations, func(a annotation) bool { return a.shown && !a.drawn }) {
		return annotations, nil
	}
	// In a form that asks for it (NeedAppearances), drawing the page makes the
	// missing streams, even if the page lies outside the picture.
	if _, err := d.draw(page, image.Pt(1, 1), image.Rect(2, 2, 3, 3)); err != nil {
		return nil, err
	}
	return d.annotations(page, b)
}

func (d *document) annotations(page requests.Page, b *budget.Budget) ([]annotation, error) {
	count, err := d.lib.FPDFPage_GetAnnotCount(&requests.FPDFPage_GetAnnotCount{Page: page})
	if err != nil {
		return nil, err
	}
	if count.Count > maxAnnotations {
		return nil, docread.CodeResourceExceeded
	}
	if !b.Hold(bytesPerAnnotation * int64(max(count.Count, 0))) {
		return nil, b.Err()
	}
	annotations := make([]annotation, max(count.Count, 0))
	for i := range annotations {
		opened, err := d.lib.FPDFPage_GetAnnot(&requests.FPDFPage_GetAnnot{Page: page, Index: i})
		if err != nil { // the entry is no dictionary
			continue
		}
		annotations[i], err = d.describe(opened.Annotation)
		if err != nil {
			return nil, err
		}
		if !b.Hold(valueCopies * int64(len(annotations[i].value))) {
			return nil, b.Err()
		}
		if _, err := d.lib.FPDFPage_CloseAnnot(&requests.FPDFPage_CloseAnnot{Annotation: opened.Annotation}); err != nil {
			return nil, err
		}
	}
	return annotations, nil
}

func (d *document) describe(ref references.FPDF_ANNOTATION) (annotation, error) {
	kind, err := d.lib.FPDFAnnot_GetSubtype(&requests.FPDFAnnot_GetSubtype{Annotation: ref})
	if err != nil || !slices.Contains(writtenOnPage, kind.Subtype) {
		return annotation{}, err
	}
	flags, err := d.lib.FPDFAnnot_GetFlags(&requests.FPDFAnnot_GetFlags{Annotation: ref})
	if err != nil || flags.Flags&(enums.FPDF_ANNOT_FLAG_HIDDEN|enums.FPDF_ANNOT_FLAG_NOVIEW) != 0 {
		return annotation{}, err
	}
	// A check box or radio button has a state, and draws it with a symbol font.
	state, err := d.lib.FPDFAnnot_HasKey(&requests.FPDFAnnot_HasKey{Annotation: ref, Key: "AS"})
	if err != nil || state.HasKey {
		return annotation{}, err
	}
	fieldFlags, err := d.lib.FPDFAnnot_GetNumberValue(&requests.FPDFAnnot_GetNumberValue{Annotation: ref, Key: "Ff"})
	if err == nil && int64(fieldFlags.Value)&passwordField != 0 { // an error says that there is no Ff
		return annotation{}, nil
	}
	appearance, err := d.lib.FPDFAnnot_HasKey(&requests.FPDFAnnot_HasKey{Annotation: ref, Key: "AP"})
	if err != nil || appearance.HasKey {
		return annotation{shown: true, drawn: true}, err
	}
	key := "V"
	if kind.Subtype == enums.FPDF_ANNOT_SUBTYPE_FREETEXT {
		key = "Contents"
	}
	valueType, err := d.lib.FPDFAnnot_GetValueType(&requests.FPDFAnnot_GetValueType{Annotation: ref, Key: key})
	if err != nil || valueType.ValueType == enums.FPDF_OBJECT_TYPE_NAME { // a button's state
		return annotation{}, err
	}
	value, err := d.lib.FPDFAnnot_GetStringValue(&requests.FPDFAnnot_GetStringValue{Annotation: ref, Key: key})
	if err != nil {
		return annotation{}, err
	}
	undrawn := annotation{shown: true, value: value.Value}
	if rect, err := d.lib.FPDFAnnot_GetRect(&requests.FPDFAnnot_GetRect{Annotation: ref}); err == nil {
		undrawn.box = rect.Rect
	}
	return undrawn, nil
}

// readFlattened gives s the text of the appearance streams of page.
func (d *document) readFlattened(page requests.Page, s sheet) (reading, error) {
	// go-pdfium reloads the page, which then ends in one form XObject of fields.
	flat, err := d.lib.FPDFPage_Flatten(&requests.FPDFPage_Flatten{Page: page, Usage: requests.FPDFPage_FlattenUsageNormalDisplay})
	if err != nil || flat.Result != responses.FPDFPage_FlattenResultSuccess {
		return reading{}, err
	}
	count, err := d.lib.FPDFPage_CountObjects(&requests.FPDFPage_CountObjects{Page: page})
	if err != nil {
		return reading{}, err
	}
	for i := range count.Count - 1 {
		object, err := d.lib.FPDFPage_GetObject(&requests.FPDFPage_GetObject{Page: page, Index: i})
		if err != nil {
			return reading{}, err
		}
		if _, err := d.lib.FPDFPageObj_SetIsActive(&requests.FPDFPageObj_SetIsActive{PageObject: object.PageObject}); err != nil {
			return reading{}, err
		}
	}
	return d.read(page, s)
}
