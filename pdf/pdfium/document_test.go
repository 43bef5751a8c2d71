package pdfium

import (
	"bytes"
	"errors"
	"image/color"
	"strings"
	"testing"

	"github.com/docread/docread"
	"github.com/docread/docread/extracttest"
)

func TestPasswords(t *testing.T) {
	for _, c := range []struct{ name, set, given, want string }{
		{"the user's", "secret", "secret", "Alex"},
		{"the owner's", "secret", "owner", "Alex"},
		{"one in PDFDocEncoding", "\xA0\xE4", "€ä", "Alex"},
		{"one that is not needed", "", "other", "Alex"},
		{"a wrong one", "secret", "other", "password is wrong"},
	} {
		body := extracttest.PDFWithPassword(c.set, "Alex")
		got, failed := docread.New(shared).Extract(t.Context(), bytes.NewReader(body), docread.Request{Password: c.given})
		_, err := shared.RenderPageWithPassword(t.Context(), body, c.given, 1, 100)
		if !strings.Contains(got.Text+got.Note, c.want) || !errors.Is(err, failed) {
			t.Errorf("%s: got %+v, and drawing gives %v", c.name, got, err)
		}
	}
}

func TestLayersMetadataAndAttachments(t *testing.T) {
	objects := pageObjects(helvetica, show("(seen)")+"/OC/L BDC BT/F1 12 Tf 72 500 Td(hidden)Tj ET EMC")
	objects[1] = "<</Type/Catalog/Pages 2 0 R/Lang(en)/AF[<</F(a.txt)/EF<</F 4 0 R>>>>]/OCProperties<</OCGs[6 0 R]/D<</OFF[6 0 R]>>>>>>"
	objects[2] = strings.Replace(objects[2], "/Font<<", "/Properties<</L 6 0 R>>/Font<<", 1)
	objects[6] = "<</Type/OCG/Name(Draft)>>"
	got := docread.New(shared).Read(t.Context(), "", "", extracttest.PDFFromObjects(objects), 1000)
	if got.Text != "seen" || got.Metadata.Language != "en" || len(got.Attachments) != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestRenderPageDrawsFormFields(t *testing.T) {
	for name, content := range map[string]string{"an opaque page": "", "a page with transparency": "/G gs 0 0 1 1 re f"} {
		objects := pageObjects(helvetica, content, "/Subtype/Widget/FT/Tx/T(name)/V(Sam)/DA(/Helv 12 Tf 0 g)/MK<</BG[1 0 0]>>")
		objects[1] = "<</Type/Catalog/Pages 2 0 R/AcroForm<</Fields[10 0 R]/DR<</Font<</Helv " + helvetica + ">>>>>>>>"
		objects[2] = strings.Replace(objects[2], "/Font<<", "/ExtGState<</G<</ca 0.5/BM/Difference>>>>/Font<<", 1)
		picture, err := shared.RenderPage(t.Context(), extracttest.PDFFromObjects(objects), 1, 612*792)
		if err != nil {
			t.Fatal(err)
		}
		field, ground := picture.RGBAAt(250, 792-610), picture.RGBAAt(300, 400)
		if field != (color.RGBA{R: 255, A: 255}) || ground != (color.RGBA{R: 255, G: 255, B: 255, A: 255}) {
			t.Errorf("%s: the field is %v on %v", name, field, ground)
		}
	}
}
