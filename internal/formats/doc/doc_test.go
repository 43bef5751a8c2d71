package doc_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/docread/docread/extracttest"
	"github.com/docread/docread/text"
)

// An example has its exact plain text, and its Markdown where that matters.
type example struct {
	name            string
	file            word
	plain, markdown string
}

var (
	symbolFonts = []extracttest.Word97Font{{Name: "Symbol", Charset: 2}, {Name: "Wingdings", Charset: 2}}
	twoColumns  = []int{0, 2000, 4000}
	numbered    = extracttest.Word97List{Levels: []level{{Start: 1, Pattern: "\x00."}, {Format: 4, Start: 1, Pattern: "\x00.\x01)"}}}
	bulleted    = extracttest.Word97List{Levels: []level{{Format: 23, Pattern: "\uf0b7"}, {Format: 23, Pattern: "o"}}}
)

var characterExamples = []example{
	{name: "an empty document has no text", file: word{Body: plain("\r")}},
	{
		name:  "pieces of one byte and of two join",
		file:  word{Body: runs{{Text: "Alex met "}, {Text: "Zoë in 東京 𐌲\r"}, {Text: "\x93Hello\x94 \x80\r"}}},
		plain: "Alex met Zoë in 東京 𐌲\n“Hello” €",
	},
	{
		name:  "a surrogate pair survives the end of a chunk",
		file:  word{Body: plain("a" + strings.Repeat("𐌲", 3000) + "\r")},
		plain: "a" + strings.Repeat("𐌲", 3000),
	},
	{
		name:  "tabs, breaks and hyphens are what they show",
		file:  word{Body: plain("a\tb\vc\x0cd\x0ee\re\x1email hy\x1fphen\x05\x01\r")},
		plain: "a\tb\nc\nd\ne\ne-mail hyphen",
	},
	{
		name: "deleted words are out and inserted ones in",
		file: word{Body: runs{
			{Text: "The deposit is "}, {Text: "refundable", Character: deleted}, {Text: "withheld", Character: inserted}, {Text: " after a week.\r"},
		}},
		plain: "The deposit is withheld after a week.",
	},
	{
		name:  "a deleted mark and a dropped capital join paragraphs",
		file:  word{Body: runs{{Text: "O\r", Paragraph: dropCap}, {Text: "ne "}, {Text: "\r", Character: deleted}, {Text: "sentence\r"}}},
		plain: "One sentence",
	},
	{
		name: "text is hidden directly and through styles",
		file: word{
			Styles: []extracttest.Word97Style{{Name: "Aside", Character: hidden}, {Name: "Heir", BasedOn: ownStyle}, {Name: "Secret", ForCharacters: true, Character: toggled}},
			Body: runs{
				{Text: "a"}, {Text: "X", Character: hidden}, {Text: "X", Character: characterStyle(ownStyle + 2)}, {Text: "b\r"},
				{Text: "X"}, {Text: "c", Character: unhidden}, {Text: "d", Character: toggled}, {Text: "X\r", Style: ownStyle + 1},
			},
		},
		plain: "ab\ncd",
	},
	{
		name: "symbols become characters",
		file: word{Fonts: symbolFonts, Body: runs{
			{Text: "((", Character: symbol(1, 0xF061)}, {Text: "(", Character: symbol(2, 0xF0FC)}, {Text: "\uf062", Character: font(1)},
			{Text: "p", Character: font(1)}, {Text: "(", Character: symbol(0, 0xF0A9)}, {Text: "<", Character: special}, {Text: "(\r"},
		}},
		plain: "αα✓βπ©(",
	},
	{
		name: "a fast save reads in the order of its pieces, with their later changes",
		file: word{FastSaved: true, Body: runs{
			{Text: "Sam’s "}, {Text: "old ", Later: deleted}, {Text: "plan\r", Style: 2}, {Text: "First "}, {Text: "step\r"}, {Text: "Next\r", Later: uint16s(0x4600, 3)},
		}},
		plain: "Sam’s plan\nFirst step\nNext", markdown: "## Sam’s plan\n\nFirst step\n\n### Next",
	},
}

var fieldExamples = []example{
	{
		name:  "a field gives its result, and a page number nothing",
		file:  word{Body: runs{field(" AUTHOR ", "Robin"), field(" PAGE ", "7"), field(`NUMPAGES \* Arabic`, "9"), {Text: "\x13XE \"index\"\x15\r"}}},
		plain: "Robin",
	},
	{
		name: "fields and paragraphs within a code stay out",
		file: word{Body: runs{
			{Text: "\x13", Character: special}, {Text: "IF "}, field("REF a", "X"), {Text: " = 1 \"X\rX\"\x14Dear "}, field("REF b", "Sam"), {Text: "\x15\r"},
		}},
		plain: "Dear Sam",
	},
	{name: "a field that is never closed costs its paragraph only", file: word{Body: plain("a\x13REF\rb\x15\x14c\r")}, plain: "a\nbc"},
	{
		name:  "fields nest beyond the depth that is tracked",
		file:  word{Body: plain(strings.Repeat("\x13", 100) + "X" + strings.Repeat("\x15", 100) + "after\r")},
		plain: "after",
	},
	{
		name:  "a hyperlink is a link in Markdown",
		file:  word{Body: runs{field(`HYPERLINK "https://example.com/" \l "top"`, "site"), {Text: " and "}, field(`HYPERLINK \l "_Toc1"`, "here"), {Text: "\r"}}},
		plain: "site and here", markdown: "[site](https://example.com/#top) and here",
	},
	{
		name:  "a link goes on after one within it",
		file:  word{Body: runs{field("HYPERLINK https://example.com/a", "a "+field("HYPERLINK https://example.com/b", "b").Text+" c"), {Text: " d\r"}}},
		plain: "a b c d", markdown: "[a](https://example.com/a) [b](https://example.com/b) [c](https://example.com/a) d",
	},
	{name: "a field without a result shows what Word draws", file: word{Body: plain("\x13MACROBUTTON NoMacro Type here\x15\r")}, plain: "Type here"},
	{
		name: "form fields show their state",
		file: word{Body: slices.Concat(
			formField(" FORMCHECKBOX ", 1|1<<2, 0), formField(" FORMCHECKBOX ", 1|25<<2, 0),
			formField(" FORMDROPDOWN ", 2|1<<2|1<<15, 0, "Alex", "Sam"), plain("\r"),
		)},
		plain: "☒☐Sam",
	},
}

var structureExamples = []example{
	{
		name: "headings come from styles and outline levels",
		file: word{
			Styles: []extracttest.Word97Style{{Name: "Chapter", BasedOn: 1}, {Name: "Contents", BasedOn: 1, Paragraph: outline(9)}, {Name: "Heading 3"}, {Name: "Loop", BasedOn: ownStyle + 3}},
			Body: runs{
				{Text: "a\r", Style: ownStyle}, {Text: "b\r", Style: ownStyle + 1}, {Text: "c\r", Style: ownStyle + 2},
				{Text: "d\r", Paragraph: outline(1)}, {Text: "e\r", Style: ownStyle + 3},
			},
		},
		plain: "a\nb\nc\nd\ne", markdown: "# a\n\nb\n\n### c\n\n## d\n\ne",
	},
	{
		name:  "a style for code makes a code block",
		file:  word{Styles: []extracttest.Word97Style{{Name: "Source Code"}}, Body: runs{{Text: "a := 1\rb := 2\r", Style: ownStyle}, {Text: "end\r"}}},
		plain: "a := 1\nb := 2\nend", markdown: "```\na := 1\nb := 2\n```\n\nend",
	},
	{
		name: "lists count on, restart and skip what is deleted",
		file: word{Lists: []extracttest.Word97List{numbered, {Of: 1}, {Of: 1, RestartAt: 7}}, Body: runs{
			{Text: "a\r", Paragraph: listed(1, 0)}, {Text: "b\rc\r", Paragraph: listed(1, 1)}, {Text: "X\r", Character: deleted, Paragraph: listed(1, 0)},
			{Text: "d\r\r", Paragraph: listed(2, 0)}, {Text: "e\rf\r", Paragraph: listed(3, 0)}, {Text: "g\r", Paragraph: listed(99, 0)},
		}},
		plain: "1. a\n1.a) b\n1.b) c\n2. d\n3.\n7. e\n8. f\ng",
	},
	{
		name: "bullets nest, and a style numbers a heading",
		file: word{
			Lists: []extracttest.Word97List{bulleted, numbered}, Styles: []extracttest.Word97Style{{Name: "Part", BasedOn: 1, Paragraph: listed(2, 0)}},
			Body: runs{{Text: "Kit\r", Style: ownStyle}, {Text: "a\r", Paragraph: listed(1, 0)}, {Text: "b\r", Paragraph: listed(1, 1)}},
		},
		plain: "1. Kit\na\nb", markdown: "# 1. Kit\n\n- a\n  - b",
	},
	{
		name:  "a table has a line for each row, and empty cells keep their column",
		file:  word{Body: slices.Concat(row("Name\aRole\a", twoColumns), row("\aCoach\rand cook\a", twoColumns), plain("after\r"))},
		plain: "Name\tRole\n\tCoach and cook\nafter", markdown: "| Name | Role |\n| --- | --- |\n|  | Coach and cook |\n\nafter",
	},
	{
		name: "merged cells keep the columns and hide what they cover",
		file: word{Body: slices.Concat(
			row("wide\atall\a", []int{0, 4000, 6000}, 0, 0x60), row("a\ab\aX\a", []int{100, 2010, 4000, 6000}, 0, 0, 0x20),
			row("c\ad\ae\a", []int{0, 2000, 4000, 6000}, 0x20, 0, 0), plain("\r"),
		)},
		plain: "wide\t\ttall\na\tb\nc\td\te",
	},
	{
		name:  "a row that starts in a later column keeps its values under their headers",
		file:  word{Body: slices.Concat(row("Name\aRole\a", []int{0, 2000, 4000}), row("Coach\a", []int{2000, 4000}), plain("\r"))},
		plain: "Name\tRole\n\tCoach",
	},
	{
		name: "a nested table stays within its cell",
		file: word{Body: slices.Concat(
			runs{{Text: "a\a", Paragraph: inTable}, {Text: "b\rc\r", Paragraph: innerEnd}, {Text: "\r", Paragraph: innerEnd + "\x4c\x24\x01"}},
			row("d\a", twoColumns), row("e\af\a", twoColumns), plain("\r"),
		)},
		plain: "a\tb c d\ne\tf",
	},
	{
		name: "a table that frames another gives way to it",
		file: word{Body: slices.Concat(
			runs{{Text: "a\r", Paragraph: inTable}},
			slices.Repeat(runs{{Text: "b\rc\r", Paragraph: innerEnd}, {Text: "\r", Paragraph: innerEnd + "\x4c\x24\x01"}}, 2),
			row("d\a", twoColumns), plain("\r"),
		)},
		plain: "a\nb\tc\nb\tc\nd",
	},
	{
		name:  "a row ends though its properties are too long for a page",
		file:  word{Body: slices.Concat(row("a\ab\a", twoColumns, make([]int, 30)...), row("c\ad\a", twoColumns), plain("\r"))},
		plain: "a\tb\nc\td",
	},
	{
		name: "notes follow the body, without those of deleted text",
		file: word{Body: runs{
			{Text: "a"}, {Text: "\x02", Character: special + deleted, Footnote: note("X")}, footnote("first"),
			{Text: " b"}, {Text: "\x02", Character: special, Endnote: note("last")}, {Text: " c"}, {Text: "†", Footnote: plain("† own\r")}, footnote("second"), {Text: "\r"},
		}},
		plain: "a b c†\nfirst\n† own\nsecond\nlast", markdown: `a\[1\] b\[i\] c†\[2\]` + "\n\n\\[1\\] first\n\n† own\n\n\\[2\\] second\n\n\\[i\\] last",
	},
	{
		name: "each distinct header and footer comes once",
		file: word{Body: plain("body\r"), Headers: [][]run{
			nil, plain("Club\r"), nil, {{Text: "Page "}, field("PAGE", "1"), {Text: "\r"}}, nil, nil,
			plain("Annex\r"), plain("Club\r"), nil, {{Text: "Page "}, field("PAGE", "2"), {Text: "\r"}},
		}},
		plain: "body\nClub\nAnnex\nPage",
	},
	{
		name: "text boxes and WordArt follow the paragraph of their anchor",
		file: word{Body: runs{
			{Text: "be"}, anchor(shape{Text: plain("one\r")}), anchor(shape{Text: plain("two\r")}, shape{WordArt: "three"}), {Text: "fore\r"},
			{Text: "\x08", Character: special + deleted, Shapes: []shape{{Text: plain("X\r")}}}, {Text: "after\r"},
		}},
		plain: "before\none\ntwo\nthree\nafter",
	},
	{
		name:  "a text box whose anchor is lost follows the body",
		file:  word{Body: runs{{Text: "a\r", Shapes: []shape{{Text: plain("box\r")}}}, {Text: "b\r"}}},
		plain: "a\nb\nbox",
	},
	{
		name:  "a watermark and a text box in repeated headers come once",
		file:  word{Body: plain("body\r"), Headers: slices.Repeat([][]run{{anchor(shape{WordArt: "DRAFT"}), anchor(shape{Text: plain("Club\r")}), {Text: "\r"}}}, 2)},
		plain: "body\nDRAFT\nClub",
	},
	{
		name:  "a logo in repeated headers comes once",
		file:  word{Body: plain("body\r"), Headers: [][]run{plain("\r"), {picture("logo"), {Text: "\r"}}, {picture("logo"), {Text: "\r"}}}},
		plain: "body", markdown: "body\n\n![logo]()",
	},
	{
		name:  "a picture's description shows in Markdown, unless it names a file",
		file:  word{Body: runs{{Text: "See "}, picture("a map"), picture("IMG_1.JPG"), {Text: "\r"}}},
		plain: "See", markdown: "See ![a map]()",
	},
}

// oldNumbered returns Word 6's properties for a numbered paragraph of a level.
func oldNumbered(level, flags byte) string {
	anld := "\x00\x00\x01" + string(flags) + strings.Repeat("\x00", 6) + uint16s(1, 0, 0, 0, 0) + "." + strings.Repeat("\x00", 31)
	return "\x0d" + string(level) + "\x0c\x34" + anld
}

var word6Examples = []example{
	{
		name: "Word 6 takes the code page from the font, then from the language",
		file: word{Word6: true, Language: 0x419, Fonts: []extracttest.Word97Font{{Name: "Arial", Charset: 161}, {Name: "Arial CE"}}, Body: runs{
			{Text: "\xcc\xe8\xf0 "}, {Text: "\xe1\xe2 ", Character: "\x5d\x01\x00"}, {Text: "\xf8 ", Character: "\x5d\x02\x00"}, {Text: "caf\xe9\r", Character: "\x61\x0c\x04"},
		}},
		plain: "Мир αβ ř café",
	},
	{
		name:  "Word 95 has characters of two bytes, which a run may split",
		file:  word{Word6: true, Language: 0x411, Body: runs{{Text: "\x93\x8c\x83"}, {Text: "\x5c!\r", Character: "\x55\x01"}}},
		plain: "東ソ!",
	},
	{
		name: "Word 6 has fast saves, headings, tables, notes and side parts",
		file: word{Word6: true, FastSaved: true, Fonts: symbolFonts, Headers: [][]run{plain("head\r")}, Body: runs{
			{Text: "Title\r", Style: 1}, {Text: "X", Character: "\x63\x14\x00\x5c\x01"}, {Text: "X", Character: "\x41\x01"},
			{Text: "a\ab\a", Paragraph: "\x18\x01"}, {Text: "\a", Paragraph: "\x18\x01\x19\x01"},
			{Text: "(", Character: "\x4a\x03\x01\x00\x61"}, {Text: "\x02", Character: "\x75\x01", Footnote: plain("note\r")},
			{Text: "\x08\r", Shapes: []shape{{Text: plain("box\r")}}},
		}},
		plain: "Title\na\tb\nα\nbox\nnote\nhead",
	},
	{
		name: "Word 6 numbers lists and outlines",
		file: word{Word6: true, Body: runs{
			{Text: "a\r", Paragraph: oldNumbered(1, 0)}, {Text: "b\rc\r", Paragraph: oldNumbered(10, 0)}, {Text: "d\r", Paragraph: oldNumbered(2, 4)},
			{Text: "e\r", Paragraph: oldNumbered(10, 0)}, {Text: "f\r", Paragraph: oldNumbered(11, 0)},
		}},
		plain: "1. a\n1. b\n2. c\n1.1. d\n1. e\nf",
	},
}

var examples = slices.Concat(characterExamples, fieldExamples, structureExamples, word6Examples)

func TestText(t *testing.T) {
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) { format.CheckText(t, e.file.Bytes(), e.plain, e.markdown) })
	}
}

func TestEmbeddedObjectsAreNoted(t *testing.T) {
	got := render(word{Body: runs{field(" EMBED Excel.Sheet.8 ", "\x01"), {Text: "a\r"}}}.Bytes(), text.StylePlain)
	if got.Text != "a" || !slices.Equal(got.Notes, []string{"embedded objects not opened"}) {
		t.Errorf("got %q with notes %q", got.Text, got.Notes)
	}
}
