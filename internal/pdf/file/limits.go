package file

// Passing one of these bounds is resource_exceeded.
const (
	// MaxStreamBytes bounds one decoded stream, or all content of one page, and
	// so the time of one token, which cannot be interrupted.
	MaxStreamBytes   = 128 << 20
	maxXrefSections  = 4096 // each key of the trailer is looked for in all of them
	maxPageTreeDepth = 256  // bounds recursion
)

// What lies beyond one of these bounds reads as missing or damaged.
const (
	maxObjectNumber = 1<<23 - 1 // the largest that ISO 32000-1, annex C allows
	maxLoadDepth    = 16        // objects that must be loaded to load another
	maxFilters      = 8
	maxParents      = 64
	headerWindow    = 1 << 20 // bytes searched for the header
)

// Tuning.
const (
	indexedDictEntries = 32       // a larger dictionary gets a map
	largeDictEntries   = 256      // a dictionary with more is held and cached
	largeDictBytes     = 16 << 10 // and so is a longer one
	walkedPages        = 64       // a larger page tree is trusted where it can be
	pooledBufferBytes  = 4 << 20  // a larger buffer is left to the collector
	pooledShare        = 16       // a pooled buffer is used if it takes at most this share of the free memory
	objectWork         = 64       // the charge for loading an object
	elementWork        = 8        // the charge for an element of an array
	streamWork         = 1024     // the charge for setting up a filter
)
