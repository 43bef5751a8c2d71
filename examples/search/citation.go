package main

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/docread/docread"
	"github.com/docread/docread/text"
)

// A structure places the parts of a file in its text, as docread gave them.
type structure struct {
	Sections    []docread.Section    `json:"sections,omitempty"`
	Outline     []docread.Heading    `json:"outline,omitempty"`
	Attachments []docread.Attachment `json:"attachments,omitempty"`
}

// A citation tells a person where to look in a file.
type citation struct {
	Attachment string         `json:"attachment,omitempty"` // its path, from the outermost inward
	Sections   []citedSection `json:"sections,omitempty"`   // outermost first, such as a message and a page of its attachment
	Heading    string         `json:"heading,omitempty"`
}

type citedSection struct {
	Kind   string `json:"kind"`
	Number int    `json:"number"`
	Name   string `json:"name,omitempty"`
	Path   string `json:"path,omitempty"` // of the attachment that it is part of
}

// withoutText gives the paths of the attachments that gave no text, such as photographs.
func (s structure) withoutText() []string {
	var paths []string
	for _, a := range s.Attachments {
		if a.Start == a.End {
			paths = append(paths, a.Path)
		}
	}
	return paths
}

// startsAttachment reports whether an attachment's text starts at a byte. The
// line before that names it.
func (s structure) startsAttachment(offset int) bool {
	return slices.ContainsFunc(s.Attachments, func(a docread.Attachment) bool { return a.Start == offset && a.Start < a.End })
}

// around gives the nearest starts and ends of attachments, and of sections but
// for the kinds to pass, before a byte of the text and after it.
func (s structure) around(offset int, pass ...string) (before, after int) {
	var bounds []int
	for _, a := range s.Attachments {
		if a.Start < a.End {
			bounds = append(bounds, a.Start, a.End)
		}
	}
	for _, section := range s.Sections {
		if !slices.Contains(pass, section.Kind) {
			bounds = append(bounds, section.Start, section.End)
		}
	}
	after = math.MaxInt
	for _, bound := range bounds {
		if bound <= offset {
			before = max(before, bound)
		} else {
			after = min(after, bound)
		}
	}
	return before, after
}

// cite gives the place of a byte of the text.
func (s structure) cite(offset int) citation {
	var c citation
	for _, a := range s.Attachments {
		if a.Start <= offset && offset < a.End {
			c.Attachment = a.Path
		}
	}
	for _, section := range s.Sections {
		// A member of an archive is cited as an attachment.
		if section.Start <= offset && offset < section.End && section.Kind != text.KindMember {
			c.Sections = append(c.Sections, citedSection{section.Kind, section.Number, section.Name, section.Path})
		}
	}
	boundary, _ := s.around(offset, text.KindPage, text.KindChapter) // over which a heading reaches
	for _, heading := range s.Outline {
		if boundary <= heading.Start && heading.Start <= offset {
			c.Heading = heading.Text
		}
	}
	return c
}

// describe gives such as `attachment plan.pdf, page 3, under "Costs"`, or "".
func (c citation) describe() string {
	var outer, inner []string
	if c.Attachment != "" {
		inner = append(inner, "attachment "+c.Attachment)
	}
	named := ""
	for _, section := range c.Sections {
		place := fmt.Sprint(section.Kind, " ", section.Number)
		named = section.Name
		if named != "" {
			place += ` "` + named + `"`
		}
		if section.Path == c.Attachment {
			inner = append(inner, place)
		} else {
			outer = append(outer, place)
		}
	}
	if c.Heading != "" && c.Heading != named {
		inner = append(inner, `under "`+c.Heading+`"`)
	}
	return strings.Join(append(outer, inner...), ", ")
}
