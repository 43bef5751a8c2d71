package docread_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"math"
	"strings"
	"testing"
	"testing/synctest"

	_ "golang.org/x/image/tiff"

	"github.com/docread/docread"
	"github.com/docread/docread/extracttest"
	"github.com/docread/docread/pdf"
	"github.com/docread/docread/pdf/ledongthuc"
)

type fakeOCR func(ctx context.Context, picture image.Image) ([]docread.Word, error)

func (fakeOCR) Version() string { return "fake/1 eng" }

func (f fakeOCR) Recognize(ctx context.Context, picture image.Image) ([]docread.Word, error) {
	return f(ctx, picture)
}

// sizeOCR reads a picture as its size, unless it starts with white.
var sizeOCR = fakeOCR(func(_ context.Context, picture image.Image) ([]docread.Word, error) {
	if picture.(*image.Gray).Pix[0] == 0xFF {
		return nil, nil
	}
	return []docread.Word{{Text: fmt.Sprintf("%dx%d", picture.Bounds().Dx(), picture.Bounds().Dy()), Box: image.Rect(0, 0, 60, 20)}}, nil
})

func saying(words ...docread.Word) fakeOCR {
	return func(context.Context, image.Image) ([]docread.Word, error) { return words, nil }
}

func pngOf(width, height int, grey byte) []byte {
	var out bytes.Buffer
	_ = png.Encode(&out, &image.Gray{Pix: bytes.Repeat([]byte{grey}, width*height), Stride: width, Rect: image.Rect(0, 0, width, height)})
	return out.Bytes()
}

func blackJPEG() []byte {
	var out bytes.Buffer
	_ = jpeg.Encode(&out, image.NewGray(image.Rect(0, 0, 8, 4)), nil)
	return out.Bytes()
}

// tiffOf returns black pages of one row, with the given widths.
func tiffOf(widths ...uint32) []byte {
	const pixels = 16
	file := append([]byte("II*\x00\x18\x00\x00\x00"), make([]byte, pixels)...)
	for i, width := range widths {
		entries := [][2]uint32{{256, width}, {257, 1}, {258, 8}, {262, 1}, {273, 8}, {279, min(width, pixels)}}
		file = append(file, byte(len(entries)), 0)
		for _, e := range entries {
			file, _ = binary.Append(file, binary.LittleEndian, [3]uint32{e[0] | 4<<16, 1, e[1]})
		}
		next := uint32(len(file) + 4)
		if i == len(widths)-1 {
			next = 0
		}
		file = binary.LittleEndian.AppendUint32(file, next)
	}
	return file
}

// scanOf returns a PDF with a page for each content. I is a black JPEG, W a white picture and F a font.
func scanOf(contents ...string) []byte {
	const grey = "/Subtype/Image/Width 8/Height 4/ColorSpace/DeviceGray/BitsPerComponent 8"
	objects := map[int]string{
		1: "<</Type/Catalog/Pages 2 0 R>>",
		3: extracttest.PDFStream(grey+"/Filter/DCTDecode", string(blackJPEG())), 4: extracttest.PDFStream(grey, strings.Repeat("\xff", 32)),
	}
	var kids string
	for i, content := range contents {
		kids += fmt.Sprint(10+2*i, " 0 R ")
		objects[10+2*i] = fmt.Sprintf("<</Type/Page/Parent 2 0 R/Contents %d 0 R>>", 11+2*i)
		objects[11+2*i] = extracttest.PDFStream("", content)
	}
	objects[2] = fmt.Sprintf("<</Type/Pages/Kids[%s]/Count %d/MediaBox[0 0 200 100]/Resources<</XObject<</I 3 0 R/W 4 0 R>>"+
		"/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>", kids, len(contents))
	return extracttest.PDFFromObjects(objects)
}

const (
	scanned    = "200 0 0 100 0 0 cm/I Do"
	emptyScan  = "200 0 0 100 0 0 cm/W Do"
	typed      = "BT/F 10 Tf 9 50 Td(typed)Tj ET"
	outlines   = "0 0 m 9 9 l S"
	recognised = "the text was recognised by OCR"
)

func TestOCR(t *testing.T) {
	pictures := docread.Request{Pictures: true}
	zipped := extracttest.Zip(extracttest.Part{Name: "a.png", Body: string(pngOf(3, 2, 0))})
	mailed := extracttest.EML(extracttest.Mail{Text: "Hello", Attachments: []extracttest.Part{{Name: "a.png", Body: string(pngOf(3, 2, 0))}}})
	for _, c := range []struct {
		name       string
		body       []byte
		req        docread.Request
		form       docread.Form
		text, note string
		code       docread.Code
	}{
		{"a scan is recognised", scanOf(scanned), docread.Request{}, docread.FormText, "8x4", "page 1 recognised by OCR", ""},
		{"a page with text never is", scanOf(typed+" "+scanned, scanned), docread.Request{}, docread.FormText, "typed\n\n8x4", "page 2 recognised by OCR", ""},
		{"earlier pages are passed over", scanOf(scanned, scanned), docread.Request{Section: 2}, docread.FormText, "8x4", "page 2 recognised by OCR", ""},
		{"a scan without words keeps its code", scanOf(emptyScan), docread.Request{}, docread.FormOpaque, "", "OCR found no words on page 1", docread.CodeNoTextLayer},
		{"a blank page needs no drawing", scanOf(typed, ""), docread.Request{}, docread.FormText, "typed", "OCR found no words on page 2", ""},
		{"a drawing needs PDFium", scanOf(outlines), docread.Request{}, docread.FormOpaque, "", "page 1: drawing the page takes PDFium", docread.CodeNoTextLayer},
		{"a picture is left alone unasked", pngOf(3, 2, 0), docread.Request{}, docread.FormImage, "", "", ""},
		{"a picture with words is text", pngOf(3, 2, 0), pictures, docread.FormText, "3x2", recognised, ""},
		{"a picture without words stays one", pngOf(3, 2, 0xFF), pictures, docread.FormImage, "", "OCR found no words", ""},
		{"a damaged picture has a code", pngOf(3, 2, 0)[:50], pictures, docread.FormOpaque, "", "damaged", docread.CodeMalformed},
		{"every page of a TIFF is read", tiffOf(2, 3), pictures, docread.FormText, "2x1\n\n3x1", "pages 1 to 2 recognised", ""},
		{"a TIFF starts at a section", tiffOf(2, 3), docread.Request{Pictures: true, Section: 2}, docread.FormText, "3x1", "page 2 recognised", ""},
		{"a damaged page costs only itself", tiffOf(99, 3), pictures, docread.FormText, "3x1", "page 1", docread.CodeMalformed},
		{"a member is not opened unasked", zipped, pictures, docread.FormText, "", "not opened: a.png", ""},
		{"an attachment is read", mailed, docread.Request{Pictures: true, Attachments: true}, docread.FormText, "3x2", recognised, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			got, _ := docread.New(pdf.New(nil)).WithOCR(sizeOCR).Extract(t.Context(), bytes.NewReader(c.body), c.req)
			sameText := got.Text == c.text || len(got.Attachments) > 0 && strings.HasSuffix(got.Text, c.text)
			if got.Form != c.form || !sameText || got.Code != c.code || !strings.Contains(got.Note, c.note) || c.note == "" && got.Note != "" {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func TestOCRIsNamedInVersions(t *testing.T) {
	plain := docread.New(pdf.New(nil))
	with := plain.WithOCR(sizeOCR)
	for _, body := range [][]byte{scanOf(typed), pngOf(1, 1, 0), tiffOf(1)} {
		got := with.Read(t.Context(), "", "", body, 100)
		version, _ := with.Version(got.MediaType)
		before, _ := plain.Version(got.MediaType)
		again, _ := with.WithOCR(nil).Version(got.MediaType)
		if version != got.Extractor || !strings.HasSuffix(version, "+fake/1 eng") || strings.Contains(before, "fake") || again != before {
			t.Errorf("%s: got %q, %q, %q and %q", got.MediaType, got.Extractor, version, before, again)
		}
	}
}

func TestOCRSaysThatAnExtractorGivesNoPictures(t *testing.T) {
	got := docread.New(ledongthuc.New()).WithOCR(sizeOCR).Read(t.Context(), "", "", extracttest.PDF(""), 100)
	if got.Code != docread.CodeNoTextLayer || !strings.Contains(got.Note, "gives no pictures") {
		t.Errorf("got %+v", got)
	}
}

func TestOCRIsSupervised(t *testing.T) {
	failing := func(err error) fakeOCR {
		return func(context.Context, image.Image) ([]docread.Word, error) { return nil, err }
	}
	synctest.Test(t, func(t *testing.T) {
		release := make(chan struct{})
		defer close(release)
		for _, c := range []struct {
			name   string
			engine fakeOCR
			code   docread.Code
			note   string
		}{
			{"a panic", func(context.Context, image.Image) ([]docread.Word, error) { panic("secret") }, docread.CodeMalformed, "the reader failed"},
			{"a hang", func(context.Context, image.Image) ([]docread.Word, error) { <-release; return nil, nil }, docread.CodeTimeout, "time limit"},
			{"an error", failing(errors.New("secret")), docread.CodeMalformed, "the OCR engine failed"},
			{"a code", failing(fmt.Errorf("secret: %w", docread.CodeResourceExceeded)), docread.CodeResourceExceeded, "too complex"},
		} {
			for _, body := range [][]byte{scanOf(scanned), pngOf(1, 1, 0), tiffOf(1)} {
				got, _ := docread.New(pdf.New(nil)).WithOCR(c.engine).Extract(t.Context(), bytes.NewReader(body), docread.Request{Pictures: true})
				if got.Code != c.code || !strings.Contains(got.Note, c.note) || strings.Contains(got.Note, "secret") {
					t.Errorf("%s: got %+v", c.name, got)
				}
			}
		}
	})
}

func TestPixelsAreHeldBeforeDecoding(t *testing.T) {
	reader := docread.New(nil).WithOCR(sizeOCR).WithLimits(docread.Limits{MaxMemoryBytes: 1 << 19})
	// The file ends after its header, so only a refusal beforehand gives this code.
	got, _ := reader.Extract(t.Context(), bytes.NewReader(pngOf(1000, 1000, 0)[:60]), docread.Request{Pictures: true})
	if got.Code != docread.CodeResourceExceeded {
		t.Errorf("got %+v", got)
	}
}

// set returns the words of a line whose letters are half as wide as they are high.
func set(text string, x, y, height int) (words []docread.Word) {
	for word := range strings.FieldsSeq(text) {
		right := x + len([]rune(word))*height/2
		words = append(words, docread.Word{Text: word, Box: image.Rect(x, y, right, y+height)})
		x = right + height/3
	}
	return words
}

func TestRecognisedWordsAreLaidOut(t *testing.T) {
	page := set("Harbour report", 100, 100, 60)
	page = append(page, set("The quiet harbour opens at seven in the morning for inter-", 100, 220, 30)...)
	page = append(page, set("national boats.", 100, 258, 31)...)
	for i, row := range [][3]string{{"Name", "Boat", "Fee"}, {"Alex", "Gull", "10"}, {"Sam", "Tern", "20"}, {"Robin", "Skua", "30"}} {
		for column, cell := range row {
			page = append(page, set(cell, 100+300*column, 380+45*i, 30)...)
		}
	}
	wild := image.Rectangle{Min: image.Pt(math.MinInt, math.MaxInt), Max: image.Pt(math.MaxInt, math.MinInt)}
	for name, c := range map[string]struct {
		words []docread.Word
		want  []string
	}{
		"a page": {page, []string{"# Harbour report\n", "for international boats.\n", "| Sam | Tern | 20 |\n"}},
		"boxes that fit the letters": {
			[]docread.Word{{Text: "Type", Box: image.Rect(0, 0, 60, 30)}, {Text: "on", Box: image.Rect(70, 8, 100, 23)}, {Text: "it", Box: image.Rect(110, 0, 130, 23)}},
			[]string{"Type on it"},
		},
		"wild boxes and bytes": {[]docread.Word{{Text: "one"}, {Text: "t\x00w\xffo", Box: wild}, {Text: " \n"}, {Text: "*3*\nfour"}}, []string{`one two \*3\* four`}},
		"right to left":        {append(set("שלום", 200, 0, 30), set("עולם", 130, 0, 30)...), []string{"שלום עולם"}},
	} {
		req := docread.Request{Pictures: true, Style: docread.StyleMarkdown}
		got, err := docread.New(nil).WithOCR(saying(c.words...)).Extract(t.Context(), bytes.NewReader(pngOf(1, 1, 0)), req)
		for _, want := range c.want {
			if err != nil || !strings.Contains(got.Text, want) {
				t.Errorf("%s: got %q, %v, which lacks %q", name, got.Text, err, want)
			}
		}
	}
}
