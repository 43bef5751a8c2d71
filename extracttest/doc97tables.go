package extracttest

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

func (w *docWriter) addStyles() {
	const stiUser, istdNil, firstOwn = 0xFFE, 0xFFF, 15
	definitions := []string{w.style(0, Word97Style{Name: "Normal", BasedOn: istdNil})}
	for level := 1; level <= 9; level++ {
		definitions = append(definitions, w.style(level, Word97Style{Name: "heading " + strconv.Itoa(level)}))
	}
	definitions = append(definitions, slices.Repeat([]string{oleUint16s(0)}, firstOwn-len(definitions))...)
	for _, s := range w.Styles {
		if s.ForCharacters && s.BasedOn == 0 {
			s.BasedOn = istdNil
		}
		definitions = append(definitions, w.style(stiUser, s))
	}
	baseSize := 10
	if w.Word6 {
		baseSize = 8
	}
	w.tables[docStshf] = oleUint16s(18, len(definitions), baseSize, 1, 91, firstOwn, 0, 0, 0, 0) + strings.Join(definitions, "")
}

func (w *docWriter) style(sti int, s Word97Style) string {
	even := func(s string) string { return olePadded(s, len(s)+len(s)%2) }
	counted := func(s string) string { return even(oleUint16s(len(s)) + s) }
	kind, groups, properties := 1, 2, counted(oleUint16s(0)+s.Paragraph)+counted(s.Character)
	if s.ForCharacters {
		kind, groups, properties = 2, 1, counted(s.Character)
	}
	name := oleUint16s(0, w.length(s.Name)) + oleUTF16(s.Name+"\x00")
	if w.Word6 {
		name = even(string([]byte{byte(len(s.Name))}) + s.Name + "\x00")
	}
	return counted(oleUint16s(sti, s.BasedOn<<4|kind, groups, 8+len(name)+len(properties)) + name + properties)
}

func (w *docWriter) addFonts() {
	table := ""
	for _, f := range slices.Concat([]Word97Font{{Name: "Times New Roman"}}, w.Fonts) {
		name := oleZeros(34) + oleUTF16(f.Name+"\x00")
		if w.Word6 {
			name = f.Name + "\x00"
		}
		table += string([]byte{byte(5 + len(name)), 0, 0x90, 1, f.Charset, 0}) + name
	}
	if w.Word6 {
		w.tables[docFonts] = oleUint16s(2+len(table)) + table
	} else {
		w.tables[docFonts] = oleUint16s(1+len(w.Fonts), 0) + table
	}
}

func (w *docWriter) addLists() {
	if len(w.Lists) == 0 {
		return
	}
	var headers, levels, instances, overrides string
	for i, l := range w.Lists {
		restarts := min(l.RestartAt, 1)
		instances += oleUint32s(cmp.Or(l.Of, i+1), 0, 0, restarts)
		overrides += oleUint32s(-1) + strings.Repeat(oleUint32s(l.RestartAt, 0x10), restarts)
		if l.Of != 0 {
			continue
		}
		headers += oleUint32s(i+1, 0) + strings.Repeat(oleUint16s(0xFFF), 9) + oleZeros(2)
		for _, level := range slices.Concat(l.Levels, make([]Word97Level, 9))[:9] {
			var places []byte
			for at, c := range []rune(level.Pattern) {
				if c < 9 {
					places = append(places, byte(at+1))
				}
			}
			levels += oleUint32s(level.Start) + olePadded(string([]byte{level.Format, 0})+string(places), 24) +
				oleUint16s(w.length(level.Pattern)) + oleUTF16(level.Pattern)
		}
	}
	w.tables[docLists] = oleUint16s(len(headers)/28) + headers + levels
	w.tables[docInstances] = oleUint32s(len(w.Lists)) + instances + overrides
}

// drawing makes the anchors of the body (0) or the headers (1), and returns their drawing and text boxes.
func (w *docWriter) drawing(which int, runs []Word97Run) (drawing string, boxes [][]Word97Run) {
	var anchors docPLC
	first := 1024 * (which + 1)
	at, id, members := 0, first+512, drawGroupHead(first, drawPatriarch)
	for _, run := range runs {
		shapes, top := "", 0
		for _, s := range run.Shapes {
			w.shapes++
			if s.Text == nil {
				id++
				top, shapes = id, shapes+drawShape(drawPlainText, id, drawWordArt(s.WordArt)+drawRecord(0xF010, 0, oleZeros(4)))
				continue
			}
			boxes = append(boxes, s.Text)
			top = first + len(boxes)
			story := oleUint32s(len(boxes) << 16)
			shapes += drawShape(drawTextBox, top, drawRecord(0xF00B, 1, oleUint16s(0x80)+story)+
				drawRecord(0xF010, 0, oleZeros(4))+drawRecord(0xF00D, 0, story))
		}
		if len(run.Shapes) > 1 {
			id++
			top, shapes = id, drawContainer(0xF003, 0, drawGroupHead(id, drawGroup)+shapes)
		}
		members += shapes
		if shapes != "" {
			anchors.add(at, oleUint32s(top, 0, 0, 4000, 1000)+oleUint16s(0x34, 0, 0))
		}
		at += w.length(run.Text)
	}
	w.tables[docAnchors+which] = anchors.end(at)
	return string([]byte{byte(which)}) + drawDrawing(which+1, members), boxes
}

func (w *docWriter) addBoxes(part, which int, stories [][]Word97Run) {
	if w.Word6 {
		w.tables[docTextboxes+2*which] = w.addPart(part, stories, nil)
		return
	}
	table := w.addPart(part, stories, func(i int) string {
		return oleUint32s(1, 0) + oleUint16s(0) + oleUint32s(-1, 1024*(which+1)+i+1, 0)
	})
	if table == "" {
		return
	}
	breaks := table[:4*(len(stories)+2)]
	for i := range len(stories) + 1 {
		breaks += oleUint16s(i, 0, 0)
	}
	w.tables[docTextboxes+2*which], w.tables[docBoxBreaks+which] = table, breaks
}

// streams lays out the tables and writes the FIB.
func (w *docWriter) streams() []Part {
	var tables []byte
	if w.Word6 {
		tables = w.text
	}
	pairs := ""
	for i := range docTableCount {
		table := w.tables[i]
		size := len(table)
		if i == docLists && size > 0 {
			size = 2 + 28*int(table[0]) + 28*256*int(table[1]) // the levels do not count
		}
		if w.Word6 && i == 38 {
			pairs += oleZeros(10)
		}
		pairs += oleUint32s(len(tables), size)
		tables = append(tables, table...)
	}
	ident, version, flags := 0xA5EC, 0xC1, 0x1200
	if w.Word6 {
		ident, version, flags = 0xA5DC, 101, 0
	}
	if w.FastSaved {
		flags |= 0x0004
	}
	if w.Encrypted {
		flags |= 0x0100
	}
	fib := oleUint16s(ident, version, 0, int(cmp.Or(w.Language, 0x409)), 0, flags, min(version, 0xBF)) + oleZeros(10) + oleUint32s(docTextStart, w.textEnd)
	lengths := oleUint32s(w.lengths[:]...)
	if w.Word6 {
		copy(tables, fib+oleUint32s(len(tables), 0, 0, 0, 0)+lengths+oleZeros(4)+pairs)
		return []Part{{"WordDocument", string(tables)}}
	}
	copy(w.text, fib+oleUint16s(14)+oleZeros(28)+oleUint16s(22)+olePadded(oleUint32s(len(w.text), 0, 0)+lengths, 88)+oleUint16s(docTableCount)+pairs)
	return []Part{{"WordDocument", string(w.text)}, {"1Table", string(tables)}, {"Data", string(w.data)}}
}
