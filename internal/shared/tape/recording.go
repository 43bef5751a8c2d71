package tape

// A Recording is Events as a value that is comparable and never changes, so that
// it can pass from one goroutine to another. Only this module can make one.
type Recording struct{ events string }

// RecordingOf returns a copy of s.
func RecordingOf(s Events) Recording { return Recording{string(s)} }

// EventsOf returns a copy of the events of r. It is no method, since r is opaque to the users of the module.
func EventsOf(r Recording) Events { return Events(r.events) }

// SizeOf returns the bytes that r takes.
func SizeOf(r Recording) int { return len(r.events) }
