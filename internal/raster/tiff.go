package raster

import (
	"bytes"
	"compress/zlib"
	"image"
	"io"
	"math/bits"

	"golang.org/x/image/tiff/lzw"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
)

// The values of the Compression tag.
const (
	compressionGroup3     = 3
	compressionGroup4     = 4
	compressionLZW        = 5
	compressionJPEG       = 7
	compressionDeflate    = 8
	compressionPackBits   = 32773
	compressionOldDeflate = 32946
)

// A Page is one picture of a TIFF file.
type Page struct{ directory }

// Pages lists the pictures of a TIFF file, without thumbnails and masks, in
// memory that b holds. With an error come the pages before the damage.
func Pages(b *budget.Budget, file []byte) ([]Page, error) {
	const reducedOrMask = 1 | 4 // bits of NewSubfileType
	t, offset := openTIFF(file)
	if t.order == nil {
		return nil, fault.ErrUnsupported // as BigTIFF is
	}
	scope := b.Scope()
	defer scope.ReleaseAll()
	var pages []Page
	var seen map[uint32]bool
	for b.Err() == nil {
		d, ok := t.directoryAt(offset)
		if !ok || seen[offset] {
			return pages, fault.ErrMalformed
		}
		budget.Put(scope, &seen, offset, true)
		if b.Work(len(d.entries)) && d.field(tagNewSubfileType).at(0)&reducedOrMask == 0 {
			budget.Append(b, &pages, Page{d})
		}
		if d.next == 0 {
			break
		}
		offset = d.next
	}
	return pages, b.Err()
}

// Gray decodes p as it is to be shown. The result is held by b.
func (p Page) Gray(b *budget.Budget) (g *image.Gray, err error) {
	const twoDimensional = 1 // a bit of T4Options
	switch compression := p.field(tagCompression).at(0); {
	case compression == compressionGroup3 && p.field(tagT4Options).at(0)&twoDimensional != 0:
		return nil, fault.ErrUnsupported
	case compression == compressionGroup3 && p.field(tagTileWidth).count() == 0:
		g, err = p.fromGroup3(b)
	case compression == compressionJPEG:
		g, err = p.fromJPEGs(b)
	default:
		head := bytes.Clone(p.data[:tiffHeaderSize])
		p.order.PutUint32(head[4:], p.offset)
		g, err = decode(b, p.data, head, func(c image.Config) int64 { return imageBytes(c) + p.blockCost(b, compression) })
	}
	if err != nil {
		return nil, err
	}
	place := oriented(p.field(tagOrientation).at(0))
	place.Across = float64(g.Rect.Dx()) / p.field(tagXResolution).fraction()
	place.Down = float64(g.Rect.Dy()) / p.field(tagYResolution).fraction()
	return place.upright(b, g)
}

// blocks are the strips or tiles of a page.
type blocks struct {
	tiff
	width, height  int64
	offsets, sizes field
}

func (p Page) blocks() blocks {
	if width := p.field(tagTileWidth).at(0); width != 0 {
		return blocks{p.tiff, int64(width), int64(p.field(tagTileLength).at(0)), p.field(tagTileOffsets), p.field(tagTileByteCounts)}
	}
	height := p.field(tagImageLength).at(0)
	if rows := p.field(tagRowsPerStrip).at(0); rows > 0 {
		height = min(height, rows)
	}
	return blocks{p.tiff, int64(p.field(tagImageWidth).at(0)), int64(height), p.field(tagStripOffsets), p.field(tagStripByteCounts)}
}

func (s blocks) at(i int) []byte { return s.slice(s.offsets.at(i), int64(s.sizes.at(i))) }

// blockCost returns what the decoder needs beside the picture: the list of blocks, and a buffer for one that grows by doubling.
func (p Page) blockCost(b *budget.Budget, compression uint32) int64 {
	const (
		perBlock     = 24
		mostPerPixel = 8       // bytes, beyond which the decoder gives a block up
		small        = 1 << 20 // a block that cannot be larger is not worth measuring
	)
	s := p.blocks()
	largest := min(s.width, 2*maxSide) * min(s.height, 2*maxSide) * mostPerPixel
	switch {
	case compression == compressionGroup3, compression == compressionGroup4:
		largest = largest/mostPerPixel/8 + min(s.height, 2*maxSide)
	case largest > small:
		largest = s.largest(b, compression, largest)
	}
	buffer := int64(1) << bits.Len64(uint64(largest))
	return perBlock*int64(max(s.offsets.count(), s.sizes.count())) + buffer + buffer/2
}

// largest returns the size of the largest block once unpacked, up to limit.
func (s blocks) largest(b *budget.Budget, compression uint32, limit int64) (most int64) {
	const packBitsRatio, inflaterWork = 64, 32 << 10
	for i := 0; i < s.offsets.count() && most < limit && b.Work(inflaterWork); i++ {
		size := int64(s.sizes.at(i))
		switch packed := bytes.NewReader(s.at(i)); compression {
		case compressionLZW:
			size = measure(b, lzw.NewReader(packed, lzw.MSB, 8), limit)
		case compressionDeflate, compressionOldDeflate:
			if r, err := zlib.NewReader(packed); err == nil {
				size = measure(b, r, limit)
			}
		case compressionPackBits:
			size *= packBitsRatio
		}
		most = max(most, size)
	}
	return min(most, limit)
}

func measure(b *budget.Budget, r io.Reader, limit int64) int64 {
	n, _ := io.CopyN(io.Discard, b.Reader(r), limit) // the decoder meets any damage again
	return n
}

// blank returns a picture of p's size, and the blocks that fill it.
func (p Page) blank(b *budget.Budget) (*image.Gray, blocks, error) {
	s := p.blocks()
	width, height := int64(p.field(tagImageWidth).at(0)), int64(p.field(tagImageLength).at(0))
	switch {
	case min(width, height, s.width, s.height) == 0:
		return nil, s, fault.ErrMalformed
	case max(width, height, s.width, s.height) > maxSide:
		return nil, s, fault.ErrResource
	}
	g := newGray(b, int(width), int(height))
	return g, s, b.Err()
}

// fromJPEGs decodes a page whose blocks are JPEG pictures, which may share their tables (TIFF Technical Note 2).
func (p Page) fromJPEGs(b *budget.Budget) (*image.Gray, error) {
	g, s, err := p.blank(b)
	if err != nil {
		return nil, err
	}
	width, height, scope := int64(g.Rect.Dx()), int64(g.Rect.Dy()), b.Scope()
	defer scope.ReleaseAll()
	tables := bytes.TrimSuffix(bytes.TrimPrefix(p.field(tagJPEGTables).data, []byte(jpegStart)), []byte("\xff\xd9"))
	across, down := (width+s.width-1)/s.width, (height+s.height-1)/s.height
	for i := int64(0); i < across*down && b.Err() == nil; i++ {
		scope.ReleaseAll()
		block, err := decodeAbridged(scope, tables, s.at(int(i)))
		if err != nil {
			return nil, err
		}
		left, top := int(i%across*s.width), int(i/across*s.height)
		for y := range min(block.Rect.Dy(), int(height)-top) {
			copy(rowOf(g, top+y)[left:], rowOf(block, y))
		}
	}
	return g, b.Err()
}

func decodeAbridged(b *budget.Budget, tables, block []byte) (*image.Gray, error) {
	rest, ok := bytes.CutPrefix(block, []byte(jpegStart))
	if !ok {
		return nil, fault.ErrMalformed
	}
	if !b.Hold(int64(len(tables) + len(block))) {
		return nil, b.Err()
	}
	whole := bytes.Join([][]byte{[]byte(jpegStart), tables, rest}, nil)
	return decode(b, whole, nil, jpegHeaderOf(b, whole).cost)
}
