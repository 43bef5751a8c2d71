package doc

// The fixed bounds. Passing one changes the layout, or leaves out a detail, without a code, and with a note if that shows.
const (
	// As many as an index can name.
	maxStyles = 1 << 12
	maxFonts  = 1 << 16
	maxLists  = 1 << 11 // definitions, and instances

	// Of recursion.
	maxStyleDepth = 32 // styles based on styles
	maxGroupDepth = 64 // groups within groups; deeper text boxes follow the body

	// Of what one paragraph or character can make us read or write.
	maxTemplate    = 256      // characters of the pattern of a list number
	maxPropertyRun = 16 << 10 // bytes of the properties of a paragraph, picture or form field
	maxString      = 4 << 10  // bytes of a picture's description or of WordArt
	maxGridRows    = 64       // rows that are looked ahead at for a table's columns
	maxGridSteps   = 1 << 13  // paragraphs in that look-ahead

	maxListBytes = 4 << 20  // read for the levels of all lists, whose size the file does not state
	maxFieldSpan = 64 << 10 // characters of a code, after which its field counts as unclosed
)

// The sizes of buffers.
const (
	arenaSize   = 128 << 10 // bytes of tables that need no allocation
	chunkLength = 4 << 10   // characters that are read at a time
)
