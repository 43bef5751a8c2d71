// Package modeltest builds model files and pages for tests.
package modeltest

import (
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
)

func ints(values ...int) (out []byte) {
	for _, v := range values {
		out = binary.LittleEndian.AppendUint32(out, uint32(v))
	}
	return out
}

func text(s string) []byte { return append(ints(len(s)), s...) }

func layer(kind string, body ...[]byte) []byte {
	return slices.Concat([]byte{0}, text(kind), []byte{0, 0}, ints(0, 0, 0, 0), text("name"), slices.Concat(body...))
}

func group(kind string, layers ...[]byte) []byte {
	return layer(kind, ints(len(layers)), slices.Concat(layers...))
}

// matrix takes rows of real weights, each with its bias last.
func matrix(rows ...[]float64) []byte {
	out, scales := slices.Concat([]byte{0x85}, ints(len(rows), len(rows[0])), []byte{0}), ints(len(rows))
	for _, row := range rows {
		scale := max(slices.Max(row), -slices.Min(row), 0.01) / 127
		for _, weight := range row {
			out = append(out, byte(int8(math.Round(weight/scale))))
		}
		scales = binary.LittleEndian.AppendUint64(scales, math.Float64bits(scale))
	}
	return append(out, scales...)
}

// Bars returns a model that reads each upright bar as letter, and a wide gap as a space.
func Bars(letter string, wordList ...byte) []byte {
	type row = []float64
	// The column's one cell fills up if there is any ink.
	open := matrix(row{0, 0, 9})
	column := layer("SummLSTM", ints(2), open, matrix(row{12, 0, 0}), open, open)
	// Along the line, one cell repeats that, and the other counts the steps since.
	opens := matrix(row{0, 0, 0, 9}, row{0, 0, 0, 9})
	line := layer("LSTM", ints(3), matrix(row{9, 0, 0, 0}, row{0, 0, 0, 0.15}), opens, matrix(row{0, 0, 0, -9}, row{-30, 0, 0, 9}), opens)
	network := group("Series",
		layer("Input", ints(1, 36, 0, 1, 0)),
		group("Series", layer("Convolve", ints(1, 1)), layer("Tanh", matrix(row{0, 0, 0, 0, -9, 0, 0, 0, 0, 0}))),
		layer("Maxpool", ints(3, 3)),
		group("XYTranspose", column),
		line,
		layer("Softmax", matrix(row{0, 100, -64}, row{40, 0, -12}, row{0, 0, 0})))
	const normal, blank = 1, 2
	return File(map[int][]byte{
		17: slices.Concat(network, text("shape"), ints(0, 0, 0, blank)),
		19: wordList,
		21: fmt.Appendf(nil, "2\nNULL 0\n%s 3\n", letter),
		22: slices.Concat(ints(2), []byte{normal}, ints(1, 0), []byte{normal}, ints(1, 1)),
	})
}

// File returns a model file with the given parts.
func File(parts map[int][]byte) []byte {
	const count = 24
	table, body := ints(count), []byte{}
	for i := range count {
		start := int64(-1)
		if part, ok := parts[i]; ok {
			start, body = int64(4+8*count+len(body)), append(body, part...)
		}
		table = binary.LittleEndian.AppendUint64(table, uint64(start))
	}
	return append(table, body...)
}

// The sizes of what Write draws.
const (
	BarHeight = 24
	barWidth  = 8
	barPitch  = 17
	wordSpace = 17
)

// Page returns a white page.
func Page(width, height int) *image.Gray {
	page := image.NewGray(image.Rect(0, 0, width, height))
	Fill(page, page.Rect, 255)
	return page
}

// Fill paints a rectangle.
func Fill(page *image.Gray, r image.Rectangle, shade uint8) {
	draw.Draw(page, r, image.NewUniform(color.Gray{Y: shade}), image.Point{}, draw.Src)
}

// Write draws a bar for each character of line but the spaces, from x, y to the right and down.
func Write(page *image.Gray, x, y int, shade uint8, line string) {
	for _, c := range line {
		if c == ' ' {
			x += wordSpace
			continue
		}
		Fill(page, image.Rect(x, y, x+barWidth, y+BarHeight), shade)
		x += barPitch
	}
}
