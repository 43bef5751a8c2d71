package file

import (
	"bytes"
	"math"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/pdf/syntax"
)

type locationKind uint8

const (
	absent locationKind = iota
	free
	inFile
	inStream
)

// A location says where an object is.
type location struct {
	offset int // in the file, or the number of an object stream
	index  int32
	kind   locationKind
}

const (
	blockLocations = 64
	locationBytes  = 16
)

// A table maps object numbers to locations, in blocks, so that its size follows
// the entries that a file has and not the numbers that it declares.
type table struct {
	blocks []*[blockLocations]location
}

func (t *table) get(num uint32) location {
	if block := int(num / blockLocations); block < len(t.blocks) && t.blocks[block] != nil {
		return t.blocks[block][num%blockLocations]
	}
	return location{}
}

func (t *table) set(num int, at location, b *budget.Budget) {
	if num < 0 || num > maxObjectNumber {
		return
	}
	block := num / blockLocations
	if missing := block + 1 - len(t.blocks); missing > 0 {
		if !budget.Grow(b, &t.blocks, missing) {
			return
		}
		t.blocks = t.blocks[:block+1]
	}
	if t.blocks[block] == nil {
		t.blocks[block] = budget.Alloc[[blockLocations]location](b)
		if t.blocks[block] == nil {
			return
		}
	}
	t.blocks[block][num%blockLocations] = at
}

func (t *table) all(yield func(uint32, location) bool) {
	for i, block := range t.blocks {
		if block == nil {
			continue
		}
		for j, at := range block {
			if at.kind != absent && !yield(uint32(i*blockLocations+j), at) {
				return
			}
		}
	}
}

// dropXref releases what readXref has read.
func (d *Document) dropXref() {
	d.xrefMemory.ReleaseAll()
	d.xref, d.Trailers = table{}, nil
}

// afterLast returns what follows the last keyword of the file. It searches in steps that can be interrupted.
func (d *Document) afterLast(keyword string) (rest []byte, found bool) {
	const step = 64 << 10
	tail, _ := d.peek(max(d.size-blockBytes, 0), blockBytes)
	if at := bytes.LastIndex(tail, []byte(keyword)); at >= 0 {
		return tail[at+len(keyword):], true
	}
	if d.Meter.Err() == nil {
		d.loadWhole()
	}
	for end := len(d.data); end > 0; end -= step {
		start := max(end-step-len(keyword), 0)
		if at := bytes.LastIndex(d.data[start:end], []byte(keyword)); at >= 0 {
			return d.data[start+at+len(keyword):], true
		}
		if !d.Meter.Work(step) {
			break
		}
	}
	return nil, false
}

// endsInUpdate reports whether an update that was never finished follows the last
// end marker. What the sections before it give is then an earlier version.
func endsInUpdate(tail []byte) bool {
	_, update, _ := bytes.Cut(tail, []byte("%%EOF"))
	l := syntax.Lexer{Data: update}
	_, okNum := l.Int()
	_, okGen := l.Int()
	return okNum && okGen && bytes.HasPrefix(l.Bytes(l.Next()), []byte("obj")) && !bytes.Contains(update, []byte("%%EOF"))
}

// readXref follows the chain of sections from the last startxref.
func (d *Document) readXref() bool {
	d.dropXref()
	tail, found := d.afterLast("startxref")
	if !found {
		return false
	}
	d.unfinished = endsInUpdate(tail)
	d.missed = d.unfinished
	l := syntax.Lexer{Data: tail}
	offset, ok := l.Int()
	if !ok {
		return false
	}
	seen := map[int]bool{}
	for !seen[offset] {
		seen[offset] = true
		if len(seen) > maxXrefSections {
			d.Meter.Exceed("too many cross-reference sections")
		}
		trailer := d.readSection(offset)
		if !trailer.Exists() || !d.xrefMemory.Hold(trailer.Size()) || !budget.Append(d.xrefMemory, &d.Trailers, trailer) {
			return false
		}
		offset = trailer.Get("Prev").Int(0)
		if offset == 0 {
			d.Repaired = d.Repaired || trailer.Has("Prev")
			return true
		}
	}
	d.Repaired = true
	return true
}

// list records a location unless a newer section has.
func (d *Document) list(num int, at location) {
	if num > maxObjectNumber || num < 0 {
		d.Repaired = true
	} else if d.xref.get(uint32(num)).kind == absent {
		d.xref.set(num, at, d.xrefMemory)
	}
}

func (d *Document) readSection(offset int) (trailer Dict) {
	if offset < 0 || offset >= d.size {
		return Dict{}
	}
	text := d.stretch(offset, sectionLength)
	start := syntax.SkipSpace(text, 0)
	if !d.Meter.Work(start) || !bytes.HasPrefix(text[start:], []byte("xref")) {
		return d.readXrefStream(offset + start)
	}
	l := syntax.Lexer{Data: text, Pos: start + len("xref")}
	var freed []int32
	defer budget.Free(d.Meter.Budget, &freed)
	if !d.readRows(&l, &freed) {
		return Dict{}
	}
	trailer = d.Dict(d.detachTrailer(l.Open()))
	// A hybrid file lists as free what only its cross-reference stream locates.
	if hidden := trailer.Get("XRefStm").Int(0); hidden > 0 && !d.readXrefStream(hidden).Exists() {
		return Dict{}
	}
	for _, num := range freed {
		d.list(int(num), location{kind: free})
	}
	return trailer
}

// readRows reads the subsections of a table, and the keyword "trailer". It adds the free objects to freed.
func (d *Document) readRows(l *syntax.Lexer, freed *[]int32) bool {
	const lastGeneration = 65535
	for {
		start := l.Pos
		header := l.Next()
		if header.Kind != syntax.Number {
			return string(l.Bytes(header)) == "trailer"
		}
		first := syntax.Int(l.Bytes(header))
		count, ok := l.Int()
		if !ok || first < 0 || first > maxObjectNumber || !d.Meter.Work(l.Pos-start) {
			return false
		}
		for i := range min(count, maxObjectNumber) {
			start = l.Pos
			offset, okOffset := l.Int()
			gen, okGen := l.Int()
			use := l.Bytes(l.Next())
			if !okOffset || !okGen || len(use) != 1 || !d.Meter.Work(l.Pos-start) {
				return false
			}
			if i == 0 && first == 1 && use[0] == 'f' && offset == 0 && gen == lastGeneration {
				return false // a table that counts from 1 by mistake
			}
			if use[0] == 'f' {
				budget.Append(d.Meter.Budget, freed, int32(first+i))
			} else if offset > 0 {
				d.list(first+i, location{offset: offset, kind: inFile})
			}
		}
	}
}

func (d *Document) readXrefStream(offset int) Dict {
	const maxFieldBytes = 8
	o, _ := d.objectAt(offset)
	if d.source != nil && !d.xrefMemory.Hold(int64(len(o.Raw))) { // a trailer outlives the cache
		return Dict{}
	}
	stream := d.Dict(o)
	var declared [3]float64
	if !d.Floats(declared[:], stream.Raw("W")) {
		return Dict{}
	}
	var widths [3]int
	for i, width := range declared {
		if width < 0 || width > maxFieldBytes {
			return Dict{}
		}
		widths[i] = int(width)
	}
	buffer := d.NewBuffer()
	defer buffer.Release()
	rows, err := d.Stream(stream, buffer)
	if err != nil || widths == [3]int{} {
		return Dict{}
	}
	if !stream.Has("Index") {
		d.listRows(rows, widths, 0, stream.Get("Size").Int(0))
	}
	first, haveFirst := 0, false
	for number := range d.Elements(stream.Raw("Index")) {
		haveFirst = !haveFirst
		if haveFirst {
			first = number.Int(0)
		} else {
			rows = d.listRows(rows, widths, first, number.Int(0))
		}
	}
	return stream
}

// listRows reads one subsection of a cross-reference stream and returns the rest.
func (d *Document) listRows(rows []byte, widths [3]int, first, count int) []byte {
	const rowWork = 16
	size := widths[0] + widths[1] + widths[2]
	if count > len(rows)/size {
		count, d.Repaired = len(rows)/size, true
	}
	for i := 0; i < count && d.Meter.Work(rowWork); i++ {
		var fields [3]uint64
		for field, width := range widths {
			for _, c := range rows[:width] {
				fields[field] = fields[field]<<8 | uint64(c)
			}
			rows = rows[width:]
		}
		at := location{offset: int(min(fields[1], math.MaxInt)), index: int32(fields[2]), kind: free}
		if widths[0] == 0 || fields[0] == 1 {
			at.kind = inFile
		} else if fields[0] == 2 {
			at.kind = inStream
		}
		if at.kind == free || at.offset > 0 {
			d.list(first+i, at)
		}
	}
	return rows
}
