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
