// Package scan finds the one picture of a page that is nothing else, so that
// OCR can have it without the page being drawn. It decodes no picture format.
package scan

import (
	"github.com/docread/docread/internal/pdf/file"
	"github.com/docread/docread/internal/pdf/syntax"
)

// An Encoding is the form of a Picture's Data.
type Encoding uint8

// The encodings.
const (
	Samples Encoding = iota // row by row from the top, each row filled up to a whole byte
	JPEG
	CCITT
)

// A Picture is an image XObject (ISO 32000-2, 8.9.5) and its place on the page.
type Picture struct {
	Data     []byte
	Encoding Encoding
	// Width and Height are in pixels, and Bits is the depth of one component.
	Width, Height, Components, Bits int
	// Decode has the values of each component's lowest and highest sample. In a
	// grey picture or a mask 0 is black, so {1, 0} inverts it.
	Decode [2 * maxComponents]float64
	Fax    Fax
	Placement
}

// Fax has the parameters of CCITT data (7.4.6).
type Fax struct {
	K, Columns                            int
	BlackIs1, EncodedByteAlign, EndOfLine bool
}

// A Placement says how a picture appears on the page.
type Placement struct {
	// It is first mirrored from left to right, and then given so many quarter turns clockwise.
	Mirrored bool
	Turns    int
	// Across and Down are the lengths of its rows and columns in points. A pixel need not be square.
	Across, Down float64
}

const (
	maxComponents = 4
	maxSide       = 1 << 16
)

// PictureOf returns the picture of a page, counted from 1, whose Data lives in
// the file or in buffer. It reports false if the page shows anything else, if
// the picture is damaged or of a kind that Picture cannot describe, or if doc's Meter has stopped.
func PictureOf(doc *file.Document, number int, buffer *file.Buffer) (Picture, bool) {
	image, placement, ok := soleImage(doc, doc.Page(number))
	if !ok || image.Has("SMask") || image.Has("Mask") {
		return Picture{}, false
	}
	p := Picture{
		Placement: placement, Width: image.Get("Width").Int(0), Height: image.Get("Height").Int(0),
		Components: 1, Bits: 1, Decode: [...]float64{0, 1, 0, 1, 0, 1, 0, 1},
	}
	if !image.Get("ImageMask").Bool(false) {
		p.Components, p.Bits = components(doc, image.Get("ColorSpace")), image.Get("BitsPerComponent").Int(0)
	}
	if !p.isSound() {
		return Picture{}, false
	}
	doc.Floats(p.Decode[:2*p.Components], image.Raw("Decode"))
	if !p.load(doc, image, buffer) {
		return Picture{}, false
	}
	return p, doc.Meter.Err() == nil
}

func (p *Picture) isSound() bool {
	depth := p.Bits == 1 || p.Bits == 2 || p.Bits == 4 || p.Bits == 8 || p.Bits == 16
	colours := p.Components == 1 || p.Components == 3 || p.Components == maxComponents
	return depth && colours && min(p.Width, p.Height) > 0 && max(p.Width, p.Height) <= maxSide
}

func (p *Picture) load(doc *file.Document, image file.Dict, buffer *file.Buffer) bool {
	const usualColumns = 1728
	data, codec, err := doc.ImageStream(image, buffer)
	p.Data = data
	switch codec.Name {
	case "":
		rowBytes := (p.Width*p.Components*p.Bits + 7) / 8
		return err == nil && len(data)/rowBytes >= p.Height
	case "DCTDecode":
		p.Encoding = JPEG
	case "CCITTFaxDecode":
		flag := func(key string) bool { return codec.Parameters.Get(key).Bool(false) }
		p.Encoding, p.Fax = CCITT, Fax{
			K: codec.Parameters.Get("K").Int(0), Columns: codec.Parameters.Get("Columns").Int(usualColumns),
			BlackIs1: flag("BlackIs1"), EncodedByteAlign: flag("EncodedByteAlign"), EndOfLine: flag("EndOfLine"),
		}
	default:
		return false
	}
	return err == nil
}

// components returns those of a grey, RGB or CMYK colour space, and 0 for any other.
func components(doc *file.Document, space syntax.Object) int {
	profiled := false
	for o := range doc.OneOrMany(space) {
		switch family := doc.Resolve(o); {
		case profiled:
			return doc.Dict(o).Get("N").Int(0)
		case family.Is("DeviceGray"), family.Is("CalGray"):
			return 1
		case family.Is("DeviceRGB"), family.Is("CalRGB"):
			return 3
		case family.Is("DeviceCMYK"):
			return maxComponents
		case !family.Is("ICCBased"):
			return 0
		}
		profiled = true
	}
	return 0
}
