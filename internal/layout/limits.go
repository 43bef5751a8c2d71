package layout

const (
	// Passing one of these bounds, per page, is resource_exceeded.
	maxGlyphs    = 1 << 20
	maxFragments = 1 << 18
	maxTextBytes = 16 << 20 // of glyphs that stand for several characters

	// More blocks than this stay in the order in which they were drawn.
	maxOrderedBlocks = 512
	// A page with more glyphs leaves its buffers to the collector.
	pooledGlyphs = 1 << 17
)

// Distances, in ems.
const (
	wordGap      = 0.13 // a wider gap is a space
	kernedSpace  = 0.03 // a space character that leaves less only kerns
	abuttingGap  = 0.4  // text drawn at different times is one line if this close
	ideographGap = 0.55 // the word gap between ideographs
	fragmentGap  = 0.9  // a wider gap may part cells or columns
	cellGap      = 1.8  // a wider gap is a tab
	scriptShift  = 0.55 // superscripts and subscripts stay this near the baseline
	blockLeading = 1.9  // lines further apart are in different blocks
)

// A page's text is unmapped if this many glyphs in a row are, as of a word, or
// more than one glyph in unmappedShare.
const (
	unmappedRun   = 3
	unmappedShare = 20
)
