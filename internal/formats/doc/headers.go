package doc

import "github.com/docread/docread/internal/shared/tape"

// The stories of the header part, [MS-DOC] 2.3.3: separators of notes, then six for each section.
const (
	separatorStories = 6
	sectionStories   = 6
)

// The stories of a section in the order in which they are written: for even
// pages, for odd ones and for the first.
var headerOrder = [2][3]int{{0, 1, 4}, {2, 3, 5}}

// writeHeaders writes each distinct header, then each distinct footer.
func (r *reader) writeHeaders() {
	if r.fib.starts[partHeaders+1] == r.fib.starts[partHeaders] || r.done() {
		return
	}
	stories := r.plc(fcPlcfHdd, 0, "a header")
	held, seen := tape.New(r.out), tape.Distinct{}
	write := func(name string, i int) {
		if start, end := stories.start(i), stories.start(i+1); start < end {
			r.out.Lost(name, r.newStory(&held, partHeaders).write(start, end))
			held.FlushOnce(&seen)
		}
	}
	if r.fib.old { // it stores only the stories that are used
		for i := 0; i < stories.count && !r.done(); i++ {
			write("a header", i)
		}
		return
	}
	for kind, name := range []string{"a header", "a footer"} {
		for section := separatorStories; section < stories.count && !r.done(); section += sectionStories {
			for _, i := range headerOrder[kind] {
				if section+i < stories.count {
					write(name, section+i)
				}
			}
		}
	}
}
