package mail

// The fixed bounds. Passing maxDepth or maxParts is fault.ErrResource.
const (
	maxDepth = 48     // parts within each other, which bounds recursion
	maxParts = 10_000 // of one message, which bounds time

	// A field is decoded in one step, so its length bounds the time between two
	// looks at the context. The rest of it is dropped, with a note.
	maxField     = 256 << 10 // bytes of a header field
	maxParameter = 8 << 10   // bytes of a field that describes a part
	maxGuesses   = 8         // words of unknown charset in a field for which one is guessed; the rest are Windows-1252

	maxLine      = 4 << 10  // bytes of a line that are looked at in one piece
	maxHeldPlain = 32 << 10 // bytes of plain text that wait for a better alternative; more is the body
	maxHeldRich  = 1 << 20  // likewise of HTML or RTF
	maxHeldParts = 64       // likewise of parts
	maxSample    = 8 << 10  // bytes of text by which alternatives are compared
)

// The work of steps that cost far more than the few bytes which ask for them,
// because they set up decoders and buffers.
const (
	partWork = 1 << 10
	wordWork = 128 // of an encoded word
)
