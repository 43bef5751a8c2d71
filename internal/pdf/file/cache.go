package file

// A cache has what is costly to load again. It is held by Meter.Cache.
type cache struct {
	containers map[uint32]*objectStream
	dicts      map[origin]*largeDict
	// The objects that were read from a Source by their offsets, and where each ends by its last byte.
	texts map[int][]byte
	ends  map[*byte]int
}

// An origin is the text of a dictionary, and the object whose key encrypts it.
type origin struct {
	start  *byte
	length int
	num    uint32
}

// A largeDict is split only once, however often it is referred to.
type largeDict struct {
	Dict
	damaged bool
	longest int // of its numbers and names, which each user may convert
}

func (d *Document) dropCache() {
	d.cache = cache{}
	d.Meter.Cache.ReleaseAll()
}

// TrimCache releases all of Meter.Cache if that is full, and reports whether it
// did. The caller then lets go of each Dict and Object that it has loaded.
func (d *Document) TrimCache() bool {
	if !d.Meter.CacheFull() {
		return false
	}
	d.dropCache()
	return true
}

// keepCache exempts the objects so far from TrimCache, since the catalog
// and the page tree point into them.
func (d *Document) keepCache() {
	d.kept, d.cache = d.cache, cache{dicts: d.cache.dicts}
	d.kept.dicts = nil
	d.Meter.KeepCache()
}
