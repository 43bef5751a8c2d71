package ppt

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/shared/listnum"
	"github.com/docread/docread/internal/shared/odraw"
	"github.com/docread/docread/internal/shared/slide"
	"github.com/docread/docread/internal/shared/symbolfont"
	"github.com/docread/docread/text"
)

// Masks that say which fields a structure has, [MS-PPT] 2.9.
const (
	pfHasBullet     = 1 << 0
	pfBulletFlags   = 0xF
	pfBulletFont    = 1 << 4
	pfBulletChar    = 1 << 7
	pfShortFields   = 0xFD40 // two bytes each, between the bullet's font and the tab stops
	pfBulletColor   = 1 << 5
	pfTabStops      = 1 << 20
	pfFontAlign     = 1 << 16
	pfWrapFlags     = 7 << 17
	pfTextDirection = 1 << 21
	pfBulletBlip    = 1 << 23
	pfBulletScheme  = 1 << 24
	pfHasAutoNumber = 1 << 25

	cfBold           = 1 << 0
	cfItalic         = 1 << 1
	cfStruck         = 1 << 8 // unused by PowerPoint, but written by Apache POI and shown by LibreOffice
	cfFontStyle      = 0xFFFF
	cfTypeface       = 1 << 16
	cfSize           = 1 << 17
	cfColor          = 1 << 18
	cfPosition       = 1 << 19
	cfPP10Ext        = 1 << 20
	cfOldEATypeface  = 1 << 21
	cfAnsiTypeface   = 1 << 22
	cfSymbolTypeface = 1 << 23
	pp9rtShift       = 10
	pp9rtValues      = 16

	siShortFields = 0x47
	siPP10Ext     = 1 << 5
	siSmartTag    = 1 << 9

	schemeArabicPeriod = 3
	mouseClick         = 0
)

// A bullet says whether paragraphs have one, and which, as far as it says anything.
type bullet struct {
	set, on, hasFont bool
	char, font       uint16
}

// over returns b with what it inherits from base.
func (b bullet) over(base bullet) bullet {
	if !b.set {
		b.set, b.on = base.set, base.on
	}
	if !b.hasFont {
		b.hasFont, b.font = base.hasFont, base.font
	}
	b.char = cmp.Or(b.char, base.char)
	return b
}

// label returns that of a bullet which is a check box.
func (r *reader) label(b bullet) string {
	if b.char == 0 {
		return ""
	}
	return listnum.BulletLabel(r.font(b.font), string(rune(b.char)))
}

// An autoNumber is the numbering of a paragraph that has a bullet.
type autoNumber struct {
	on            bool
	scheme, start uint16
}

type paragraphRun struct {
	end    int
	level  int
	bullet bullet
}

type characterRun struct {
	end              int
	font, symbolFont symbolfont.Font
	look             slide.Look
	number           autoNumber
}

type linkRun struct {
	start, end int
	target     string
}

// A field stands at one character and shows other text, or none, in its place.
type field struct {
	position int
	text     string
}

// formatted holds the formatting of one text, each list in order of position.
type formatted struct {
	paragraphs []paragraphRun
	characters []characterRun
	links      []linkRun
	fields     []field

	numbers   []autoNumber // as far as they are read
	numbering cursor       // the rest of their StyleTextProp9Atom
}

// paragraphException reads a TextPFException.
func paragraphException(c *cursor) bullet {
	masks := c.uint32()
	flags := c.optional(masks, pfBulletFlags)
	char := c.optional(masks, pfBulletChar)
	font := c.optional(masks, pfBulletFont)
	c.skip(2*bits.OnesCount32(masks&pfShortFields) + 4*bits.OnesCount32(masks&pfBulletColor))
	c.skip(4 * int(c.optional(masks, pfTabStops)))
	c.optional(masks, pfFontAlign)
	c.optional(masks, pfWrapFlags)
	c.optional(masks, pfTextDirection)
	return bullet{set: masks&pfHasBullet != 0, on: flags&pfHasBullet != 0, hasFont: masks&pfBulletFont != 0, char: char, font: font}
}

// characterException reads a TextCFException, and also returns its pp9rt.
func (r *reader) characterException(c *cursor) (run characterRun, pp9rt int) {
	masks := c.uint32()
	style := c.optional(masks, cfFontStyle)
	if masks&cfTypeface != 0 {
		run.font = r.font(c.uint16())
	}
	c.skip(2 * bits.OnesCount32(masks&(cfOldEATypeface|cfAnsiTypeface)))
	if masks&cfSymbolTypeface != 0 {
		run.symbolFont = r.font(c.uint16())
	}
	c.skip(2*bits.OnesCount32(masks&cfSize) + 4*bits.OnesCount32(masks&cfColor))
	if masks&cfPosition != 0 {
		run.look.SetBaseline(int(int16(c.uint16())))
	}
	if masks&cfStruck != 0 {
		run.look.Set(text.Struck, style&cfStruck != 0)
	}
	if masks&cfBold != 0 && r.out.Style() == text.StyleMarkdown {
		run.look.Set(text.Bold, style&cfBold != 0)
	}
	if masks&cfItalic != 0 && r.out.Style() == text.StyleMarkdown {
		run.look.Set(text.Italic, style&cfItalic != 0)
	}
	return run, int(style>>pp9rtShift) % pp9rtValues
}

func (r *reader) font(index uint16) symbolfont.Font {
	if int(index) >= len(r.fonts) {
		return symbolfont.Ordinary
	}
	return r.fonts[index]
}

// format reads the records that follow a text into r.formatted.
func (r *reader) format(body *textBody) {
	f := &r.formatted
	*f = formatted{
		paragraphs: f.paragraphs[:0], characters: f.characters[:0], links: f.links[:0], fields: f.fields[:0],
		numbers: f.numbers[:0], numbering: cursor{rest: body.numbering},
	}
	length, target := body.length(), ""
	position := func(n uint32) int { return int(min(n, uint32(length))) }
	for record := range (odraw.Record{Body: body.records}).Children() {
		if !r.budget.Work(budget.Step) {
			break
		}
		switch record.Type {
		case rtStyleTextPropAtom:
			r.readRuns(record.Body, length)
		case rtInteractiveInfo:
			target = r.links.targets[record.Find(rtInteractiveInfoAtom).Uint32(4)]
		case rtTextInteractiveInfoAtom:
			if record.Instance == mouseClick && target != "" {
				budget.Append(r.budget, &f.links, linkRun{position(record.Uint32(0)), position(record.Uint32(4)), target})
			}
		case rtFooterMetaChar:
			budget.Append(r.budget, &f.fields, field{position(record.Uint32(0)), r.page.footers.footer})
		case rtGenericDateMetaChar:
			budget.Append(r.budget, &f.fields, field{position(record.Uint32(0)), r.page.footers.date})
		case rtHeaderMetaChar:
			budget.Append(r.budget, &f.fields, field{position(record.Uint32(0)), r.page.footers.header})
		case rtSlideNumberMetaChar, rtDateTimeMetaChar, rtRtfDateTimeMetaChar:
			budget.Append(r.budget, &f.fields, field{position: position(record.Uint32(0))})
		}
	}
	if len(f.links) < 2 && len(f.fields) < 2 {
		return
	}
	slices.SortStableFunc(f.links, budget.Comparing(r.budget, func(a, b linkRun) int { return cmp.Compare(a.start, b.start) }))
	slices.SortStableFunc(f.fields, budget.Comparing(r.budget, func(a, b field) int { return cmp.Compare(a.position, b.position) }))
}

// readRuns reads a StyleTextPropAtom. Its runs cover the text and one character more.
func (r *reader) readRuns(atom []byte, length int) {
	f := &r.formatted
	f.paragraphs, f.characters = f.paragraphs[:0], f.characters[:0]
	c := &cursor{rest: atom}
	advance := func(end int) int { return end + int(min(c.uint32(), uint32(length+1))) }
	for end := 0; end <= length; {
		end = advance(end)
		run := paragraphRun{end: end, level: min(int(c.uint16()), levels-1), bullet: paragraphException(c)}
		if c.short || !r.budget.Work(budget.Step) || !budget.Append(r.budget, &f.paragraphs, run) {
			return
		}
	}
	index := 0
	for end := 0; end <= length; {
		end = advance(end)
		run, pp9rt := r.characterException(c)
		if c.short || !r.budget.Work(budget.Step) {
			return
		}
		// A run names its entry modulo 16: the next that fits, or else the first.
		index += (pp9rt - index%pp9rtValues + pp9rtValues) % pp9rtValues
		if f.numbering.more() {
			f.readNumbers(r.budget, index+1)
		}
		if index >= len(f.numbers) {
			index = pp9rt
		}
		run.end = end
		if index < len(f.numbers) {
			run.number = f.numbers[index]
		}
		// Only changes that bear on the text need to split it.
		if last := len(f.characters) - 1; last >= 0 && f.characters[last].like(run) {
			f.characters[last].end = end
		} else {
			budget.Append(r.budget, &f.characters, run)
		}
	}
}

func (a characterRun) like(b characterRun) bool {
	a.end = b.end
	return a == b
}

// readNumbers reads on in the StyleTextProp9Atom until it has count entries.
// Many slides can share one atom, so a text reads no more than its runs name.
func (f *formatted) readNumbers(b *budget.Budget, count int) {
	for c := &f.numbering; c.more() && len(f.numbers) < count; {
		masks := c.uint32()
		c.optional(masks, pfBulletBlip)
		number := autoNumber{on: c.optional(masks, pfHasAutoNumber) != 0, scheme: schemeArabicPeriod, start: 1}
		if masks&pfBulletScheme != 0 {
			number.scheme = c.uint16()
			number.start = c.uint16()
		}
		if !budget.Append(b, &f.numbers, number) {
			return
		}
		c.skip(4 * bits.OnesCount32(c.uint32()&cfPP10Ext))
		masks = c.uint32()
		c.skip(2*bits.OnesCount32(masks&siShortFields) + 4*bits.OnesCount32(masks&siPP10Ext))
		if masks&siSmartTag != 0 {
			c.skip(4 * c.count(4))
		}
	}
}
