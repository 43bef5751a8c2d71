package content

const (
	// Deeper nesting of forms is resource_exceeded.
	maxFormDepth = 40

	maxOperands       = 1 << 16  // older ones are dropped
	maxSavedStates    = 1 << 10  // deeper ones are counted, not saved
	maxActualText     = 64 << 10 // bytes; a longer replacement is ignored
	maxStringBytes    = 8 << 20  // the rest of a shown string is cut, as damage
	maxFieldBytes     = 1 << 20  // the rest of a field's value is cut
	maxStrayOperators = 16       // more unknown operators mean that a stream is damaged

	maxLinkBytes  = 8 << 10 // a longer target is ignored
	maxBookmarks  = 1 << 11 // further ones are not read
	maxTagDepth   = 64      // structure elements further up are not read
	maxPathParts  = 1 << 14 // the rest of a path is not looked at
	maxPathCurves = 1 << 8  // nor is the rest of one with more curves, which is a figure

	// A form without text is a picture if it has few straight lines or is longer than
	// maxSketchBytes, or once the page has drawn maxSketchWork of such forms. Otherwise its rules count.
	minStraightness = 3
	maxSketchBytes  = 16 << 10
	maxSketchWork   = 1 << 20

	// Room for this many operands is made at once: a kerned line of text.
	usualOperands = 128
	// The page is given this many glyphs at a time.
	batchLetters = 160
	// More space for one string is not kept for the next page.
	keptScratchBytes = 64 << 10
	// A longer form is decoded each time that it is drawn.
	maxCachedFormBytes = 1 << 20

	// Charges, in the budget's units.
	glyphWork    = 24
	operatorWork = 4
	strokeWork   = 16
	formWork     = 256
	batchWork    = 2048 // see interpreter.charge
)
