package doc

// The fixed bounds. Passing one of these is fault.ErrResource.
const (
	maxTable = 32 << 20 // bytes of the piece table, the style sheet or any other table
)

// Passing one of these changes the layout, or leaves out a detail, without a code.
const (
	maxStyles      = 1 << 12   // styles, as many as an index can name
	maxStyleDepth  = 32        // styles based on styles
	maxFonts       = 1 << 12   // fonts whose names are looked at
	maxLists       = 1 << 11   // list definitions, and list instances, as many as an index can name
	maxListBytes   = 4 << 20   // bytes of the levels of all lists
	maxTemplate    = 128       // characters of the pattern of a list number
	maxFieldSpan   = 64 << 10  // characters of a code, after which its field counts as unclosed
	maxShapes      = 1 << 16   // shapes with text; further text boxes follow the body
	maxGroupDepth  = 64        // groups within groups; deeper text boxes follow the body
	maxPropertyRun = 16 << 10  // bytes of the properties of a paragraph, picture or form field
	maxString      = 4 << 10   // bytes of a picture's description or of WordArt
	maxGridRows    = 64        // rows that are looked ahead at for a table's columns
	maxGridSteps   = 1 << 13   // paragraphs in that look-ahead
	arenaSize      = 128 << 10 // bytes of tables that need no allocation
	chunkLength    = 4 << 10   // characters that are read at a time
)
