package pdfium

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/docread/docread"
	"github.com/docread/docread/extracttest"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/pdf/pdftest"
)

// The tests compile the module once. Most use shared, and the rest its cache,
// which outlives the run because a compile under the race detector is very slow.
var (
	cacheDir string
	shared   *Extractor
)

func TestMain(m *testing.M) {
	dir, err := os.UserCacheDir()
	if err != nil {
		dir, err = os.MkdirTemp("", "pdfium")
		if err != nil {
			panic(err)
		}
		defer os.RemoveAll(dir)
	}
	cacheDir = filepath.Join(dir, "docread-test")
	shared = New(Config{CacheDir: cacheDir, MaxMemoryBytes: minMemoryBytes, MaxInstances: 2})
	defer shared.Close()
	if err := shared.Warm(context.Background()); err != nil {
		panic(err)
	}
	m.Run()
}

func readPages(t *testing.T, body []byte) (pages []docread.PDFPage, err error) {
	err = shared.ExtractPages(t.Context(), body, docread.PDFRequest{}, func(page docread.PDFPage) bool {
		pages = append(pages, page)
		return true
	})
	return pages, err
}

func TestConformance(t *testing.T) {
	if err := pdftest.TestExtractor(shared); err != nil {
		t.Fatal(err)
	}
}

func TestNewSettlesItsConfigAndStartsNothing(t *testing.T) {
	for _, tt := range []struct{ given, want int64 }{
		{0, defaultMemoryBytes}, {-1, defaultMemoryBytes}, {1, minMemoryBytes}, {1 << 40, maxMemoryBytes},
	} {
		dir := filepath.Join(t.TempDir(), "cache")
		e := New(Config{MaxMemoryBytes: tt.given, CacheDir: dir})
		if e.config.MaxMemoryBytes != tt.want || cap(e.slots) < 1 {
			t.Errorf("MaxMemoryBytes %d gives %+v", tt.given, e.config)
		}
		started := true
		e.start.Do(func() { started = false })
		if _, err := os.Stat(dir); started || !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("compile started: %v; cache folder: %v", started, err)
		}
	}
}

func TestPageOverTheMemoryCeilingIsResourceExceeded(t *testing.T) {
	if _, err := readPages(t, extracttest.PDFInflating(minMemoryBytes)); !errors.Is(err, docread.CodeResourceExceeded) {
		t.Errorf("got %v", err)
	}
	if text, err := shared.ExtractText(t.Context(), extracttest.PDFInflating(1000), 100); text != "before" || err != nil {
		t.Errorf("the next file gives %q, %v", text, err)
	}
}

func TestFileLargerThanTheCeilingIsReadWhole(t *testing.T) {
	const count = minMemoryBytes>>20 + 8
	picture := extracttest.PDFStream("/Subtype/Image/Width 1024/Height 1024/ColorSpace/DeviceGray/BitsPerComponent 8", strings.Repeat("x", 1<<20))
	objects := map[int]string{1: "<</Type/Catalog/Pages 2 0 R>>"}
	var kids string
	for i := range count {
		number := 3 + 3*i
		kids += fmt.Sprintf("%d 0 R ", number)
		objects[number] = fmt.Sprintf("<</Type/Page/Parent 2 0 R/Contents %d 0 R/Resources<</Font<</F1 %s>>/XObject<</X %d 0 R>>>>>>",
			number+1, helvetica, number+2)
		objects[number+1] = extracttest.PDFStream("", show(fmt.Sprintf("(Page %d)", i+1))+"/X Do")
		objects[number+2] = picture
	}
	objects[2] = fmt.Sprintf("<</Type/Pages/Kids[%s]/Count %d/MediaBox[0 0 612 792]>>", kids, count)
	pages, err := readPages(t, extracttest.PDFFromObjects(objects))
	if err != nil || len(pages) != count {
		t.Fatalf("got %d pages, %v", len(pages), err)
	}
	for i, page := range pages {
		if page.Text != fmt.Sprintf("Page %d", i+1) {
			t.Errorf("got %+v", page)
		}
	}
}

func TestFileOverMaxInputBytesIsRefused(t *testing.T) {
	req := docread.PDFRequest{Limits: docread.Limits{MaxInputBytes: 100}}
	if err := shared.ExtractPages(t.Context(), extracttest.PDF("Alex"), req, nil); !errors.Is(err, docread.CodeInputTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestTimeoutStopsAPageUnderWay(t *testing.T) {
	req := docread.PDFRequest{Limits: docread.Limits{Timeout: 50 * time.Millisecond}}
	err := shared.ExtractPages(t.Context(), extracttest.PDFsWithoutEnd()["form-fan-out"], req, func(docread.PDFPage) bool { return true })
	if !errors.Is(err, docread.CodeTimeout) || !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestCallWaitsForAFreeInstanceWithinItsDeadline(t *testing.T) {
	body := extracttest.PDF("Alex")
	var hold func(open int) error
	hold = func(open int) (inner error) {
		var req docread.PDFRequest
		if open == cap(shared.slots) {
			req.Limits.Timeout = 100 * time.Millisecond
		}
		err := shared.ExtractPages(t.Context(), body, req, func(docread.PDFPage) bool {
			if open < cap(shared.slots) {
				inner = hold(open + 1)
			}
			return false
		})
		return errors.Join(err, inner)
	}
	if err := hold(0); !errors.Is(err, docread.CodeTimeout) {
		t.Errorf("the call beyond MaxInstances gives %v", err)
	}
	if len(shared.slots) != 0 {
		t.Errorf("%d instances are still taken", len(shared.slots))
	}
}

func TestLifeOfAnExtractor(t *testing.T) {
	e := New(Config{CacheDir: cacheDir})
	defer e.Close()
	req := docread.PDFRequest{Limits: docread.Limits{Timeout: 5 * time.Millisecond}}
	if err := e.ExtractPages(t.Context(), nil, req, nil); !errors.Is(err, docread.CodeTimeout) {
		t.Errorf("a call that cannot wait for the compile gives %v", err)
	}
	if text, err := e.ExtractText(t.Context(), extracttest.PDF("Alex"), 100); text != "Alex" || err != nil {
		t.Errorf("the next call gives %q, %v", text, err)
	}

	closer := time.AfterFunc(50*time.Millisecond, func() { _ = e.Close() })
	defer closer.Stop()
	if _, err := e.ExtractText(t.Context(), extracttest.PDFsWithoutEnd()["form-fan-out"], 100); !errors.Is(err, docread.CodeCanceled) {
		t.Errorf("a call under way at Close gives %v", err)
	}
	if _, err := e.RenderPage(t.Context(), extracttest.PDF(""), 1, 0); !errors.Is(err, docread.CodeCanceled) {
		t.Errorf("a call after Close gives %v", err)
	}
}

func TestCloseEndsTheWaitForACompile(t *testing.T) {
	e := New(Config{})
	e.start.Do(func() { go e.run() })
	time.AfterFunc(10*time.Millisecond, func() { _ = e.Close() })
	if err := e.Warm(t.Context()); !errors.Is(err, docread.CodeCanceled) {
		t.Errorf("got %v", err)
	}
	<-e.compiled
	if e.engine != nil {
		t.Error("the compile ran to its end")
	}
}

func TestTextOutsideTheSandboxIsHeld(t *testing.T) {
	line := strings.Repeat("Alex and Sam ", 5) + "\n"
	body := extracttest.PDF(line, line, line, line, strings.Repeat(line, 20))
	pages, req := 0, docread.PDFRequest{Limits: docread.Limits{MaxMemoryBytes: 16 << 10}}
	err := shared.ExtractPages(t.Context(), body, req, func(docread.PDFPage) bool {
		pages++
		return true
	})
	if pages != 4 || !errors.Is(err, fault.ErrMemory) || !errors.Is(err, docread.CodeResourceExceeded) {
		t.Errorf("got %d pages, %v; want the four short ones and the limit on memory", pages, err)
	}
}
