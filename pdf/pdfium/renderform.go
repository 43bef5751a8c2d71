package pdfium

import (
	"image"
	"image/draw"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/requests"

	"github.com/docread/docread"
)

// hasFields reports whether page has a form field.
func (d *document) hasFields(page requests.Page) (bool, error) {
	count, err := d.lib.FPDFPage_GetAnnotCount(&requests.FPDFPage_GetAnnotCount{Page: page})
	if err != nil {
		return false, err
	}
	for i := range min(count.Count, maxAnnotations) {
		opened, err := d.lib.FPDFPage_GetAnnot(&requests.FPDFPage_GetAnnot{Page: page, Index: i})
		if err != nil { // the entry is no dictionary
			continue
		}
		kind, err := d.lib.FPDFAnnot_GetSubtype(&requests.FPDFAnnot_GetSubtype{Annotation: opened.Annotation})
		if err != nil || kind.Subtype == enums.FPDF_ANNOT_SUBTYPE_WIDGET {
			return err == nil, err
		}
		if _, err := d.lib.FPDFPage_CloseAnnot(&requests.FPDFPage_CloseAnnot{Annotation: opened.Annotation}); err != nil {
			return false, err
		}
	}
	return false, nil
}

// drawWithFields draws page and its form fields. Only this call of go-pdfium
// draws them without callbacks, whose table all sandboxes would share.
func (d *document) drawWithFields(page requests.Page, size image.Point) (*image.RGBA, error) {
	drawn, err := d.lib.RenderPageInPixels(&requests.RenderPageInPixels{
		Page: page, Width: size.X, Height: size.Y, RenderFlags: renderFlags, RenderForm: true, Document: &d.ref,
	})
	if err != nil {
		return nil, err
	}
	defer drawn.Cleanup()
	raw, ok := drawn.Result.RenderedImage.(*image.RGBA)
	if !ok {
		return nil, docread.CodeMalformed
	}
	// A page with transparency comes on a clear ground, and its colours are not multiplied by alpha.
	pixels := (*image.NRGBA)(raw)
	picture := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(picture, picture.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(picture, picture.Rect, pixels, image.Point{}, draw.Over)
	return picture, nil
}
