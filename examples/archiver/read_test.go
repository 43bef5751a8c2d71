package main

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/docread/docread"
	"github.com/docread/docread/extracttest"
)

// scannedPages are what a standInOCR finds. The shade of a page's picture is its number.
var scannedPages = []string{"Letter to Alex", "about the walrus", "and the narwhal"}

func scanOfThreePages() string {
	objects := map[int]string{1: "<</Type/Catalog/Pages 2 0 R>>", 2: "<</Type/Pages/Kids[11 0 R 12 0 R 13 0 R]/Count 3/MediaBox[0 0 200 100]>>"}
	objects[3] = extracttest.PDFStream("", "200 0 0 100 0 0 cm/I Do")
	for page := 1; page <= len(scannedPages); page++ {
		objects[10+page] = fmt.Sprintf("<</Type/Page/Parent 2 0 R/Contents 3 0 R/Resources<</XObject<</I %d 0 R>>>>>>", 20+page)
		objects[20+page] = extracttest.PDFStream("/Subtype/Image/Width 8/Height 4/ColorSpace/DeviceGray/BitsPerComponent 8", strings.Repeat(string(rune(page)), 8*4))
	}
	return string(extracttest.PDFFromObjects(objects))
}

type standInOCR struct {
	timeEndsAt int // the page, if any
	longPage   int // has more text than skimBytes
	calls      atomic.Int32
}

func (*standInOCR) Version() string { return "stand-in/1" }

func (o *standInOCR) Recognize(_ context.Context, picture image.Image) (words []docread.Word, _ error) {
	o.calls.Add(1)
	page := int(color.GrayModel.Convert(picture.At(0, 0)).(color.Gray).Y)
	if page == o.timeEndsAt {
		return nil, context.DeadlineExceeded
	}
	for i, text := range strings.Fields(scannedPages[page-1]) {
		words = append(words, docread.Word{Text: text, Box: image.Rect(55*i, 10, 55*i+50, 30)})
	}
	for line := 1; page == o.longPage && line*100 < 2*skimBytes; line++ {
		words = append(words, docread.Word{Text: strings.Repeat("x", 100), Box: image.Rect(0, 10+30*line, 900, 30+30*line)})
	}
	return words, nil
}

func (s *site) withOCR(engine docread.OCR) {
	s.loadOCR = func(string, string) (docread.OCR, error) { return engine, nil }
}

func TestOCRFilesAScan(t *testing.T) {
	t.Parallel()
	scan := scanOfThreePages()
	for _, test := range []struct {
		name                string
		timeEndsAt          int
		calls               int32
		key, record, search string
	}{
		{"every page is indexed", 0, 3, letterKey, "recognised by OCR", "narwhal"},
		{"one that is too long is filed with the pages read, at the first try", 3, 3, letterKey, "time", "walrus"},
		{"without its first page it is tried again, then waits", 1, timeoutTries, "pending/scan.pdf", "unreadable: timeout", "scan"},
	} {
		t.Run(test.name, func(t *testing.T) {
			s, engine := newSite(t, false), &standInOCR{timeEndsAt: test.timeEndsAt}
			s.withOCR(engine)
			s.put(contents{"inbox/scan.pdf": scan})
			s.run("run", "-ocr", "eng")
			s.holds(contents{test.key: scan})
			s.shows(s.run("list", "1"), test.record)
			s.shows(s.run("search", test.search), test.key)
			if got := engine.calls.Load(); got != test.calls {
				t.Errorf("%d pages were recognised, want %d", got, test.calls)
			}
		})
	}
}

func TestExplainReadsAScansWholeFirstPageAndLittleMore(t *testing.T) {
	t.Parallel()
	s := newSite(t, false)
	s.put(contents{"inbox/scan.pdf": scanOfThreePages()})
	s.shows(s.run("run"), "pending/scan.pdf: unreadable: no_text_layer")

	engine := &standInOCR{longPage: 2}
	s.withOCR(engine)
	s.shows(s.run("explain", "-ocr", "eng", "-text", "1"), "| Letter to Alex", "filed as: "+letterKey)
	if got := engine.calls.Load(); got != 2 {
		t.Errorf("%d pages were recognised", got)
	}
	s.withOCR(&standInOCR{longPage: 1})
	if got := s.run("explain", "-ocr", "eng", "-text", filepath.Join(s.location, "pending/scan.pdf")); strings.Count(got, "x") <= skimBytes*3/2 {
		t.Errorf("a long first page was cut to %d bytes", len(got))
	}
}

func TestAMissingModelTouchesNothing(t *testing.T) {
	t.Parallel()
	s, empty := newSite(t, false), t.TempDir()
	want := "no deu.traineddata in " + empty
	s.fails(1, want, "run", "-ocr", "deu", "-tessdata", empty)
	s.fails(1, want, "serve", "-addr", "127.0.0.1:0", "-ocr", "deu", "-tessdata", empty)
	s.fails(1, want, "explain", "-ocr", "deu", "-tessdata", empty, "a.pdf")
	s.fails(2, "-tessdata needs -ocr", "run", "-tessdata", empty)
	if _, err := os.Stat(s.database); err == nil {
		t.Error("a database was made")
	}
}
