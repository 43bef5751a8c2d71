package mail

// The fixed bounds. Passing maxDepth or maxParts is fault.ErrResource.
const (
	maxDepth     = 48        // parts within each other
	maxParts     = 10_000    // of one message
	maxField     = 256 << 10 // bytes of a header field; the rest is dropped
	maxParameter = 8 << 10   // bytes of a field that describes a part; likewise
	maxLine      = 4 << 10   // bytes of a line that are looked at in one piece
	maxHeldPlain = 32 << 10  // bytes of plain text that wait for a better alternative; more is the body
	maxHeldRich  = 1 << 20   // likewise of HTML or RTF
	maxHeldParts = 64        // likewise of parts
	maxSample    = 8 << 10   // bytes of text by which alternatives are compared
	maxGuesses   = 8         // words of unknown charset in a field for which one is guessed; the rest are Windows-1252
	maxNames     = 20        // attachments that the note names; the rest are counted
	maxNameBytes = 120       // of each name
	maxNoteBytes = 900       // of all names
)
