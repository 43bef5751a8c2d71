package raster

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"

	"github.com/docread/docread/internal/format/budget"
)

// A header is what a file says that image.DecodeConfig does not tell.
type header struct {
	cost cost
	exif []byte // a TIFF structure, if there is one
}

const (
	jpegStart  = "\xff\xd8"
	pngStart   = "\x89PNG\r\n\x1a\n"
	exifPrefix = "Exif\x00\x00"
)

func headerOf(b *budget.Budget, file []byte) header {
	switch {
	case bytes.HasPrefix(file, []byte(jpegStart)):
		return jpegHeaderOf(b, file)
	case bytes.HasPrefix(file, []byte(pngStart)):
		return pngHeaderOf(b, file)
	case bytes.HasPrefix(file, []byte("RIFF")):
		return webpHeaderOf(b, file)
	case bytes.HasPrefix(file, []byte("GIF")): // an interlaced one is copied
		return header{cost: func(c image.Config) int64 { return 2 * imageBytes(c) }}
	}
	return header{cost: imageBytes}
}

// The markers of JPEG (ITU T.81, table B.1).
const (
	sof0, sof1, sof2 = 0xC0, 0xC1, 0xC2
	rst0, rst7       = 0xD0, 0xD7
	sos, app1        = 0xDA, 0xE1
)

// jpegHeaderOf walks the segments before the first scan, and passes over stray bytes as the decoder does.
func jpegHeaderOf(b *budget.Budget, file []byte) header {
	h := header{cost: jpegFrame{progressive: true, samples: MaxComponents}.cost}
	framed := false
	for rest := file[len(jpegStart):]; len(rest) >= 4 && b.Work(budget.Step); {
		marker, size := rest[1], int(binary.BigEndian.Uint16(rest[2:]))
		if rest[0] != 0xFF || marker == 0xFF || marker == 0 || marker >= rst0 && marker <= rst7 {
			rest = rest[1:]
			continue
		}
		if marker == sos || size < 2 || 2+size > len(rest) {
			break
		}
		segment := rest[4 : 2+size]
		rest = rest[2+size:]
		switch {
		case marker == app1 && h.exif == nil && bytes.HasPrefix(segment, []byte(exifPrefix)):
			h.exif = segment
		case (marker == sof0 || marker == sof1 || marker == sof2) && !framed:
			framed, h.cost = true, jpegFrame{progressive: marker == sof2, samples: samplesPerPixel(segment)}.cost
		}
	}
	return h
}

type jpegFrame struct {
	progressive bool
	samples     float64 // per pixel
}

// samplesPerPixel adds up the sampling factors in a frame header (B.2.2).
func samplesPerPixel(frame []byte) float64 {
	const firstFactors, componentSize = 7, 3
	sum, most := 0, 1
	for i := firstFactors; i < len(frame); i += componentSize {
		n := int(frame[i]>>4) * int(frame[i]&0xF)
		sum, most = sum+n, max(most, n)
	}
	return max(float64(sum)/float64(most), 1)
}

func (f jpegFrame) cost(c image.Config) int64 {
	const (
		widestUnit     = 32 // sides are rounded up to whole units of blocks
		perCoefficient = 4  // a progressive picture keeps one for each sample
	)
	perPixel := f.samples
	if c.ColorModel != color.GrayModel {
		perPixel = max(perPixel, 3) // unusual factors are decoded at full size
	}
	if f.progressive {
		perPixel += perCoefficient * f.samples
	}
	if c.ColorModel == color.RGBAModel || c.ColorModel == color.CMYKModel { // converted in a copy
		perPixel += 4
	}
	return int64(perPixel * float64(c.Width+widestUnit) * float64(c.Height+widestUnit))
}

func pngHeaderOf(b *budget.Budget, file []byte) (h header) {
	const interlaceAt, chunkFrame = 12, 12
	copies, transparent := int64(1), false
	for rest := file[len(pngStart):]; len(rest) >= chunkFrame && b.Work(budget.Step); {
		size := min(int64(binary.BigEndian.Uint32(rest)), int64(len(rest)-chunkFrame))
		switch data := rest[8 : 8+size]; string(rest[4:8]) {
		case "IHDR":
			if len(data) > interlaceAt && data[interlaceAt] != 0 {
				copies = 2
			}
		case "tRNS":
			transparent = true
		case "eXIf":
			h.exif = data
		}
		rest = rest[chunkFrame+size:]
	}
	h.cost = func(c image.Config) int64 {
		if transparent && (c.ColorModel == color.GrayModel || c.ColorModel == color.Gray16Model) { // it becomes RGBA
			return 4 * copies * imageBytes(c)
		}
		return copies * imageBytes(c)
	}
	return h
}

func webpHeaderOf(b *budget.Budget, file []byte) header {
	// A lossless picture or plane of alpha takes 4 bytes a pixel, and as many while its transforms are undone.
	const riffHeader, chunkHeader, lossy, lossless = 12, 8, 2, 11
	var exif []byte
	perPixel := int64(lossy)
	for rest := file[min(riffHeader, len(file)):]; len(rest) >= chunkHeader && b.Work(budget.Step); {
		size := min(int64(binary.LittleEndian.Uint32(rest[4:])), int64(len(rest)-chunkHeader))
		switch string(rest[:4]) {
		case "VP8L", "ALPH":
			perPixel = lossless
		case "EXIF":
			exif = rest[chunkHeader : chunkHeader+size]
		}
		rest = rest[min(chunkHeader+size+size%2, int64(len(rest))):]
	}
	return header{exif: exif, cost: func(c image.Config) int64 { return perPixel*pixelsOf(c) + int64(len(file)) }}
}

func exifPlacement(exif []byte) Placement {
	t, first := openTIFF(bytes.TrimPrefix(exif, []byte(exifPrefix)))
	d, _ := t.directoryAt(first)
	return oriented(d.field(tagOrientation).at(0))
}
