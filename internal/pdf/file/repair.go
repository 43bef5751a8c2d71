package file

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/pdf/syntax"
)

// A scan is what reading the file from end to end finds. Of two objects with
// one number the later counts, as after an incremental update.
type scan struct {
	memory     *budget.Budget
	objects    table
	trailers   []Dict
	containers []uint32
	encrypt    syntax.Object
	last       int // the offset of the last object
}

// scan returns the scan of the file, making it on first use.
func (d *Document) scan() *scan {
	if d.scanned == nil {
		repaired := d.Repaired
		d.scanFile()
		d.Repaired = repaired
		d.scanContainers()
	}
	return d.scanned
}

func (d *Document) scanFile() {
	d.loadWhole()
	if d.scanned != nil {
		d.scanned.memory.ReleaseAll()
	}
	s := &scan{memory: d.Meter.Scope()}
	d.scanned = s
	// The scan may run in the middle of a page, and needs no dictionary twice.
	cached, cacheMemory := d.cache, d.Meter.Cache
	d.cache, d.Meter.Cache = cache{}, d.Meter.Scope()
	defer func() {
		d.dropCache()
		d.cache, d.Meter.Cache = cached, cacheMemory
	}()
	for pos := 0; d.Meter.Work(objectWork); {
		d.dropCache()
		start, next := d.nextObjectHeader(d.data, pos)
		d.scanTrailers(d.data[pos:start])
		if start == len(d.data) {
			break
		}
		pos, s.last = next, start
		o, num := d.objectAt(start)
		s.objects.set(num, location{offset: start, kind: inFile}, s.memory)
		if o.Kind != syntax.Dict {
			continue
		}
		// Cut at the next header, so that damage stays within one object.
		from := len(d.data) - len(o.Raw)
		end, _ := d.nextObjectHeader(d.data, from)
		o.Raw = d.data[from:end]
		dict := d.Dict(o)
		d.classify(dict)
		if body := dict.body(); body != nil {
			pos = d.skipStream(dict, end-len(body))
		}
	}
	slices.Reverse(s.trailers)
}

func (d *Document) classify(dict Dict) {
	switch s := d.scanned; {
	case dict.Raw("Type").Is("ObjStm"):
		budget.Append(s.memory, &s.containers, dict.num)
	case dict.Raw("Type").Is("XRef"):
		d.keepTrailer(dict)
	case dict.Raw("Filter").Is("Standard") && dict.Has("U"):
		s.encrypt = reference(dict.num)
	}
}

// skipStream returns where to scan on, past data that may look like objects.
func (d *Document) skipStream(stream Dict, start int) int {
	body := d.data[start:]
	if length := stream.Raw("Length").Int(-1); endsStream(body, length) {
		return start + length
	}
	return start
}

func (d *Document) scanTrailers(stretch []byte) {
	for {
		_, rest, found := bytes.Cut(stretch, []byte("trailer"))
		l := syntax.Lexer{Data: rest}
		if !found {
			return
		}
		d.keepTrailer(d.Dict(l.Open()))
		stretch = rest
		if !d.Meter.Work(objectWork + l.Pos + l.Peeked) {
			return
		}
	}
}

func (d *Document) keepTrailer(trailer Dict) {
	if s := d.scanned; trailer.Exists() && s.memory.Hold(trailer.Size()) {
		budget.Append(s.memory, &s.trailers, trailer)
	}
}

// nextObjectHeader finds "12 0 obj" from pos on. It returns where that starts
// and ends, or the length of data twice.
func (d *Document) nextObjectHeader(data []byte, pos int) (start, end int) {
	for {
		// The rarest letter of the keyword is the quickest to look for.
		found := bytes.IndexByte(data[pos:], 'j')
		if found < 0 {
			d.Meter.Work(len(data) - pos)
			return len(data), len(data)
		}
		if !d.Meter.Work(found + 1) {
			return len(data), len(data)
		}
		end = pos + found + 1
		before, ok := bytes.CutSuffix(data[pos:end], []byte("obj"))
		for numbers := 0; ok && numbers < 2; numbers++ {
			before, ok = cutLastNumber(before)
		}
		if ok {
			return pos + len(before), end
		}
		pos = end
	}
}

func cutLastNumber(text []byte) (before []byte, found bool) {
	end := len(text)
	for end > 0 && syntax.IsSpace(text[end-1]) {
		end--
	}
	start := end
	for start > 0 && text[start-1]-'0' <= 9 {
		start--
	}
	return text[:start], start < end
}

// scanContainers adds the members of the object streams that the scan found.
func (d *Document) scanContainers() {
	objects := &d.scanned.objects
	position := func(at location) int {
		if at.kind == inStream {
			at = objects.get(uint32(at.offset))
		}
		return at.offset
	}
	for _, num := range d.scanned.containers {
		here := objects.get(num).offset
		inUse := d.loaded(num) != nil
		members := d.container(num).members
		for i, m := range members {
			if !d.Meter.Work(locationBytes) {
				return
			}
			if m.num != num && position(objects.get(m.num)) <= here {
				objects.set(int(m.num), location{offset: int(num), index: int32(i), kind: inStream}, d.scanned.memory)
			}
		}
		if !inUse && d.Meter.CacheFull() {
			d.forget(num)
		}
	}
}

// rebuild replaces the cross-reference data with a scan, and does without the
// trailer, the catalog or the page tree where it must.
func (d *Document) rebuild() error {
	d.Repaired, d.missed = true, false
	d.dropXref()
	d.scanFile()
	d.unfinished = !bytes.Contains(d.data[d.scanned.last:], []byte("%%EOF"))
	d.xref, d.Trailers = d.scanned.objects, d.scanned.trailers
	if !d.trailer("Encrypt").Exists() && d.scanned.encrypt.Kind == syntax.Ref {
		text := fmt.Appendf(nil, "/Encrypt %d 0 R>>", d.scanned.encrypt.Num)
		budget.Append(d.scanned.memory, &d.Trailers, d.Dict(syntax.Object{Raw: text, Kind: syntax.Dict}))
	}
	if err := d.unlock(); err != nil {
		return err
	}
	d.scanContainers()
	d.xref = d.scanned.objects
	if d.readCatalog() == nil {
		return nil
	}
	var loose []pageNode
	defer budget.Free(d.Meter.Budget, &loose)
	for ref := range d.Objects {
		if d.Meter.Err() != nil {
			break
		}
		d.TrimCache()
		switch kind := d.Dict(ref).Get("Type"); {
		case kind.Is("Catalog"):
			d.root = ref
		case kind.Is("Page"):
			budget.Append(d.Meter.Budget, &loose, pageNode{object: ref})
		}
	}
	d.Catalog = d.Dict(d.root)
	if d.readPageTree() == nil {
		return nil
	}
	d.pages, loose = loose, d.pages
	d.missed = true // only the page tree says how many there were
	if len(d.pages) == 0 {
		return errStructure
	}
	return nil
}
