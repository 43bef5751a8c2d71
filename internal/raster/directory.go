package raster

import (
	"bytes"
	"encoding/binary"
)

// The tags that are looked at here (TIFF 6.0, appendix A).
const (
	tagNewSubfileType  = 254
	tagImageWidth      = 256
	tagImageLength     = 257
	tagCompression     = 259
	tagPhotometric     = 262
	tagFillOrder       = 266
	tagStripOffsets    = 273
	tagOrientation     = 274
	tagRowsPerStrip    = 278
	tagStripByteCounts = 279
	tagXResolution     = 282
	tagYResolution     = 283
	tagT4Options       = 292
	tagTileWidth       = 322
	tagTileLength      = 323
	tagTileOffsets     = 324
	tagTileByteCounts  = 325
	tagJPEGTables      = 347
)

const tiffHeaderSize, entrySize = 8, 12

// A tiff is a TIFF file, or the Exif data of another. It is parsed here because
// the library decoder reads only the first directory, and tells none of its tags.
type tiff struct {
	data  []byte
	order binary.ByteOrder
}

// openTIFF returns the offset of the first directory, which is 0 if data is no TIFF.
func openTIFF(data []byte) (t tiff, first uint32) {
	switch {
	case len(data) < tiffHeaderSize:
		return t, 0
	case bytes.HasPrefix(data, []byte("II*\x00")):
		t = tiff{data, binary.LittleEndian}
	case bytes.HasPrefix(data, []byte("MM\x00*")):
		t = tiff{data, binary.BigEndian}
	default:
		return t, 0
	}
	return t, t.order.Uint32(data[4:])
}

// slice returns size bytes from offset on, or as many as there are.
func (t tiff) slice(offset uint32, size int64) []byte {
	rest := t.data[min(int64(offset), int64(len(t.data))):]
	return rest[:min(size, int64(len(rest)))]
}

// A directory describes one picture.
type directory struct {
	tiff
	offset, next uint32
	entries      []byte
}

func (t tiff) directoryAt(offset uint32) (_ directory, ok bool) {
	count := t.slice(offset, 2)
	if offset < tiffHeaderSize || len(count) < 2 {
		return directory{}, false
	}
	size := entrySize * int(t.order.Uint16(count))
	rest := t.data[offset:][2:]
	if len(rest) < size {
		return directory{}, false
	}
	d := directory{tiff: t, offset: offset, entries: rest[:size]}
	if len(rest) >= size+4 {
		d.next = t.order.Uint32(rest[size:])
	}
	return d, true
}

// A field is the values of a tag. A fraction counts as two.
type field struct {
	order binary.ByteOrder
	data  []byte
	size  int // of a value
}

func (d directory) field(tag uint16) field {
	const typeShort, typeLong, typeRational = 3, 4, 5
	for e := d.entries; len(e) > 0; e = e[entrySize:] {
		if d.order.Uint16(e) != tag {
			continue
		}
		f, count := field{order: d.order, size: 1}, int64(d.order.Uint32(e[4:]))
		switch d.order.Uint16(e[2:]) {
		case typeShort:
			f.size = 2
		case typeLong:
			f.size = 4
		case typeRational:
			f.size, count = 4, 2*count
		}
		if size := count * int64(f.size); size <= 4 {
			f.data = e[8:][:size]
		} else {
			f.data = d.slice(d.order.Uint32(e[8:]), size)
		}
		return f
	}
	return field{size: 1}
}

func (f field) count() int { return len(f.data) / f.size }

// at returns a value, or 0 if there are too few.
func (f field) at(i int) uint32 {
	switch {
	case i >= f.count():
		return 0
	case f.size == 2:
		return uint32(f.order.Uint16(f.data[2*i:]))
	case f.size == 4:
		return f.order.Uint32(f.data[4*i:])
	}
	return uint32(f.data[i])
}

func (f field) fraction() float64 { return float64(f.at(0)) / float64(f.at(1)) }
