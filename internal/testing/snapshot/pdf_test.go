package snapshot

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/docread/docread"
	"github.com/docread/docread/extracttest"
	"github.com/docread/docread/pdf"
	"github.com/docread/docread/pdf/ledongthuc"
	"github.com/docread/docread/pdf/pdfium"
)

// pdfiumCache is the folder, within the user's cache, in which PDFium's own tests keep it compiled.
const pdfiumCache = "docread-test"

func withPDFium(t *testing.T) *pdfium.Extractor {
	var config pdfium.Config
	if dir, err := os.UserCacheDir(); err == nil {
		config.CacheDir = filepath.Join(dir, pdfiumCache)
	}
	engine := pdfium.New(config)
	t.Cleanup(func() { _ = engine.Close() })
	return engine
}

// A betterEngine is a fallback that finds more text, by reading another file.
type betterEngine struct {
	*pdf.Extractor
	file []byte
}

func (e betterEngine) ExtractPages(ctx context.Context, _ []byte, req docread.PDFRequest, yield func(docread.PDFPage) bool) error {
	return e.Extractor.ExtractPages(ctx, e.file, req, yield)
}

// An injectedEngine is a caller's own, with neither pages nor a version.
type injectedEngine struct{}

func (injectedEngine) ExtractText(context.Context, []byte, int) (string, error) {
	return "Alex casts off.\r\n\r\n# Sam *steers*.\fRobin ties up.", nil
}

func pdfFixtures() []fixture {
	report := pdfReport()
	three := extracttest.PDF("Alex casts off.", "Sam steers to 港.", "Robin ties up.")
	unmapped := pdfOf("", pdfLines(72, 700, "Mapped words")+"BT/Unmapped 12 Tf 72 650 Td<00010002000300040005000600070008>Tj ET")
	return []fixture{
		{name: "pdf-go", file: report},
		{name: "pdf-pdfium", file: report, engine: func(t *testing.T) docread.PDFTextExtractor { return withPDFium(t) }},
		{name: "pdf-ledongthuc", file: report, engine: func(*testing.T) docread.PDFTextExtractor { return ledongthuc.New() }},
		{name: "pdf-unmapped", file: unmapped},
		{name: "pdf-unmapped-with-fallback", file: unmapped, engine: func(t *testing.T) docread.PDFTextExtractor { return pdf.New(withPDFium(t)) }},
		{name: "pdf-mended-by-fallback", file: unmapped, engine: func(*testing.T) docread.PDFTextExtractor {
			return pdf.New(betterEngine{pdf.New(nil), extracttest.PDF("Mapped words\nand those that the fallback found")})
		}},
		{name: "pdf-injected", file: three, engine: func(*testing.T) docread.PDFTextExtractor { return injectedEngine{} }},
		{name: "pdf-without-engine", file: three, engine: func(*testing.T) docread.PDFTextExtractor { return nil }},
		{name: "pdf-from-page-2", file: three, request: docread.Request{Section: 2}},
		{name: "pdf-cut-by-limit", file: three, request: docread.Request{Limit: 24}},
		{name: "pdf-continued", file: three, request: docread.Request{Offset: 24}},
		{name: "pdf-scan", file: extracttest.PDF("", "")},
		{name: "pdf-empty-password", file: extracttest.PDFWithPassword("", "Sam sails at six.")},
		{name: "pdf-encrypted", file: extracttest.PDFWithPassword("robin", "OMITTED")},
		{name: "pdf-lost-trailer", file: three[:strings.LastIndex(string(three), "\nxref")]},
		{name: "pdf-damaged", file: []byte("%PDF-1.7\nNo page is left.\n")},
	}
}

// pdfLines draws lines downwards from a point.
func pdfLines(x, y int, lines ...string) string {
	var content strings.Builder
	for i, line := range lines {
		fmt.Fprintf(&content, "BT/Text 12 Tf %d %d Td(%s)Tj ET\n", x, y-14*i, line)
	}
	return content.String()
}

// pdfAcross draws rows from left to right, with their cells a step apart.
func pdfAcross(y, step int, rows ...[]string) string {
	var content strings.Builder
	for i, row := range rows {
		for j, cell := range row {
			content.WriteString(pdfLines(72+step*j, y-14*i, cell))
		}
	}
	return content.String()
}

// pdfOf builds a page for each content. The last page has the annotations.
func pdfOf(annotations string, contents ...string) []byte {
	objects := map[int]string{
		1: "<</Type/Catalog/Pages 2 0 R>>",
		3: "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding<</BaseEncoding/WinAnsiEncoding/Differences[1/fi]>>>>",
		4: "<</Type/Font/Subtype/Type0/BaseFont/Unknown/Encoding/Identity-H/DescendantFonts[<</Type/Font/Subtype/CIDFontType2/BaseFont/Unknown>>]>>",
	}
	var kids strings.Builder
	for i, content := range contents {
		number, keys := 5+2*i, ""
		if i == len(contents)-1 {
			keys = "/Annots[" + annotations + "]"
		}
		objects[number] = fmt.Sprintf("<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</Text 3 0 R/Unmapped 4 0 R>>>>/Contents %d 0 R%s>>", number+1, keys)
		objects[number+1] = extracttest.PDFStream("", content)
		fmt.Fprintf(&kids, "%d 0 R ", number)
	}
	objects[2] = fmt.Sprintf("<</Type/Pages/Count %d/Kids[%s]>>", len(contents), &kids)
	return extracttest.PDFFromObjects(objects)
}

func pdfReport() []byte {
	columns := pdfLines(72, 740, "Harbour report") + pdfAcross(700, 240,
		[]string{"The ferry leaves the north pier at seven", "On the way back it calls at the island if"},
		[]string{"and crosses the sound in about an hour", "anyone has asked for that by noon, and"},
		[]string{"when the weather is fair. Alex keeps the", "then waits there for ten minutes. Robin"},
		[]string{"log, and Sam looks after all of the pas-", "sells the tickets on board and counts the"},
		[]string{"sengers and their bicycles on the lower", "cars as they drive down the ramp, so that"},
		[]string{"deck until the ramp has been let down.", "nobody is left behind on the other side."},
	)
	table := pdfAcross(700, 140, []string{"Ticket", "Single", "Return"}, []string{"Adult", "4.50", "8.00"}, []string{"Car", "19.00", "35.00"}) +
		pdfLines(72, 600, `# A well-known fare is \001xed, *not bold*, and a well-`, `known caf\351 opens at six.`) +
		pdfLines(72, 900, "OMITTED outside the page") + "BT/Text 12 Tf 0 1 -1 0 560 300 Tm(Turned in the margin)Tj ET\n" +
		"3 Tr\n" + pdfLines(72, 500, "An invisible layer")
	const blank = "0 0 m 9 9 l S"
	const annotations = "<</Subtype/Widget/FT/Tx/T(name)/V(Robin)/Rect[140 695 240 715]>>" +
		"<</Subtype/Widget/FT/Tx/T(pin)/Ff 8192/V(OMITTED password)/Rect[140 675 240 692]>>" +
		"<</Subtype/Text/Contents(OMITTED comment)/Rect[300 695 320 715]>>"
	return pdfOf(annotations, columns, table, blank, pdfLines(72, 700, "Passenger:")+pdfLines(72, 680, "Code:"))
}
