package tape

// A Recording is Events as a value that is comparable and never changes, so that
// it can pass from one goroutine to another. Only this module can make one.
type Recording struct{ events, text string }

// RecordingOf returns a copy of s, which are the events of a text.
func RecordingOf(s Events, text string) Recording { return Recording{string(s), text} }

// Describes reports whether r has events, and they are those of text.
func Describes(r Recording, text string) bool { return r.events != "" && r.text == text }

// AppendEvents appends the events of r to dst. It is no method, since r is opaque to the users of the module.
func AppendEvents(dst Events, r Recording) Events { return append(dst, r.events...) }

// SizeOf returns the bytes that r takes beside its text.
func SizeOf(r Recording) int { return len(r.events) }
