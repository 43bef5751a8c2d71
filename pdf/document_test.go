package pdf_test

import (
	"bytes"
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/docread/docread"
	"github.com/docread/docread/extracttest"
	"github.com/docread/docread/pdf"
)

func result(t *testing.T, body []byte, req docread.Request) docread.Result {
	got, _ := docread.New(pdf.New(nil)).Extract(t.Context(), bytes.NewReader(body), req)
	return got
}

func catalog(keys string) string { return "<</Type/Catalog/Pages 2 0 R" + keys + ">>" }

const xmp = `<?xpacket begin=""?><x:xmpmeta><rdf:RDF><rdf:Description xmp:CreateDate="2020-02-03T04:05:06Z">
	<dc:title><rdf:Alt><rdf:li>Plan</rdf:li><rdf:li>Entwurf</rdf:li></rdf:Alt></dc:title>
	<dc:creator><rdf:Seq><rdf:li>Alex</rdf:li><rdf:li>Sam</rdf:li></rdf:Seq></dc:creator>
	<dc:language><rdf:Bag><rdf:li>en</rdf:li></rdf:Bag></dc:language></rdf:Description></rdf:RDF></x:xmpmeta>`

func TestMetadata(t *testing.T) {
	for _, c := range []struct{ name, info, packet, want string }{
		{"from the dictionary", `/Title<FEFF0416>/Author(Robin)/Subject(Caf\351)/CreationDate(D:20210304050607+01'30')`, "", "Ж|Robin|Café||2021-03-04T05:06:07+01:30"},
		{"from XMP", "", xmp, "Plan|Alex; Sam||en|2020-02-03T04:05:06Z"},
		{"XMP fills the gaps", "/Title(Memo)/Author( )/CreationDate(D:202103)", xmp, "Memo|Alex; Sam||en|2021-03-01T00:00:00Z"},
		{"a zone of Z with minutes", "/CreationDate(D:20210304050607Z00'00')", "", "||||2021-03-04T05:06:07Z"},
		{"damage reads as missing", "/Title 7/CreationDate(D:20211399)", "<a><b>", "||||0001-01-01T00:00:00Z"},
	} {
		t.Run(c.name, func(t *testing.T) {
			for _, content := range []string{at(72, 700, "some words"), ""} {
				body := file(content, objects{1: catalog("/Metadata 8 0 R"), 8: stream("", c.packet), 9: "<<" + c.info + ">>"})
				m := result(t, replace(t, body, "/Root", "/Info 9 0 R/Root"), docread.Request{Limit: 4}).Metadata
				if got := strings.Join([]string{m.Title, m.Author, m.Subject, m.Language, m.Created.Format(time.RFC3339)}, "|"); got != c.want || m.Sections != 1 {
					t.Errorf("got %q and %d pages, want %q", got, m.Sections, c.want)
				}
			}
		})
	}
}

// withFiles has a.txt in a name tree that holds itself and in an annotation, and b.txt in an annotation.
func withFiles(content, b string) []byte {
	return file(content, objects{
		1:  catalog("/Names<</EmbeddedFiles 10 0 R>>"),
		3:  page("/Annots[<</Subtype/FileAttachment/FS 11 0 R>><</Subtype/FileAttachment/FS<</F(C:\\\\b.txt)/EF<</F 13 0 R>>>>>>]"),
		10: "<</Kids[10 0 R<</Names[(a) 11 0 R]>>]>>",
		11: "<</UF(a.txt)/EF<</F 12 0 R/UF 12 0 R>>>>",
		12: stream("/Filter/FlateDecode", deflate("for Alex")),
		13: b,
	})
}

func TestAttachments(t *testing.T) {
	open, plain := docread.Request{Attachments: true}, stream("", "for Sam")
	for _, c := range []struct {
		name string
		body []byte
		req  docread.Request
		want string // the code, then each attachment's path, code and text
	}{
		{"listed unasked", withFiles(at(72, 700, "page"), plain), docread.Request{}, "|a.txt::|b.txt::"},
		{"each read once", withFiles(at(72, 700, "page"), plain), open, "|a.txt::for Alex|b.txt::for Sam"},
		{"listed for a scan", withFiles("", plain), docread.Request{}, "no_text_layer|a.txt::|b.txt::"},
		{"read for a scan", withFiles("", plain), open, "no_text_layer|a.txt::for Alex|b.txt::for Sam"},
		{"damage is reported", withFiles(at(72, 700, "page"), stream("/Filter/FlateDecode", "\xFF\xFF")), open, "malformed|a.txt::for Alex|b.txt:malformed:"},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := result(t, c.body, c.req)
			got := string(r.Code)
			for _, a := range r.Attachments {
				text := r.Text[a.Start:a.End]
				got += fmt.Sprintf("|%s:%s:%s", a.Path, a.Code, strings.TrimSpace(text[max(strings.Index(text, "for "), 0):]))
			}
			if got != c.want {
				t.Errorf("got %q, want %q (%s)", got, c.want, r.Note)
			}
		})
	}
}

func TestAttachmentsCountOnceAsUnpacked(t *testing.T) {
	text := strings.Repeat("for Sam\n", 1<<16)
	for _, b := range []string{stream("", text), stream("/Filter/FlateDecode", deflate(text))} {
		for limit, want := range map[int]docread.Code{len(text) * 3 / 2: "", len(text) / 2: docread.CodeArchiveSizeExceeded} {
			reader := docread.New(pdf.New(nil)).WithLimits(docread.Limits{MaxUncompressedBytes: int64(limit)})
			got, _ := reader.Extract(t.Context(), bytes.NewReader(withFiles(at(72, 700, "page"), b)), docread.Request{Attachments: true})
			if got.Code != want {
				t.Errorf("under %d got %q, want %q", limit, got.Code, want)
			}
		}
	}
}

// A shouter wraps the engine as a user might.
type shouter struct {
	*pdf.Extractor
	size int
}

func (s *shouter) ExtractPages(ctx context.Context, body []byte, req docread.PDFRequest, yield func(docread.PDFPage) bool) error {
	s.size = len(body)
	return s.Extractor.ExtractPages(ctx, body, req, func(page docread.PDFPage) bool {
		page.Text = strings.ToUpper(page.Text)
		return yield(page)
	})
}

func TestAWrapperGetsTheBodyAndKeepsAttachments(t *testing.T) {
	body, wrapper := withFiles(at(72, 700, "page"), stream("", strings.Repeat(" ", largeFile))), &shouter{Extractor: pdf.New(nil)}
	got, err := docread.New(wrapper).Extract(t.Context(), bytes.NewReader(body), docread.Request{})
	if err != nil || got.Text != "PAGE" || wrapper.size != len(body) || len(got.Attachments) != 2 {
		t.Errorf("got %+v, %v, with a body of %d bytes", got, err, wrapper.size)
	}
}

func xfaForm(keys, fields, data string) objects {
	return objects{
		1:  catalog(keys + "/AcroForm<</Fields[" + fields + "]/XFA[(template)8 0 R(datasets)9 0 R]>>"),
		9:  stream("", "<xfa:datasets><xfa:data><form>"+data+"</form></xfa:data></xfa:datasets>"),
		10: "<</FT/Tx/V(Sam)>>", 11: "<</FT/Tx>>",
	}
}

var documentCases = []pageCase{
	{"a dynamic form gives its values", at(72, 700, "wait"), xfaForm("/NeedsRendering true", "10 0 R", "<Name>Robin &amp; Sam</Name><Empty/><g><Age> 7 </Age></g>"), "wait\n\nName: Robin & Sam\nAge: 7"},
	{"rich text is one value, and a picture none", "", xfaForm("", "", `<Why><body xfa:spec="2"><p>a <b>b</b></p></body></Why><Photo xfa:contentType="image/png">AAAA</Photo>`), "Why: a b"},
	{"a static form whose fields are filled needs none", at(72, 700, "form"), xfaForm("", "10 0 R", "<Name>Sam</Name>"), "form"},
	{"one whose fields are empty does", at(72, 700, "form"), xfaForm("", "11 0 R", "<Name>Sam</Name>"), "form\n\nName: Sam"},
	{"a cover is encrypted", at(72, 700, "cover"), objects{1: catalog("/AF[<</AFRelationship/EncryptedPayload/EF<</F 9 0 R>>>>]"), 9: stream("", "x")}, "encrypted"},
	{"metadata leaves the text alone", at(72, 700, "page"), objects{1: catalog("/Metadata 9 0 R"), 9: stream("", xmp)}, "page"},

	{"usage switches a layer on", layered, layers("/OFF[10 0 R]/AS[<</Event/View/Category[/View]/OCGs[10 0 R]>>]", "ON", "/OCGs 10 0 R"), "layer"},
	{"but not for printing", layered, layers("/OFF[10 0 R]/AS[<</Event/Print/Category[/View]/OCGs[10 0 R]>>]", "ON", "/OCGs 10 0 R"), "[no_text_layer]"},
	{"usage switches a layer off", layered, layers("", "OFF", "/OCGs 10 0 R"), "[no_text_layer]"},
	{"a policy hides though no layer is off", layered, layers("", "ON", "/OCGs[10 0 R]/P/AllOff"), "[no_text_layer]"},
	{"an expression hides", layered, layers("/OFF[11 0 R]", "ON", "/VE[/And 10 0 R 11 0 R]"), "[no_text_layer]"},
	{"an expression shows, and overrides the policy", layered, layers("/OFF[11 0 R]", "ON", "/OCGs 11 0 R/VE[/Or 11 0 R[/Not 11 0 R]]"), "layer"},

	{"a constant may follow an inline picture", "BI/W 1/H 1 ID x\nEI /P<</A true>>BDC " + at(72, 700, "after"), nil, "after"},
	{"a TrueType font that is not embedded has the usual glyph order", inG("<0024002C00300037>Tj"), compositeFont("/Identity-H", "/Subtype/CIDFontType2/W[36[740]44[280]48[900]55[420]]"), "AIMT"},
	{"unless its widths say otherwise", inG("<0024002C00300037>Tj"), compositeFont("/Identity-H", "/Subtype/CIDFontType2/W[36[740]44[880]48[300]55[420]]"), "[text_unmapped]"},
	{"widths choose the standard encoding", inG(`(\361)Tj`), objects{6: "<</Subtype/TrueType/BaseFont/ArialMT/FirstChar 241/Widths[889]>>"}, "æ"},
	{"or that of Windows", inG(`(\361)Tj`), objects{6: "<</Subtype/TrueType/BaseFont/ArialMT/FirstChar 241/Widths[556]/FontDescriptor<</Flags 32>>>>"}, "ñ"},
	{"an alphabet that is called vertical is set in lines", inG("<0001>Tj 5.5 0 Td<0002>Tj 5.5 0 Td<0003>Tj 2 0 Td<0004>Tj"),
		withToUnicode("/Subtype/Type0/Encoding/Identity-V/DescendantFonts[<</DW 200/W[2[900]]>>]", "beginbfrange<0001><001A><0061>endbfrange"), "abcd"},
}

var layered = "/OC/P BDC " + at(72, 700, "layer") + "EMC"

// layers has the groups 10, with the given state for viewing, and 11.
func layers(config, viewState, membership string) objects {
	return objects{
		1: catalog("/OCProperties<</OCGs[10 0 R 11 0 R]/D<<" + config + ">>>>"), 8: "<</Type/OCMD" + membership + ">>",
		10: "<</Type/OCG/Usage<</View<</ViewState/" + viewState + ">>>>>>", 11: "<</Type/OCG>>",
	}
}

func TestDocument(t *testing.T) { runPageCases(t, documentCases) }

func TestXFAIsNamedInTheNote(t *testing.T) {
	if got := result(t, file(at(72, 700, "wait"), xfaForm("", "", "")), docread.Request{}); !strings.Contains(got.Note, "XFA") || got.Code != "" {
		t.Errorf("got %+v", got)
	}
}

func TestAFileCutShortIsMalformed(t *testing.T) {
	whole := file(at(72, 700, "page"), objects{2: "null", 3: page(resources)})
	update := string(extracttest.PDF("page")) + "4 0 obj\n<</Length 9"
	for name, body := range map[string][]byte{"without its page tree": whole[:bytes.Index(whole, []byte("xref"))], "within an update": []byte(update)} {
		if got := read(body); got != "page|malformed" {
			t.Errorf("%s: got %q", name, got)
		}
	}
}
