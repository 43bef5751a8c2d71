package ppt

// The fixed bounds. Passing one of these is fault.ErrResource.
const (
	maxRecord     = 64 << 20 // bytes of a slide, or of a list in the document record
	maxObjects    = 1 << 20  // persist objects, as many as their identifiers can name
	maxSlides     = 1 << 17  // entries of a list of slides, masters or notes
	maxTexts      = 1 << 16  // outline texts of one slide
	maxGroupDepth = 64       // groups within groups
)

// Passing one of these changes the layout, or leaves out a detail, without a code.
const (
	maxTableCells = 1 << 16 // a larger table reads as a group of shapes
	maxRuns       = 1 << 16 // runs, links or fields of one text; further text is unformatted
	maxLinks      = 1 << 16 // targets of hyperlinks
	maxSummary    = 4 << 20 // bytes of the properties in which old files keep those
	maxFonts      = 1 << 10 // fonts whose names are looked at
	maxMasters    = 1 << 10 // masters whose bullets are known
	maxString     = 4 << 10 // bytes of a footer, a link's target or a picture's description
	maxTitle      = 1 << 10 // bytes of a title that name its section
	maxPooled     = 1 << 20 // bytes of a buffer that is kept for the next file
	pieceLength   = 8 << 10 // characters that are decoded at a time
)
