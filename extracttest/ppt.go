package extracttest

import (
	"strings"
)

// A PowerPoint97 describes a binary presentation, [MS-PPT]. Its master has
// prompts, and bullets for body text.
type PowerPoint97 struct {
	// Slides are in show order. Where there is an earlier save they are stored in reverse.
	Slides []PowerPoint97Slide
	// Earlier are the slides of an earlier save, which the file still holds.
	Earlier []PowerPoint97Slide
	// Footer and Date are what the master shows on the slides.
	Footer, Date string
	// MasterText is a text box on the master, and NotesHeader the header of each notes page.
	MasterText, NotesHeader string
	// Fonts have the indexes from 1 on. Font 0 is an ordinary one.
	Fonts []string
	// Links are the targets that text can name, from 1.
	Links []string
	// Objects are listed in every save, and shown on no slide.
	Objects []PowerPoint97Object
	// Encrypted sets the token that asks for a password.
	Encrypted bool
}

// A PowerPoint97Slide is a slide. In its texts \r parts paragraphs and \v lines.
type PowerPoint97Slide struct {
	// Title and Body are placeholders whose text the outline holds. They lie in front of Shapes.
	Title, Body string
	Shapes      []PowerPoint97Shape
	Notes       string
	// Records are further records of the slide, as the file holds them.
	Records string
}

// A PowerPoint97Shape is a text box, WordArt, a picture, a group or a table.
type PowerPoint97Shape struct {
	Text string
	// TextRecords follow the text, such as a StyleTextPropAtom. Numbering is
	// the body of a StyleTextProp9Atom.
	TextRecords, Numbering string
	// Placeholder is a value of PlaceholderEnum.
	Placeholder byte
	// Down moves a text box down the slide, in 576ths of an inch.
	Down    int
	WordArt string
	// Picture is a picture's description.
	Picture string
	Group   []PowerPoint97Shape
	// Table holds rows of cells. A cell of "<" is merged into the one before.
	Table [][]string
}

// PPT builds a presentation with a slide for each list of texts: a title, then paragraphs of its body.
func PPT(slides ...[]string) []byte {
	var p PowerPoint97
	for _, texts := range slides {
		var slide PowerPoint97Slide
		if len(texts) > 0 {
			slide.Title, slide.Body = texts[0], strings.Join(texts[1:], "\r")
		}
		p.Slides = append(p.Slides, slide)
	}
	return p.Bytes()
}

// Bytes builds the file.
func (p PowerPoint97) Bytes() []byte { return OLE(p.Streams()...) }

// Streams builds the file's streams: PowerPoint Document, then Current User.
func (p PowerPoint97) Streams() []Part {
	w := &pptWriter{PowerPoint97: p}
	if p.Earlier != nil {
		w.save(p.Earlier)
	}
	w.save(p.Slides)
	token := uint32(0xE391C05F)
	if p.Encrypted {
		token = 0xF3D1C4DF
	}
	user := oleUint32s(20, token, uint32(w.lastEdit)) + oleUint16s(0, 0x3F4, 3, 0) + oleUint32s(8)
	return []Part{{"PowerPoint Document", string(w.stream)}, {"Current User", drawRecord(0xFF6, 0, user)}}
}

// Identifiers and kinds of text.
const (
	pptMasterID     = 0x80000000
	pptFirstSlideID = 256
	pptFirstSlide   = 3 // persist identifier, after the document and the master

	pptTitle = 0
	pptBody  = 1
	pptNotes = 2
	pptOther = 4
)

type pptWriter struct {
	PowerPoint97
	stream   []byte
	lastEdit int
	shapeID  int
}

// save appends the records of one save. Only the first holds the master.
func (w *pptWriter) save(slides []PowerPoint97Slide) {
	first := w.lastEdit == 0
	offsets := make([]int, 2*len(slides))
	write := func(record string) int {
		w.stream = append(w.stream, record...)
		return len(w.stream) - len(record)
	}
	directory := oleUint32s(1|1<<20, write(w.document(slides)))
	if first {
		directory += oleUint32s(2|1<<20, write(w.master()))
	}
	for i := range slides {
		if !first {
			i = len(slides) - 1 - i
		}
		offsets[2*i] = write(w.slide(i, slides[i]))
		if slides[i].Notes != "" {
			offsets[2*i+1] = write(w.notes(i, slides[i].Notes))
		}
	}
	var entries strings.Builder
	for i, offset := range offsets {
		if offset != 0 {
			entries.WriteString(oleUint32s(pptFirstSlide+i|1<<20, offset))
		}
	}
	for i, object := range w.Objects {
		entries.WriteString(oleUint32s(w.objectID(i)|1<<20, write(object.record())))
	}
	at := write(drawRecord(0x1772, 0, directory+entries.String()))
	w.lastEdit = write(drawRecord(0xFF5, 0, oleUint32s(pptFirstSlideID, 0x03000000, w.lastEdit, at, 1, w.objectID(len(w.Objects)), 1)))
}

func (w *pptWriter) document(slides []PowerPoint97Slide) string {
	entry := func(persistID, texts int, id uint32) string {
		return drawRecord(0x3F3, 0, oleUint32s(uint32(persistID), 4, uint32(texts), id, 0))
	}
	var list, notes strings.Builder
	for i, s := range slides {
		list.WriteString(entry(pptFirstSlide+2*i, 2, uint32(pptFirstSlideID+i)) + pptText(pptTitle, s.Title) + pptText(pptBody, s.Body))
		if s.Notes != "" {
			notes.WriteString(entry(pptFirstSlide+2*i+1, 0, uint32(pptFirstSlideID+i)))
		}
	}
	var fonts, links string
	for i, name := range append([]string{"Arial"}, w.Fonts...) {
		fonts += drawRecord(0xFB7, i, olePadded(oleUTF16(name), 68))
	}
	for i, target := range w.Links {
		links += drawContainer(0xFD7, 0, drawRecord(0xFD3, 0, oleUint32s(i+1))+drawRecord(0xFBA, 1, oleUTF16(target)))
	}
	flags := 0x20*min(len(w.Footer), 1) | 0x05*min(len(w.Date), 1)
	footers := drawRecord(0xFDA, 0, oleUint16s(0, flags)) + drawRecord(0xFBA, 0, oleUTF16(w.Date)) + drawRecord(0xFBA, 2, oleUTF16(w.Footer))
	return drawContainer(0x3E8, 0, drawRecord(0x3E9, 0, oleUint32s(5760, 4320, 4320, 5760, 1, 2, 0, 0, 1, 0))+
		drawContainer(0x409, 0, drawRecord(0x40A, 0, oleUint32s(len(w.Links)))+links+w.objectList())+
		drawContainer(0x3F2, 0, drawContainer(0x7D5, 0, fonts))+
		drawContainer(0x40B, 0, drawContainer(0xF000, 0, drawRecord(0xF006, 0, oleUint32s(1<<20, 1, 1, 1))))+
		drawContainer(0xFF0, 1, entry(2, 0, pptMasterID))+drawContainer(0xFD9, 3, footers)+
		drawContainer(0xFF0, 0, list.String())+drawContainer(0xFF0, 2, notes.String())+drawRecord(0x3EA, 0, ""))
}

func (w *pptWriter) master() string {
	style := func(kind, bullet int) string {
		return drawRecord(0xFA3, kind, oleUint16s(1)+oleUint32s(1)+oleUint16s(bullet)+oleUint32s(0))
	}
	shapes := w.textShape(1, "", pptText(pptTitle, "Click to edit Master title style")) +
		w.textShape(2, "", pptText(pptBody, "Click to edit Master text styles"))
	if w.MasterText != "" {
		shapes += w.textShape(0, "", pptText(pptOther, w.MasterText))
	}
	return drawContainer(0x3F8, 0, drawRecord(0x3EF, 0, oleUint32s(1, 0x0201, 0, 0, 0, 0))+style(pptTitle, 0)+style(pptBody, 1)+w.drawing(shapes))
}

func (w *pptWriter) slide(index int, s PowerPoint97Slide) string {
	shapes := w.shapes(s.Shapes)
	for i, placeholder := range []byte{0x0D, 0x0E} {
		shapes += w.textShape(placeholder, "", drawRecord(0xF9E, 0, oleUint32s(i)))
	}
	notesID := uint32((pptFirstSlideID + index) * min(len(s.Notes), 1))
	return drawContainer(0x3EE, 0, drawRecord(0x3EF, 0, oleUint32s(1, 0x0E0D, 0, pptMasterID, notesID, 7))+w.drawing(shapes)+s.Records)
}

func (w *pptWriter) notes(index int, text string) string {
	shapes := w.textShape(0x0C, "", pptText(pptNotes, text))
	if w.NotesHeader != "" {
		shapes = w.textShape(0x0A, "", pptText(pptOther, w.NotesHeader)) + shapes
	}
	return drawContainer(0x3F0, 0, drawRecord(0x3F1, 0, oleUint32s(pptFirstSlideID+index, 7))+w.drawing(shapes))
}

func (w *pptWriter) nextID() int {
	w.shapeID++
	return 1024 + w.shapeID
}

func (w *pptWriter) drawing(shapes string) string {
	return drawContainer(0x40C, 0, drawDrawing(1, drawGroupHead(w.nextID(), drawPatriarch)+shapes))
}

var pptAnchor = drawRecord(0xF010, 0, oleUint16s(500, 500, 4500, 3500))

func (w *pptWriter) shapes(shapes []PowerPoint97Shape) string {
	var out strings.Builder
	for _, s := range shapes {
		switch {
		case s.Group != nil:
			out.WriteString(drawContainer(0xF003, 0, drawGroupHead(w.nextID(), drawGroup, pptAnchor)+w.shapes(s.Group)))
		case s.Table != nil:
			out.WriteString(w.table(s.Table))
		case s.WordArt != "":
			out.WriteString(drawShape(drawPlainText, w.nextID(), drawWordArt(s.WordArt)+pptAnchor))
		case s.Picture != "":
			out.WriteString(drawShape(drawPicture, w.nextID(), drawProperties(0x381, s.Picture, 0x4104, 1)+pptAnchor))
		default:
			shape := w.textShape(s.Placeholder, s.Numbering, pptText(pptOther, s.Text)+s.TextRecords)
			out.WriteString(strings.Replace(shape, pptAnchor, drawRecord(0xF010, 0, oleUint16s(500+s.Down, 500, 4500, 3500+s.Down)), 1))
		}
	}
	return out.String()
}

func (w *pptWriter) textShape(placeholder byte, numbering, text string) string {
	data := ""
	if placeholder != 0 {
		data = drawRecord(0xBC3, 0, oleUint32s(0, int(placeholder)))
	}
	if numbering != "" {
		tag := drawRecord(0xFBA, 0, oleUTF16("___PPT9")) + drawRecord(0x138B, 0, drawRecord(0xFAC, 0, numbering))
		data += drawContainer(0x1388, 0, drawContainer(0x138A, 0, tag))
	}
	return drawShape(drawRectangle, w.nextID(), pptAnchor+drawContainer(0xF011, 0, data)+drawContainer(0xF00D, 0, text))
}

// table stores the cells last to first, as PowerPoint 97 does, and then a border.
func (w *pptWriter) table(rows [][]string) string {
	const width, height = 500, 200
	members := drawShape(drawLine, w.nextID(), drawRecord(0xF00F, 0, oleUint32s(width/2, 0, width, 0)))
	for y, row := range rows {
		for x, text := range row {
			if text != "<" {
				anchor := drawRecord(0xF00F, 0, oleUint32s(x*width, y*height, (x+1)*width, (y+1)*height))
				members = drawShape(drawRectangle, w.nextID(), anchor+drawContainer(0xF00D, 0, pptText(pptOther, text))) + members
			}
		}
	}
	isTable := drawRecord(0xF122, 1, oleUint16s(0x39F)+oleUint32s(1))
	return drawContainer(0xF003, 0, drawGroupHead(w.nextID(), drawGroup, isTable, pptAnchor)+members)
}

// pptText stores text in a byte for each character where that is enough.
func pptText(kind int, text string) string {
	header, low := drawRecord(0xF9F, 0, oleUint32s(kind)), make([]byte, 0, len(text))
	for _, r := range text {
		if r > 0xFF {
			return header + drawRecord(0xFA0, 0, oleUTF16(text))
		}
		low = append(low, byte(r))
	}
	return header + drawRecord(0xFA8, 0, string(low))
}
