package odf

// Bounds on text that is put off. Text that passes one is written where it
// stands, so the layout changes and the words do not.
const (
	maxDelayBytes = 1 << 20 // one paragraph's or sheet's shapes, a title, a header, a repeated row or cell
	maxNoteBytes  = 4 << 20 // all footnotes; likewise endnotes, headers and footers
	maxFormula    = 4 << 10 // of a formula, in which operands can still get brackets
	maxDelays     = 12      // delays within one another
)

// Bounds whose passing is reported as fault.ErrResource.
const (
	maxTableBytes    = 16 << 20  // styles, form controls, tracked deletions and declared footers together
	maxRevisits      = 1 << 12   // objects opened beyond one for each part
	maxRepeatedBytes = 256 << 20 // events that repeated rows and cells expand to
)

// Bounds that clamp without a report.
const (
	maxRows          = 1 << 24 // repeats of a row: the most that a sheet can have
	maxColumns       = 1 << 14 // repeats of a cell, and columns whose style is known
	maxSpaces        = 64      // of one text:s
	maxLists         = 1 << 15 // lists that a later one can continue
	maxDigits        = 20      // of one field of a number format
	maxCases         = 2       // further styles that a number format chooses by sign
	maxChoices       = 256     // of a drop-down field
	maxParents       = 32      // ancestors of a style
	maxName          = 256     // bytes of an identifier, a title or a literal in a number format
	maxDescription   = 2 << 10 // bytes of alt text
	maxManifestBytes = 1 << 20 // searched for the media type and for encryption
)
