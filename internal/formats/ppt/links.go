package ppt

import (
	"github.com/docread/docread/internal/shared/odraw"

	"github.com/docread/docread/internal/shared/utf16"
)

// Property sets, [MS-OLEPS] 2.20 and 2.21, and their hyperlinks, [MS-OSHARED] 2.3.3.1.18.
const (
	summaryStream   = "\x05DocumentSummaryInformation"
	secondSetAt     = 64
	propertyCountAt = 4
	propertiesAt    = 8
	propertySize    = 8
	vtI4            = 0x03
	vtLPWSTR        = 0x1F
	vtBlob          = 0x41
	valuesOfLink    = 6 // four numbers, the target and the place within it
	stringOfTarget  = 1
)

func (r *reader) readLinks(objects odraw.Record) {
	r.targets = map[uint32]string{}
	var ids []uint32
	complete := true
	for link := range objects.Children() {
		if link.Type != rtExternalHyperlink || len(ids) == maxLinks {
			continue
		}
		id := link.Find(rtExternalHyperlinkAtom).Uint32(0)
		ids = append(ids, id)
		for s := range link.Children() {
			if s.Type == rtCString && s.Instance == stringOfTarget {
				r.targets[id] = utf16.String(s.Body, maxString)
			}
		}
		complete = complete && r.targets[id] != ""
	}
	if complete {
		return
	}
	// PowerPoint 97 and 2000 keep the targets among the file's properties, in the same order.
	summary, _ := r.file.Find(summaryStream).Bytes(maxSummary)
	for i, target := range summaryLinks(odraw.Record{Body: summary}, len(ids)) {
		if r.targets[ids[i]] == "" {
			r.targets[ids[i]] = target
		}
	}
}

// summaryLinks returns the targets in the first property that has the form of a list of count links.
func summaryLinks(summary odraw.Record, count int) []string {
	at := func(r odraw.Record, offset uint32) odraw.Record {
		return odraw.Record{Body: r.Body[min(offset, uint32(len(r.Body))):]}
	}
	set := at(summary, summary.Uint32(secondSetAt))
	for i := range min(set.Uint32(propertyCountAt), uint32(len(set.Body)/propertySize)) {
		c := &cursor{rest: at(set, set.Uint32(propertiesAt+int(i)*propertySize+4)).Body}
		kind, _, values := c.uint32(), c.uint32(), c.uint32()
		if kind != vtBlob || values != uint32(count*valuesOfLink) {
			continue
		}
		targets := make([]string, count)
		for link := range targets {
			for range valuesOfLink - 2 {
				if kind, _ := c.uint32(), c.uint32(); kind != vtI4 {
					return nil
				}
			}
			targets[link] = c.lpwstr()
			c.lpwstr()
		}
		return targets
	}
	return nil
}

func (c *cursor) lpwstr() string {
	kind, length := c.uint32(), int(min(c.uint32(), maxSummary))
	s := utf16.String(c.rest, min(2*length, maxString))
	if c.skip(2 * (length + length%2)); kind != vtLPWSTR {
		return ""
	}
	return s
}
