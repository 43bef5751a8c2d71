package lines_test

import (
	"bytes"
	"image"
	"math"
	"testing"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/ocr/internal/lines"
	"github.com/docread/docread/ocr/internal/modeltest"
	"github.com/docread/docread/ocr/internal/picture"
)

// FuzzFind draws a rectangle for each five bytes, and takes the page through every step but the network.
func FuzzFind(f *testing.F) {
	f.Add(uint8(200), uint8(90), []byte{9, 9, 8, 20, 0, 22, 9, 8, 20, 0, 35, 14, 8, 20, 0, 0, 30, 200, 2, 0})
	f.Add(uint8(1), uint8(1), bytes.Repeat([]byte{0}, 5))
	f.Fuzz(func(t *testing.T, width, height uint8, shapes []byte) {
		page := modeltest.Page(int(width), int(height))
		for ; len(shapes) >= 5; shapes = shapes[5:] {
			modeltest.Fill(page, image.Rect(0, 0, int(shapes[2]), int(shapes[3])).Add(image.Pt(int(shapes[0]), int(shapes[1]))), shapes[4])
		}
		b := budget.From(t.Context(), budget.DefaultMemory)
		gray, _ := picture.From(b, page)
		for _, turn := range lines.Turns(b, picture.Inks(b, gray)) {
			turned := turn.Undo(b, gray)
			var strip lines.Strip
			var pieces []lines.Piece
			inks := picture.Inks(b, turned)
			for i, l := range lines.Find(b, inks) {
				if l.Left < 0 || l.Stem(b) < 0 || l.Right > turned.Width || l.Box().Empty() || !strip.Cut(b, l, 36, math.MaxInt) {
					t.Fatalf("a line at %v: %v", l.Box(), b.Err())
				}
				pieces = append(pieces, lines.Piece{Box: l.Box(), Index: i})
			}
			lines.Order(b, pieces)
			for _, ink := range inks {
				for _, rule := range ink.Rules(b) {
					if rule.Empty() || !rule.In(image.Rect(0, 0, turned.Width, turned.Height)) {
						t.Fatalf("a rule at %v", rule)
					}
				}
			}
		}
	})
}
