package ole

import (
	"math"

	"github.com/docread/docread/internal/format/budget"
)

const (
	maxRegularSector = 0xFFFFFFFA
	endOfChain       = 0xFFFFFFFE
	pageSize         = 1 << sectorShiftV3 // bytes of a table that are read at a time
)

// A table is the FAT or the mini FAT: for each sector, the next of its chain.
type table struct {
	budget   *budget.Budget
	shift    uint     // of the size of a sector
	count    uint32   // of the sectors that exist
	base     int64    // where sector 0 starts
	read     readFunc // reads the sectors
	data     []byte   // all that read reads, if that is in memory
	links    *Stream  // the table itself
	page     []byte   // the piece of links that was read last
	pageAt   int64
	buffer   []byte   // for a page that is not in memory
	adjacent bool     // where links is missing, a chain goes on in the next sector
	claimed  []uint64 // a bit for each sector that a chain has taken
}

type readFunc func(p []byte, offset int64) (int, error)

func newTable(b *budget.Budget, shift uint, base, size int64, read readFunc) (table, error) {
	count := min((max(size-base, 0)+1<<shift-1)>>shift, maxRegularSector)
	claimed, ok := budget.Make[uint64](b, (count+63)/64)
	if !ok {
		return table{}, b.Err()
	}
	return table{budget: b, shift: shift, count: uint32(count), base: base, read: read, claimed: claimed}, nil
}

func (t *table) offset(sector uint32) int64 { return t.base + int64(sector)<<t.shift }

// claim reports whether the sector exists and was free, and takes it.
func (t *table) claim(sector uint32) bool {
	if sector >= t.count || t.claimed[sector/64]&(1<<(sector%64)) != 0 {
		return false
	}
	t.claimed[sector/64] |= 1 << (sector % 64)
	return true
}

// free gives back the sectors that follow took for s.
func (t *table) free(s *Stream) {
	t.budget.Work(budget.Step * int(s.present>>t.shift))
	var start int64
	for _, e := range s.extents {
		for at := e.offset - (e.end - start); at < e.offset; at += 1 << t.shift {
			sector := (at - t.base) >> t.shift
			t.claimed[sector/64] &^= 1 << (sector % 64)
		}
		start = e.end
	}
}

// next returns the sector after the given one.
func (t *table) next(sector uint32) (uint32, error) {
	at := int64(sector) * sectorNumberLength
	if at < t.pageAt || at+sectorNumberLength > t.pageAt+int64(len(t.page)) {
		err := t.turnTo(at - at%pageSize)
		if at+sectorNumberLength > t.pageAt+int64(len(t.page)) {
			if t.adjacent {
				return sector + 1, unlessDamage(err)
			}
			return endOfChain, unlessDamage(err)
		}
	}
	return le.Uint32(t.page[at-t.pageAt:]), nil
}

// leadsToNeighbour reports whether the page at hand says that a chain goes on in the next sector, as most do.
func (t *table) leadsToNeighbour(sector uint32) bool {
	at := int64(sector)*sectorNumberLength - t.pageAt
	return at >= 0 && at+sectorNumberLength <= int64(len(t.page)) && le.Uint32(t.page[at:]) == sector+1
}

// turnTo reads the page at an offset in the table, or what there is of it.
func (t *table) turnTo(offset int64) error {
	t.page, t.pageAt = t.links.view(offset, pageSize), offset
	if t.page != nil && t.budget.Check() == nil {
		return nil
	}
	if t.buffer == nil {
		t.buffer = make([]byte, pageSize)
	}
	n, err := t.links.read(t.buffer, offset)
	t.page = t.buffer[:n]
	return err
}

// follow returns the chain that starts at sector, up to size bytes. It ends
// early at a sector that is missing or was taken before.
func (t *table) follow(sector uint32, size int64) (*Stream, error) {
	s := budget.Alloc[Stream](t.budget)
	if s == nil {
		return nil, t.budget.Err()
	}
	s.size, s.source, s.data = size, t.read, t.data
	s.extents = budget.Lend(t.budget, s.first[:])
	for s.present < size && t.claim(sector) {
		offset, length := t.offset(sector), int64(1)<<t.shift
		for length < size-s.present && t.leadsToNeighbour(sector) && t.claim(sector+1) {
			sector++
			length += 1 << t.shift
		}
		if !s.grow(t.budget, offset, min(length, size-s.present)) {
			return nil, t.budget.Err()
		}
		if s.present == size {
			break
		}
		var err error
		sector, err = t.next(sector)
		if err != nil {
			return nil, err
		}
	}
	return s, nil
}

// locateFAT finds the sectors of the FAT through the DIFAT, [MS-CFB] 2.5. The
// header's counts are often wrong, so only the size of the file limits them.
func (f *File) locateFAT(shift uint) (err error) {
	sectorSize := int64(1) << shift
	f.sectors, err = newTable(f.budget, shift, sectorSize, f.size, f.read)
	if err != nil {
		return err
	}
	t := &f.sectors
	t.data, t.links = f.data, &Stream{source: t.read, data: f.data}
	need := int64(t.count) * sectorNumberLength
	numbers, next := f.header[headerDIFATAt:], le.Uint32(f.header[firstDIFATAt:])
	var buffer []byte
	for {
		for ; len(numbers) >= sectorNumberLength && t.links.present < need; numbers = numbers[sectorNumberLength:] {
			if !t.links.grow(f.budget, t.offset(le.Uint32(numbers)), sectorSize) {
				return f.budget.Err()
			}
		}
		if t.links.present >= need || !t.claim(next) {
			return nil
		}
		if buffer == nil {
			buffer = make([]byte, sectorSize)
		}
		if _, err := f.read(buffer, t.offset(next)); err != nil {
			return unlessDamage(err)
		}
		last := sectorSize - sectorNumberLength
		numbers, next = buffer[:last], le.Uint32(buffer[last:])
	}
}

// miniTable returns the table of the small streams, which lie in the root entry's stream.
func (f *File) miniTable() (*table, error) {
	if f.mini != nil {
		return f.mini, nil
	}
	// Some writers leave the root's size short, so its chain decides.
	container, err := f.sectors.follow(f.root.start, math.MaxInt64)
	if err != nil {
		return nil, err
	}
	t, err := newTable(f.budget, miniSectorShift, 0, container.present, container.read)
	if err != nil {
		return nil, err
	}
	t.data = container.view(0, container.present)
	t.links, err = f.sectors.follow(le.Uint32(f.header[firstMiniFATAt:]), math.MaxInt64)
	if err != nil {
		return nil, err
	}
	f.mini, f.miniStream = &t, container
	return f.mini, nil
}
