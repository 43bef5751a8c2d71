package pdfium

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/docread/docread"
	"github.com/docread/docread/extracttest"
)

const (
	helvetica = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"
	// A font whose codes are glyph numbers, with no way back to characters.
	identity = "<</Type/Font/Subtype/Type0/BaseFont/Subset/Encoding/Identity-H/DescendantFonts[<</Type/Font/Subtype/CIDFontType2" +
		"/BaseFont/Subset/DW 600/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>>>]>>"
	japanese = "<</Type/Font/Subtype/Type0/BaseFont/MS-Mincho/Encoding/90ms-RKSJ-H/DescendantFonts[<</Type/Font/Subtype/CIDFontType2" +
		"/BaseFont/MS-Mincho/CIDSystemInfo<</Registry(Adobe)/Ordering(Japan1)/Supplement 2>>" +
		"/FontDescriptor<</Type/FontDescriptor/FontName/MS-Mincho/Flags 6>>>>]>>"
	greek = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding<</Differences[97/mu/fi/fl]>>>>"
)

// arabic returns a page in a font whose codes a to e are alef, lam, meem, the ligature of lam and alef, and that of Allah.
func arabic(codes string) []byte {
	objects := pageObjects("<</Type/Font/Subtype/Type1/BaseFont/Helvetica/ToUnicode 6 0 R>>", show("("+codes+")"))
	objects[6] = extracttest.PDFStream("", "begincmap 1 begincodespacerange <00> <FF> endcodespacerange "+
		"5 beginbfchar <61> <0627> <62> <0644> <63> <0645> <64> <06440627> <65> <FDF2> endbfchar endcmap")
	return extracttest.PDFFromObjects(objects)
}

// show returns content that shows each string operand on a line, in font F1.
func show(operands ...string) string {
	return "BT /F1 12 Tf 14 TL 72 720 Td " + strings.Join(operands, " Tj T* ") + " Tj ET\n"
}

// onePage returns a page that inherits font as F1 and Helvetica as F2. Object 5
// is an appearance stream that says "Robin Example".
func onePage(font, content string, annotations ...string) []byte {
	return extracttest.PDFFromObjects(pageObjects(font, content, annotations...))
}

func pageObjects(font, content string, annotations ...string) map[int]string {
	objects := map[int]string{
		1: "<</Type/Catalog/Pages 2 0 R>>",
		2: fmt.Sprintf("<</Type/Pages/Kids[3 0 R]/Count 1/MediaBox[0 0 612 792]/Resources<</Font<</F1 %s/F2 %s>>>>>>", font, helvetica),
		4: extracttest.PDFStream("", content),
		5: extracttest.PDFStream("/Type/XObject/Subtype/Form/BBox[0 0 200 20]/Resources<</Font<</Helv "+helvetica+">>>>",
			"BT /Helv 12 Tf 2 5 Td (Robin Example) Tj ET"),
	}
	var refs string
	for i, keys := range annotations {
		objects[10+i] = fmt.Sprintf("<</Type/Annot/Rect[72 %d 272 %d]%s>>", 600-30*i, 620-30*i, keys)
		refs += fmt.Sprintf("%d 0 R ", 10+i)
	}
	objects[3] = fmt.Sprintf("<</Type/Page/Parent 2 0 R/Contents 4 0 R/Annots[%s null]>>", refs)
	return objects
}

// undrawnChild has a widget whose value is its parent's, and no appearance.
func undrawnChild() []byte {
	objects := pageObjects(helvetica, show("(Name)"), "/Subtype/Widget/Parent 6 0 R")
	objects[1] = "<</Type/Catalog/Pages 2 0 R/AcroForm<</Fields[6 0 R]/NeedAppearances true/DA(/Helv 12 Tf 0 g)/DR<</Font<</Helv " + helvetica + ">>>>>>>>"
	objects[6] = "<</FT/Tx/T(name)/V(Sam Example)/Kids[10 0 R]>>"
	return extracttest.PDFFromObjects(objects)
}

// twoByte returns text as a string operand of codes that are shift away from it.
func twoByte(text string, shift rune) string {
	var hex string
	for _, r := range text {
		hex += fmt.Sprintf("%04X", r+shift)
	}
	return "<" + hex + ">"
}

const (
	prose     = "The quiet harbour opens at seven in the morning"
	textField = "/Subtype/Widget/FT/Tx/T(name)"
	drawn     = "/AP<</N 5 0 R>>"
)

var textCases = []struct {
	name string
	body []byte
	text string
	code docread.Code
}{
	{"lines end in a line feed", extracttest.PDF("Alex\nSam"), "Alex\nSam", ""},
	{"a character beyond U+FFFF survives", extracttest.PDF("𝔸 Ω 😀"), "𝔸 Ω 😀", ""},
	{"named ligatures are expanded", onePage(greek, show("(ofbxe coor)")), "offixe floor", ""},
	{"mapped ligatures are expanded", extracttest.PDF("oﬃce ﬆop"), "office stop", ""},
	{"a word hyphenated at a line end is rejoined", extracttest.PDF("an inter-\nnational fair"), "an international fair", ""},
	{"a hyphen before a capital stays", extracttest.PDF("the Anglo-\nSaxon age"), "the Anglo-Saxon age", ""},
	{"a word in capitals is rejoined", extracttest.PDF("an INTER-\nNATIONAL fair"), "an INTERNATIONAL fair", ""},
	{"a hyphen that stands for a word stays", extracttest.PDF("the pre-\nand post-war years"), "the pre-\nand post-war years", ""},
	{"a hyphen seen earlier stays", extracttest.PDF("well-known, well-\nknown"), "well-known, well-known", ""},
	{"a hyphen in a link stays", extracttest.PDF("https://example.com/my-\npage"), "https://example.com/my-page", ""},
	{"a hyphen after one letter stays", extracttest.PDF("an e-\nmail"), "an e-mail", ""},
	{"Japanese in a font that is not embedded is read", onePage(japanese, show("<93FA967B8CEA>")), "日本語", ""},
	{"a raised digit stays apart from its word", onePage(helvetica, "BT /F1 12 Tf 72 720 Td (about 950) Tj /F1 7 Tf 5 Ts (2) Tj ET"), "about 950²", ""},
	{"the ligature of lam and alef keeps its order", arabic("cdc"), "\u0645\u0644\u0627\u0645", ""},
	{"so do an alef and a lam of their own", arabic("cba"), "\u0627\u0644\u0645", ""},
	{"and the ligature of a whole word", arabic("e"), "\u0627\u0644\u0644\u0647", ""},
	{"turned text is read", onePage(helvetica, "BT /F1 12 Tf 0 1 -1 0 300 300 Tm (Alex and Sam) Tj ET"), "Alex and Sam", ""},
	{"a scan has no text layer", extracttest.PDF(""), "", docread.CodeNoTextLayer},
	{"spaces alone are no text", extracttest.PDF("   "), "", docread.CodeNoTextLayer},
	{"glyph numbers are not passed off as text", onePage(identity, show(twoByte(prose, -29))), "", docread.CodeTextUnmapped},
	{"codes that read as prose are kept", onePage(identity, show(twoByte(prose+" \x1cnally", 0))), prose + " finally", ""},
	{
		"mapped text is kept beside unmapped",
		onePage(identity, show(twoByte(prose, -29))+"BT /F2 12 Tf 72 600 Td (Heading) Tj ET"), "Heading", docread.CodeTextUnmapped,
	},
	{"a stray symbol is dropped without a code", onePage(identity, show("<0068>")+"BT /F2 12 Tf 72 600 Td ("+prose+") Tj ET"), prose, ""},
	{"a field follows the page", onePage(helvetica, show("(Name)"), textField+"/V(x)"+drawn), "Name\n\nRobin Example", ""},
	{"a field leaves inherited fonts alone", onePage(japanese, show("<93FA967B>"), textField+drawn), "日本\n\nRobin Example", ""},
	{"a field on a page without content is text", onePage(helvetica, "", textField+drawn), "Robin Example", ""},
	{"a field without an appearance gives its value", onePage(helvetica, show("(Name)"), textField+"/V(Sam)"), "Name\n\nSam", ""},
	{"a form that asks for appearances gets them", undrawnChild(), "Name\n\nSam Example", ""},
	{
		"stamps and text boxes are read",
		onePage(helvetica, show("(Name)"), "/Subtype/Stamp"+drawn, "/Subtype/FreeText/Contents(Paid)"), "Name\n\nRobin Example\n\nPaid", "",
	},
	{
		"notes, check boxes, passwords and hidden fields are left out",
		onePage(helvetica, show("(Name)"), "/Subtype/Text/Contents(Why)"+drawn, "/Subtype/Widget/FT/Btn/V/Off", "/Subtype/Widget/AS/On/AP<</N<</On 5 0 R>>>>",
			textField+"/Ff 8192/V(secret)", textField+"/F 2"+drawn, textField+"/V(Sam)"),
		"Name\n\nSam", "",
	},
}

func TestText(t *testing.T) {
	for _, tt := range textCases {
		t.Run(tt.name, func(t *testing.T) {
			pages, err := readPages(t, tt.body)
			if err != nil || len(pages) != 1 {
				t.Fatalf("got %d pages, %v", len(pages), err)
			}
			if got := pages[0]; got.Text != tt.text || got.Code != tt.code || got.Truncated {
				t.Errorf("got %q, %q, want %q, %q", got.Text, got.Code, tt.text, tt.code)
			}
		})
	}
}

func TestStructure(t *testing.T) {
	at := func(size, x, y int, text string) string {
		return fmt.Sprintf("BT /F1 %d Tf %d %d Td (%s) Tj ET\n", size, x, y, text)
	}
	content := at(20, 72, 720, "Harbour report") + at(10, 72, 690, prose+" and closes when the last") + at(10, 72, 678, "boat is in.")
	for i, row := range [][3]string{{"Name", "Boat", "Fee"}, {"Alex", "Gull", "10"}, {"Sam", "Tern", "20"}, {"Robin", "Skua", "30"}} {
		for column, cell := range row {
			content += at(10, 72+120*column, 640-14*i, cell)
		}
	}
	content += at(10, 72, 400, "Tide") + at(10, 100, 400, "Time") + at(10, 72, 386, "High") + at(10, 100, 386, "Noon") +
		"0.5 w 70 410 m 130 410 l S 70 396 m 130 396 l S 70 382 m 130 382 l S 70 382 m 70 410 l S 97 382 m 97 410 l S 130 382 m 130 410 l S"
	body := onePage(helvetica, content, "/Subtype/Link/Rect[70 675 93 687]/A<</S/URI/URI(https://example.com/)>>")
	got, err := docread.New(shared).Extract(t.Context(), bytes.NewReader(body), docread.Request{Style: docread.StyleMarkdown})
	for _, want := range []string{"# Harbour report\n", "the last [boat](https://example.com/) is in.\n", "| Sam | Tern | 20 |\n", "| High | Noon |"} {
		if err != nil || !strings.Contains(got.Text, want) {
			t.Errorf("got %q, %v, which lacks %q", got.Text, err, want)
		}
	}
}

func TestMissingPageCostsOnlyItself(t *testing.T) {
	objects := pageObjects(helvetica, show("(Alex)"))
	objects[2] = strings.Replace(objects[2], "/Kids[3 0 R]/Count 1", "/Kids[9 0 R 3 0 R]/Count 2", 1)
	pages, err := readPages(t, extracttest.PDFFromObjects(objects))
	if err != nil || len(pages) != 2 || pages[0].Code != docread.CodeMalformed || pages[1].Text != "Alex" {
		t.Errorf("got %+v, %v", pages, err)
	}
}

func TestFalsePageCountEndsAsMalformed(t *testing.T) {
	objects := pageObjects(helvetica, show("(Alex)"))
	objects[2] = strings.Replace(objects[2], "/Count 1", "/Count 500000", 1)
	pages, err := readPages(t, extracttest.PDFFromObjects(objects))
	if !errors.Is(err, docread.CodeMalformed) || len(pages) == 0 || len(pages) > 1000 || pages[0].Text != "Alex" {
		t.Errorf("got %d pages, %v", len(pages), err)
	}
}
