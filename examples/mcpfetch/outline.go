package main

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/docread/docread"
	"github.com/docread/docread/text"
)

// outline lists the headings from base on, each with the start_index that jumps
// there. Of too many it keeps the upper levels, and then an even spread.
func outline(result docread.Result, base int) string {
	all := slices.DeleteFunc(slices.Clone(result.Outline), func(h docread.Heading) bool { return h.Start < base })
	kept := upperLevels(all)
	if len(kept) == 0 {
		return ""
	}
	lines := []string{"Outline, with the start_index of each heading:"}
	if len(kept) > maxOutlineHeadings || len(kept) < len(all) {
		lines[0] = fmt.Sprintf("Outline (a choice of the %d headings), with the start_index of each:", len(all))
	}
	index, shown := 0, min(len(kept), maxOutlineHeadings)
	for i := range shown {
		h := kept[i*len(kept)/shown]
		index += utf8.RuneCountInString(result.Text[base:h.Start])
		base = h.Start
		lines = append(lines, fmt.Sprintf("%d: %s %s", index, strings.Repeat("#", h.Level), text.OneLine(h.Text, maxHeadingBytes)))
	}
	return strings.Join(lines, "\n")
}

// upperLevels drops the deepest level while the headings are too many, and enough of them remain.
func upperLevels(headings []docread.Heading) []docread.Heading {
	for level := 6; level > 1 && len(headings) > maxOutlineHeadings; level-- {
		upper := slices.DeleteFunc(slices.Clone(headings), func(h docread.Heading) bool { return h.Level >= level })
		if len(upper) < minOutlineHeadings {
			break
		}
		headings = upper
	}
	return headings
}
