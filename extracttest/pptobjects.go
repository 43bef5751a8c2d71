package extracttest

import (
	"compress/zlib"
	"strings"
)

// A PowerPoint97Object is an embedded OLE object.
type PowerPoint97Object struct {
	// ProgID names its class, and Storage is its compound file.
	ProgID, Storage string
	Uncompressed    bool
}

// objectList returns the entries of the objects in the list of external objects.
func (w *pptWriter) objectList() (list string) {
	for i, o := range w.Objects {
		atom := drawRecord(0xFC3, 0, oleUint32s(1, 0, len(w.Links)+1+i, 0, w.objectID(i), 0))
		list += drawContainer(0xFCC, 0, drawRecord(0xFCD, 0, oleZeros(8))+atom+drawRecord(0xFBA, 2, oleUTF16(o.ProgID)))
	}
	return list
}

// objectID returns a persist identifier after those of the slides of every save.
func (w *pptWriter) objectID(index int) int {
	return pptFirstSlide + 2*max(len(w.Slides), len(w.Earlier)) + index
}

// record compresses as PowerPoint does, with no last block and no checksum.
func (o PowerPoint97Object) record() string {
	if o.Uncompressed {
		return drawRecord(0x1011, 0, o.Storage)
	}
	var packed strings.Builder
	z := zlib.NewWriter(&packed)
	_, _ = z.Write([]byte(o.Storage)) // a Builder cannot fail
	_ = z.Flush()
	return drawRecord(0x1011, 1, oleUint32s(len(o.Storage))+packed.String())
}
