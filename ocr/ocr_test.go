package ocr_test

import (
	"context"
	"errors"
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"io/fs"
	"math"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/docread/docread"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/ocr"
	"github.com/docread/docread/ocr/internal/modeltest"
)

var models = fstest.MapFS{
	"bars.traineddata":  {Data: modeltest.Bars("l")},
	"other.traineddata": {Data: modeltest.Bars("i")},
	"bad.traineddata":   {Data: []byte("not a model")},
}

func newEngine(t *testing.T, from fs.FS, languages ...string) *ocr.Engine {
	t.Helper()
	e, err := ocr.New(from, languages...)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// textOf starts a line wherever the words' top or bottom changes.
func textOf(words []docread.Word) string {
	var text strings.Builder
	for i, w := range words {
		switch {
		case i == 0:
		case w.Box.Min.Y == words[i-1].Box.Min.Y && w.Box.Max.Y == words[i-1].Box.Max.Y:
			text.WriteString(" ")
		default:
			text.WriteString("\n")
		}
		text.WriteString(w.Text)
	}
	return text.String()
}

func expect(t *testing.T, e *ocr.Engine, name string, picture image.Image, want string) {
	t.Helper()
	if words, err := e.Recognize(t.Context(), picture); err != nil || textOf(words) != want {
		t.Errorf("%s: got %v and\n%s\nwant\n%s", name, err, textOf(words), want)
	}
}

const prose = "lll lllll ll llll lll\nllll ll llllll lllll\nll lllll llll ll lll"

func write(page *image.Gray, x, y int, shade uint8, text string) *image.Gray {
	for i, line := range strings.Split(text, "\n") {
		modeltest.Write(page, x, y+50*i, shade, line)
	}
	return page
}

func prosePage() *image.Gray { return write(modeltest.Page(480, 260), 40, 60, 0, prose) }

func filled(page *image.Gray, shade uint8, areas ...image.Rectangle) *image.Gray {
	for _, area := range areas {
		modeltest.Fill(page, area, shade)
	}
	return page
}

func mapped(page *image.Gray, change func(x int, shade uint8) uint8) *image.Gray {
	for i, shade := range page.Pix {
		page.Pix[i] = change(i%page.Stride, shade)
	}
	return page
}

func speckled(page *image.Gray) *image.Gray {
	random := rand.New(rand.NewPCG(1, 1))
	for range len(page.Pix) / 500 {
		page.Pix[random.IntN(len(page.Pix))] = 0
	}
	return page
}

func unevenlyLit(page *image.Gray) *image.Gray {
	return mapped(page, func(x int, shade uint8) uint8 { return uint8((40 + int(shade)) * (80 + 140*x/page.Stride) / 255) })
}

func rotated(page *image.Gray, degrees float64) *image.Gray {
	side := max(page.Rect.Dx(), page.Rect.Dy())
	out := modeltest.Page(side, side)
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	for i := range out.Pix {
		x, y := float64(i%side-side/2), float64(i/side-side/2)
		if from := image.Pt(int(math.Round(x*cos+y*sin)), int(math.Round(y*cos-x*sin))).Add(page.Rect.Max.Div(2)); from.In(page.Rect) {
			out.Pix[i] = page.GrayAt(from.X, from.Y).Y
		}
	}
	return out
}

func TestPages(t *testing.T) {
	const other = "lllll llll lllll lll\nlll lll lllllll llll\nllllll llllll llllll"
	const cells = "ll      lll\nl       llll"
	grid := []image.Rectangle{
		image.Rect(20, 84, 460, 86), image.Rect(20, 134, 460, 136), image.Rect(20, 40, 460, 42),
		image.Rect(38, 40, 40, 136), image.Rect(150, 40, 152, 136),
	}
	e := newEngine(t, models, "bars")
	for _, test := range []struct {
		name string
		page image.Image
		want string
	}{
		{"plain", prosePage(), prose},
		{"blank", modeltest.Page(300, 200), ""},
		{"without pixels", modeltest.Page(0, 7), ""},
		{"of one pixel", modeltest.Page(1, 1), ""},
		{"only specks", speckled(modeltest.Page(300, 200)), ""},
		{"with specks", speckled(prosePage()), prose},
		{"unevenly lit", unevenlyLit(prosePage()), prose},
		{"faint", write(modeltest.Page(480, 260), 40, 60, 200, prose), prose},
		{"inverted", mapped(prosePage(), func(_ int, shade uint8) uint8 { return ^shade }), prose},
		{"with an inverted panel", write(filled(prosePage(), 40, image.Rect(20, 200, 460, 255)), 40, 215, 255, "llll lll"), prose + "\nllll lll"},
		{"askew", rotated(prosePage(), 4), prose},
		{"on its side", rotated(prosePage(), 90), prose},
		{"two columns", write(write(modeltest.Page(900, 260), 40, 60, 0, prose), 460, 60, 0, other), prose + "\n" + other},
		{"a ruled table", filled(write(modeltest.Page(480, 320), 40, 60, 0, cells+"\n"+prose), 0, grid...), "ll lll\nl llll\n" + prose},
		{"a bullet", filled(write(modeltest.Page(480, 100), 80, 40, 0, "llll lll"), 0, image.Rect(36, 48, 46, 58)), "• llll lll"},
	} {
		expect(t, e, test.name, test.page, test.want)
	}
}

func TestBoxesHaveTheInksEdges(t *testing.T) {
	words, err := newEngine(t, models, "bars").Recognize(t.Context(), write(modeltest.Page(300, 100), 40, 30, 0, "lll ll"))
	if err != nil || len(words) != 2 {
		t.Fatalf("got %v, %v", words, err)
	}
	for i, want := range []image.Rectangle{image.Rect(40, 30, 82, 61), image.Rect(108, 30, 133, 61)} {
		if got := words[i].Box; !got.In(want.Inset(-1)) || !want.Inset(1).In(got) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

// A plainImage has no fast path.
type plainImage struct{ image.Image }

func TestEveryKindOfImageReadsAlike(t *testing.T) {
	e, page := newEngine(t, models, "bars"), prosePage()
	area := page.Rect.Add(image.Pt(-70, 900))
	ink := &image.Alpha{Pix: mapped(prosePage(), func(_ int, shade uint8) uint8 { return ^shade }).Pix, Stride: page.Stride, Rect: page.Rect}
	for name, picture := range map[string]draw.Image{
		"RGBA": image.NewRGBA(area), "NRGBA": image.NewNRGBA(area), "NRGBA64": image.NewNRGBA64(area), "CMYK": image.NewCMYK(area),
		"Paletted": image.NewPaletted(area, color.Palette{color.Transparent, palette.Plan9[0]}),
	} {
		draw.DrawMask(picture, area, image.Black, image.Point{}, ink, image.Point{}, draw.Over)
		expect(t, e, name, picture, prose)
		expect(t, e, name+" without a fast path", plainImage{picture}, prose)
	}
	photo := image.NewYCbCr(page.Rect, image.YCbCrSubsampleRatio420)
	copy(photo.Y, page.Pix)
	expect(t, e, "a part of a YCbCr", photo.SubImage(image.Rect(20, 40, 470, 250)), prose)
	expect(t, e, "a part of a Gray", page.SubImage(image.Rect(20, 40, 470, 250)), prose)
}

func TestLanguages(t *testing.T) {
	e := newEngine(t, models, "bars", "other", "bars")
	expect(t, e, "the first wins a tie", prosePage(), prose)
	if v := e.Version(); !strings.HasPrefix(v, "ocr/1 bars:") || strings.Count(v, "+") != 1 || !strings.Contains(v, "+other:") {
		t.Errorf("got the version %q", v)
	}
	if _, err := ocr.New(models, "none"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing model: got %v", err)
	}
	if _, err := ocr.New(models, "bars", "bad"); err == nil || !strings.Contains(err.Error(), "bad.traineddata: damaged model") {
		t.Errorf("a damaged model: got %v", err)
	}
	if _, err := ocr.New(models); err == nil {
		t.Error("no language: got no error")
	}
}

func TestAnyLimitOnMemoryGivesAllOrAnError(t *testing.T) {
	e, page, want := newEngine(t, models, "bars", "other"), rotated(prosePage(), 4), prose
	for limit := int64(0); ; limit += limit/24 + 4096 {
		b := budget.From(t.Context(), limit)
		words, err := e.Recognize(b.Context(), page)
		if b.Held() != 0 {
			t.Fatalf("within %d bytes: %d are still held", limit, b.Held())
		}
		if err == nil && textOf(words) == want {
			return
		}
		if !errors.Is(err, fault.ErrMemory) || words != nil {
			t.Fatalf("within %d bytes: got %v, %v", limit, words, err)
		}
	}
}

// A countdown ends after it was looked at so many times.
type countdown struct {
	context.Context //nolint:containedctx // it is one
	looks           int
}

func (c *countdown) Err() error {
	c.looks--
	if c.looks < 0 {
		return context.DeadlineExceeded
	}
	return nil
}

func TestTheContextCanEndAnywhere(t *testing.T) {
	e, page := newEngine(t, models, "bars"), rotated(prosePage(), 4)
	for looks := 0; ; looks += 2 {
		words, err := e.Recognize(&countdown{t.Context(), looks}, page)
		if err == nil && textOf(words) == prose && looks > 20 {
			return
		}
		if !errors.Is(err, context.DeadlineExceeded) || words != nil {
			t.Fatalf("after %d looks: got %v, %v", looks, words, err)
		}
	}
}

func TestAnEndlessPictureEndsWithItsContext(t *testing.T) {
	if _, err := newEngine(t, models, "bars").Recognize(&countdown{t.Context(), 5}, image.White); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestConcurrentUse(t *testing.T) {
	e, page := newEngine(t, models, "bars"), prosePage()
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() { expect(t, e, "beside others", page, prose) })
	}
	group.Wait()
}
