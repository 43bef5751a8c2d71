package rtf

// maxDepth is the groups within each other, each of which costs far more than its
// one byte. Passing it is fault.ErrResource.
const maxDepth = 4096

// Passing one of these changes the layout or leaves out a detail, without a code, and with a note if that shows.
const (
	maxStories    = 16        // notes and text boxes within each other, each a further copy; deeper ones read in place
	maxValue      = 4 << 10   // bytes of a name, a label or a shape's text that are read
	maxStyleChain = 16        // styles that one style inherits from, which each paragraph follows
	lookAhead     = 32 << 10  // bytes of a paragraph or table that are held before they are written
	maxBoxes      = 256 << 10 // bytes of text boxes that wait for their paragraph's end
)

// What is kept for the next story or document.
const (
	maxReusedBytes   = 64 << 10 // of a buffer
	maxReusedEntries = 256      // of a table
)
