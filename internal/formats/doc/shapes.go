package doc

import (
	"github.com/docread/docread/internal/shared/odraw"
	"github.com/docread/docread/internal/shared/tape"
	"github.com/docread/docread/internal/shared/utf16"
	"github.com/docread/docread/text"
)

// Anchors, text boxes and pictures, [MS-DOC] 2.9.253, 2.9.106 and 2.9.192.
const (
	spaSize     = 26
	ftxbxsSize  = 22
	fReusableAt = 8
	textIDShift = 16 // below it is a box's place in its chain

	picfSize    = 68
	mmAt        = 6
	mmShapeFile = 0x66

	aTextBox = "a text box"
)

// A shape is the text that hangs on one anchor: that of one shape, or of all in a group.
type shape struct {
	items []shapeItem
	used  bool
}

type shapeItem struct {
	box                  int // from 1
	wordArt, description []byte
}

// boxes are the text boxes of the body or of the headers.
type boxes struct {
	loaded  bool
	anchors plc
	stories plc
	used    []bool // written
	claimed []bool // reached from an anchor
}

type drawings struct {
	shapes map[uint32]*shape // by identifier, nil until first needed
	count  int
	boxes  [2]boxes
}

// boxes loads the tables for partTextboxes or partHeaderTextboxes.
func (r *reader) boxes(part int) *boxes {
	b := &r.drawings.boxes[part-partTextboxes]
	if b.loaded {
		return b
	}
	b.loaded = true
	stories, itemSize := fcPlcftxbxTxt, ftxbxsSize
	if part == partHeaderTextboxes {
		stories = fcPlcfHdrtxbxTxt
	}
	if r.fib.old {
		itemSize = 0
	} else {
		b.anchors = r.plc(fcPlcSpaMom+part-partTextboxes, spaSize, aTextBox)
	}
	b.stories = r.plc(stories, itemSize, aTextBox)
	b.used, b.claimed = make([]bool, b.stories.count), make([]bool, b.stories.count)
	return b
}

// boxPart returns the part that holds the story's text boxes, or partMain if it can have none.
func (s *story) boxPart() int {
	switch s.part {
	case partMain:
		return partTextboxes
	case partHeaders:
		return partHeaderTextboxes
	}
	return partMain
}

// anchor puts off the text of the shape that is anchored at cp until the paragraph ends.
func (s *story) anchor(cp int64, visible bool) {
	if s.boxPart() == partMain {
		return
	}
	b := s.boxes(s.boxPart())
	i := b.anchors.at(cp - s.fib.starts[s.part])
	if i < 0 {
		return
	}
	if s.drawings.shapes == nil {
		s.readShapes()
	}
	found := s.drawings.shapes[le.Uint32(b.anchors.item(i))]
	if found == nil || found.used || !s.spend(int64(len(found.items))) {
		return
	}
	found.used = true
	// The boxes of a removed shape, or of a repeated header, must not turn up after the body.
	for _, item := range found.items {
		if item.box > 0 && item.box <= len(b.claimed) {
			b.claimed[item.box-1] = true
		}
	}
	if visible && len(s.anchored) < maxShapes {
		s.begin()
		s.anchored = append(s.anchored, found)
	}
}

func (s *story) writeAnchored() {
	if len(s.anchored) > 0 {
		s.sink.StartLink("")
	}
	for _, found := range s.anchored {
		for _, item := range found.items {
			if s.err != nil || s.out.Done() {
				break
			}
			s.sink.Paragraph()
			s.inCode = false
			s.showItem(item)
			if item.box > 0 {
				s.writeBox(s.sink, s.boxPart(), item.box-1)
			}
		}
	}
	s.anchored = s.anchored[:0]
}

func (s *story) showItem(item shapeItem) {
	if len(item.wordArt) == 0 {
		s.sink.Image(odraw.AltText(item.description, maxString), "")
		return
	}
	s.sink.Space()
	s.sink.String(utf16.String(item.wordArt, maxString))
	s.sink.Space()
}

// writeBox writes a text box once. The boxes of a chain share one story.
func (r *reader) writeBox(sink tape.Sink, part, index int) {
	b := r.boxes(part)
	if index >= len(b.used) || b.used[index] {
		return
	}
	b.used[index] = true
	box := r.newStory(sink, part)
	r.out.Lost(aTextBox, box.write(b.stories.start(index), b.stories.start(index+1)))
}

// writeUnanchored writes the text boxes that no anchor has led to, as is the case for all of Word 6.
func (r *reader) writeUnanchored(part int) {
	if r.fib.starts[part+1] == r.fib.starts[part] || r.done() {
		return
	}
	b := r.boxes(part)
	count := b.stories.count
	if !r.fib.old {
		count-- // the last story is a spare one
	}
	for i := 0; i < count && !r.done(); i++ {
		if !b.claimed[i] && uint16At(b.stories.item(i), fReusableAt) == 0 {
			r.writeBox(r.out, part, i)
		}
	}
}

// readShapes reads an OfficeArtContent: a container for all drawings, then each after a byte.
func (r *reader) readShapes() {
	r.drawings.shapes = map[uint32]*shape{}
	_, rest := odraw.Cut(r.table(fcDggInfo, "a drawing"))
	for len(rest) > odraw.HeaderSize {
		var drawing odraw.Record
		drawing, rest = odraw.Cut(rest[1:])
		for member := range drawing.Find(odraw.SpgrContainer).Children() {
			top := member
			if member.Type == odraw.SpgrContainer {
				top, _ = odraw.Cut(member.Body)
			}
			if items := r.appendItems(nil, member, 0); items != nil {
				r.drawings.shapes[top.Find(odraw.FSP).Uint32(0)] = &shape{items: items}
			}
		}
	}
}

func (r *reader) appendItems(items []shapeItem, record odraw.Record, depth int) []shapeItem {
	switch {
	case r.drawings.count == maxShapes:
	case record.Type == odraw.SpgrContainer && depth < maxGroupDepth:
		for member := range record.Children() {
			items = r.appendItems(items, member, depth+1)
		}
	case record.Type == odraw.SpContainer:
		if item, ok := r.itemOf(odraw.ParseShape(record)); ok {
			r.drawings.count++
			items = append(items, item)
		}
	}
	return items
}

func (r *reader) itemOf(s odraw.Shape) (shapeItem, bool) {
	item := shapeItem{box: int(max(s.TextID, s.Textbox.Uint32(0)) >> textIDShift), wordArt: s.WordArt}
	if r.out.Style() == text.StyleMarkdown {
		item.description = s.Description
	}
	return item, !s.Deleted && item.box+len(item.wordArt)+len(item.description) > 0
}

// picture writes the WordArt or the description of a shape that stands in the line.
func (s *story) picture(location int64) {
	if s.fib.old {
		return
	}
	rest := s.sizedData(location)
	hasName := uint16At(rest, mmAt) == mmShapeFile
	if rest = from(rest, picfSize); hasName {
		rest = from(rest, 1+int(byteAt(rest, 0)))
	}
	if record, _ := odraw.Cut(rest); record.Type == odraw.SpContainer {
		if item, ok := s.itemOf(odraw.ParseShape(record)); ok {
			s.begin()
			s.showItem(item)
		}
	}
}

// sizedData returns the start of a structure in the Data stream that begins
// with its size. Many files have locations that lead nowhere, which is no loss.
func (r *reader) sizedData(location int64) []byte {
	if location == unset {
		return nil
	}
	size, _ := r.loadData(location, 4)
	data, _ := r.loadData(location, int64(uint32At(size, 0)))
	return data
}
