package ole

import (
	"math"

	"github.com/docread/docread/internal/format/budget"
)

const (
	maxRegularSector = 0xFFFFFFFA
	endOfChain       = 0xFFFFFFFE
)

// A table is the FAT or the mini FAT: for each sector, the next of its chain.
type table struct {
	budget   *budget.Budget
	shift    uint     // of the size of a sector
	count    uint32   // of the sectors that exist
	base     int64    // where sector 0 starts
	read     readFunc // reads the sectors
	links    *Stream  // the table itself
	page     []byte   // the piece of links that was read last
	pageAt   int64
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
	const pageSize = 1 << sectorShiftV3
	at := int64(sector) * sectorNumberLength
	if at < t.pageAt || at+sectorNumberLength > t.pageAt+int64(len(t.page)) {
		if t.page == nil {
			t.page = make([]byte, pageSize)
		}
		t.pageAt = at - at%pageSize
		n, err := t.links.read(t.page[:pageSize], t.pageAt)
		t.page = t.page[:n]
		if at+sectorNumberLength > t.pageAt+int64(n) {
			if t.adjacent {
				return sector + 1, unlessDamage(err)
			}
			return endOfChain, unlessDamage(err)
		}
	}
	return le.Uint32(t.page[at-t.pageAt:]), nil
}

// follow returns the chain that starts at sector, up to size bytes. It ends
// early at a sector that is missing or was taken before.
func (t *table) follow(sector uint32, size int64) (*Stream, error) {
	s := budget.Alloc[Stream](t.budget)
	if s == nil {
		return nil, t.budget.Err()
	}
	s.size, s.source = size, t.read
	for s.present < size && t.claim(sector) {
		if !s.grow(t.budget, t.offset(sector), min(1<<t.shift, size-s.present)) {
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
	t.links = &Stream{source: f.read}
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
	t.links, err = f.sectors.follow(le.Uint32(f.header[firstMiniFATAt:]), math.MaxInt64)
	if err != nil {
		return nil, err
	}
	f.mini, f.miniStream = &t, container
	return f.mini, nil
}
