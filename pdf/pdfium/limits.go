package pdfium

const (
	// The memory ceiling of a sandbox. The module starts with more than half
	// of the least, and addresses no more than the most.
	defaultMemoryBytes = 256 << 20
	minMemoryBytes     = 32 << 20
	maxMemoryBytes     = 2<<30 - 64<<10

	maxDefaultInstances = 4
	maxCompileWorkers   = 4

	// A file up to this share of the ceiling is copied into the sandbox. A
	// larger one is read through a callback, which is slower.
	copiedFileShare = 8

	// A picture takes at most this share of the ceiling.
	pictureShare     = 4
	defaultMaxPixels = 2_000_000
	maxPictureSide   = 8000
	maxDotsPerInch   = 300

	// More annotations on a page are CodeResourceExceeded. Removing one takes
	// PDFium time in proportion to their number.
	maxAnnotations = 100_000

	// What is held for each annotation and glyph of a page, and how often a
	// field's value is copied, on the way out of the sandbox.
	bytesPerAnnotation = 40
	bytesPerGlyph      = 56
	valueCopies        = 3

	// However small the limit, this much of a page is read, so that it is
	// judged on the same glyphs.
	minGlyphsRead = 1 << 16

	// Further links of a page, and longer ones, are plain text.
	maxLinks     = 1000
	maxLinkBytes = 8 << 10
	// A page with more objects is a map or a plot, and its rules are not asked for.
	maxRuledObjects = 5000
	// In points. PDFium's bounds of a stroke are twice as thick as it is.
	thickestRule = 3

	// In ems: no letter is wider or taller, and boxes that differ by less are on one level.
	widestLetter  = 1.1
	tallestLetter = 4
	sameLevel     = 0.1

	// Fewer unmapped letters than this are too few to tell prose by.
	minProseLetters = 20

	// A page is CodeTextUnmapped if more than one in this many of its glyphs
	// has no character. Fewer are usually bullets and symbols.
	unmappedShare = 10
)
