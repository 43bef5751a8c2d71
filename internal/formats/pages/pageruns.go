package pages

import (
	"fmt"
	"strings"
)

// maxNamedPages is how many runs of pages a note names.
const maxNamedPages = 12

// pageRuns names a rising series of pages: "pages 2, 5 to 7 and 3 more".
type pageRuns struct {
	runs           [][2]int
	count, unnamed int
}

func (r *pageRuns) add(page int) {
	r.count++
	switch last := len(r.runs) - 1; {
	case last >= 0 && r.runs[last][1] == page-1:
		r.runs[last][1] = page
	case len(r.runs) < maxNamedPages:
		r.runs = append(r.runs, [2]int{page, page})
	default:
		r.unnamed++
	}
}

func (r *pageRuns) String() string {
	names := make([]string, len(r.runs))
	for i, run := range r.runs {
		names[i] = fmt.Sprint(run[0])
		if run[1] != run[0] {
			names[i] += fmt.Sprint(" to ", run[1])
		}
	}
	switch list := strings.Join(names, ", "); {
	case r.count == 1:
		return "page " + list
	case r.unnamed > 0:
		return fmt.Sprintf("pages %s and %d more", list, r.unnamed)
	default:
		return "pages " + list
	}
}
