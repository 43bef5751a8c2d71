package pdfium

import (
	"strings"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"

	"github.com/docread/docread/internal/layout"
)

// readLinks gives s the links of page that lead to a URL. An error says that there is
// none, and one of the sandbox comes again with the next call.
func (d *document) readLinks(page requests.Page, s sheet) {
	for at, n := 0, 0; n < maxLinks && s.budget.Check() == nil; n++ {
		found, err := d.lib.FPDFLink_Enumerate(&requests.FPDFLink_Enumerate{Page: page, StartPos: at})
		if err != nil || found.Link == nil || found.NextStartPos == nil {
			return
		}
		at = *found.NextStartPos
		target := d.targetOf(*found.Link)
		if target == "" || len(target) > maxLinkBytes {
			continue
		}
		place, err := d.lib.FPDFLink_GetAnnotRect(&requests.FPDFLink_GetAnnotRect{Link: *found.Link})
		if err == nil && place.Rect != nil {
			r := place.Rect
			s.Link(layout.Box{X0: min(r.Left, r.Right), Y0: min(r.Bottom, r.Top), X1: max(r.Left, r.Right), Y1: max(r.Bottom, r.Top)}, target)
		}
	}
}

func (d *document) targetOf(link references.FPDF_LINK) string {
	action, err := d.lib.FPDFLink_GetAction(&requests.FPDFLink_GetAction{Link: link})
	if err != nil || action.Action == nil {
		return ""
	}
	uri, err := d.lib.FPDFAction_GetURIPath(&requests.FPDFAction_GetURIPath{Document: d.ref, Action: *action.Action})
	if err != nil || uri.URIPath == nil {
		return ""
	}
	return strings.Clone(strings.TrimSpace(strings.TrimRight(*uri.URIPath, "\x00")))
}

// readRules gives s the thin paths of page. It does not look into forms, or at the sides of a larger path.
func (d *document) readRules(page requests.Page, s sheet) error {
	count, err := d.lib.FPDFPage_CountObjects(&requests.FPDFPage_CountObjects{Page: page})
	if err != nil || count.Count > maxRuledObjects {
		return err
	}
	for i := range count.Count {
		object, err := d.lib.FPDFPage_GetObject(&requests.FPDFPage_GetObject{Page: page, Index: i})
		if err != nil {
			return err
		}
		kind, err := d.lib.FPDFPageObj_GetType(&requests.FPDFPageObj_GetType{PageObject: object.PageObject})
		if err != nil || kind.Type != enums.FPDF_PAGEOBJ_PATH {
			continue
		}
		b, err := d.lib.FPDFPageObj_GetBounds(&requests.FPDFPageObj_GetBounds{PageObject: object.PageObject})
		if err != nil {
			continue
		}
		if width, height := b.Right-b.Left, b.Top-b.Bottom; min(width, height) <= thickestRule && max(width, height) > 2*thickestRule {
			s.Draw(layout.Shape{Kind: layout.Rule, Box: layout.Box{X0: b.Left, Y0: b.Bottom, X1: b.Right, Y1: b.Top}})
		}
	}
	return nil
}
