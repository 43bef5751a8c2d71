package rtf

// The fixed bounds. Passing maxDepth, maxHeld or maxEquation is
// fault.ErrResource; passing another changes the layout or ignores a definition.
const (
	maxDepth       = 4096      // groups within each other
	maxHeld        = 16 << 20  // bytes of notes, headers, footers and text boxes that wait for their turn
	maxStories     = 16        // notes and text boxes within each other; deeper ones read in place
	maxDefinitions = 1 << 14   // fonts, styles, lists and list overrides, each
	maxValue       = 4 << 10   // bytes of a field's instruction, a name or a label
	maxEquation    = 1 << 20   // bytes of an equation as XML
	maxStyleChain  = 16        // styles that one style inherits from
	lookAhead      = 32 << 10  // bytes of a paragraph or table that are held before they are written
	maxPooled      = 256 << 10 // bytes of a buffer that is kept for the next document
)
