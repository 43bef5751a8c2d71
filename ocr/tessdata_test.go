//go:build tessdata

package ocr_test

import (
	"cmp"
	"image"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/docread/docread/ocr/internal/modeltest"
)

var tessdata = os.DirFS(cmp.Or(os.Getenv("TESSDATA_PREFIX"), "/usr/share/tesseract-ocr/5/tessdata"))

const (
	english = "Alex sent the invoice to Sam on 12 March.\nThe total was 4,317.58 dollars, with shipping.\nRobin will check the figures before Friday."
	german  = "Die Straße führt über den Fluss zur Mühle.\nWir möchten die Gebühren später erhöhen."
	french  = "Le garçon a déjà reçu la lettre de son frère.\nNous étions très heureux à la fenêtre."
)

func typeset(t *testing.T, text string, size int) *image.Gray {
	t.Helper()
	parsed, err := opentype.Parse(goregular.TTF)
	if err != nil {
		t.Fatal(err)
	}
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: float64(size), DPI: 72})
	if err != nil {
		t.Fatal(err)
	}
	page := modeltest.Page(26*size, 10*size)
	for i, line := range strings.Split(text, "\n") {
		pen := font.Drawer{Dst: page, Src: image.Black, Face: face, Dot: fixed.P(2*size, 2*size+i*size*13/10)}
		pen.DrawString(line)
	}
	return page
}

func TestTessdataLanguages(t *testing.T) {
	for _, test := range []struct{ languages, text string }{
		{"eng", english}, {"deu", german}, {"fra", french}, {"eng deu", english + "\n" + german}, {"deu fra", german + "\n" + french},
	} {
		expect(t, newEngine(t, tessdata, strings.Fields(test.languages)...), test.languages, typeset(t, test.text, 40), test.text)
	}
}

// clouds returns noise whose grain is so many pixels.
func clouds(grain int) *image.Gray {
	random := rand.New(rand.NewPCG(1, uint64(grain)))
	noise := mapped(modeltest.Page(900/grain, 900/grain), func(int, uint8) uint8 { return uint8(random.Uint32()) })
	page := modeltest.Page(900, 900)
	draw.BiLinear.Scale(page, page.Rect, noise, noise.Rect, draw.Src, nil)
	return page
}

func TestTessdataPoorScans(t *testing.T) {
	e := newEngine(t, tessdata, "eng")
	page := func() *image.Gray { return typeset(t, english, 40) }
	for name, picture := range map[string]image.Image{
		"small type":   typeset(t, english, 18),
		"large type":   typeset(t, english, 120),
		"specks":       speckled(page()),
		"uneven light": unevenlyLit(page()),
		"inverted":     mapped(page(), func(_ int, shade uint8) uint8 { return ^shade }),
		"underlined":   filled(page(), 0, image.Rect(80, 136, 900, 138)),
		"askew":        rotated(page(), -7),
		"to the right": rotated(page(), 90),
		"upside down":  rotated(page(), 182),
		"to the left":  rotated(page(), 270),
	} {
		expect(t, e, name, picture, english)
	}
	for _, grain := range []int{1, 3, 6, 12, 30} {
		expect(t, e, "noise", clouds(grain), "")
	}
}
