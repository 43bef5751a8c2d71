package doc

import "sort"

// A plc is a list of ranges with an item of a fixed size for each, [MS-DOC] 2.2.2.
type plc struct {
	data     []byte
	count    int
	itemSize int
}

const positionSize = 4

func newPLC(data []byte, itemSize int) plc {
	return plc{data, max(len(data)-positionSize, 0) / (positionSize + itemSize), itemSize}
}

// start returns where range i starts, and range i-1 ends.
func (p plc) start(i int) int64 { return int64(uint32At(p.data, i*positionSize)) }

func (p plc) item(i int) []byte {
	return p.data[(p.count+1)*positionSize+i*p.itemSize:][:p.itemSize]
}

// find returns the range that holds position: -1 before the first, count after
// the last. Even in a list that is out of order, the next range starts after position.
func (p plc) find(position int64) int {
	if p.count == 0 {
		return 0
	}
	return sort.Search(p.count+1, func(i int) bool { return p.start(i) > position }) - 1
}

// at returns the item that starts at position, for a list of points, or -1.
func (p plc) at(position int64) int {
	i := sort.Search(p.count, func(i int) bool { return p.start(i) >= position })
	if i == p.count || p.start(i) != position {
		return -1
	}
	return i
}

// The readers below take what lies past the end of their bytes as zeros.

func byteAt(p []byte, offset int) byte {
	if offset >= len(p) {
		return 0
	}
	return p[offset]
}

func uint16At(p []byte, offset int) uint16 {
	if offset > len(p)-2 {
		return 0
	}
	return le.Uint16(p[offset:])
}

func uint32At(p []byte, offset int) uint32 {
	if offset > len(p)-4 {
		return 0
	}
	return le.Uint32(p[offset:])
}

func from(p []byte, offset int) []byte { return p[min(offset, len(p)):] }

func cut(p []byte, n int) (first, rest []byte) {
	n = min(n, len(p))
	return p[:n], p[n:]
}

// cutCounted splits off the items that follow a count of two bytes.
func cutCounted(p []byte, itemSize int) (items, rest []byte) {
	return cut(from(p, 2), int(uint16At(p, 0))*itemSize)
}
