package snapshot

import (
	"slices"

	"github.com/docread/docread/extracttest"
)

type docRuns = []extracttest.Word97Run

// Properties, as [MS-DOC] 2.6 has them.
const (
	sprmCFRMarkDel       = "\x00\x08\x01"
	sprmCFRMarkIns       = "\x01\x08\x01"
	sprmCFFldVanish      = "\x02\x08\x01"
	sprmCFData           = "\x06\x08\x01"
	sprmCFVanish         = "\x3c\x08\x01"
	sprmCFSpec           = "\x55\x08\x01"
	sprmPFInTable        = "\x16\x24\x01"
	sprmPFTtp            = "\x17\x24\x01"
	sprmPFInnerTableCell = "\x4b\x24\x01"
	sprmPFInnerTtp       = "\x4c\x24\x01"
	sprmPItap            = 0x6649
	sprmCSymbol          = 0x6A09
	sprmPIlfo            = 0x460B
	sprmPIlvl            = 0x260A
	sprmTDefTable        = 0xD608
)

func docText(text string) docRuns { return docRuns{{Text: text}} }

func docField(code, result string) string { return "\x13" + code + "\x14" + result + "\x15" }

func docListed(list int, level byte) string {
	return uint16s(sprmPIlfo, list, sprmPIlvl) + string(level)
}

// docRow returns cells and the end of their row, which holds their edges and flags.
func docRow(cells string, edges []int, flags ...int) docRuns {
	definition := string([]byte{byte(len(edges) - 1)}) + uint16s(edges...)
	for _, f := range flags {
		definition += uint16s(f) + zeros(18)
	}
	end := sprmPFInTable + sprmPFTtp + uint16s(sprmTDefTable, len(definition)+1) + definition
	return docRuns{{Text: cells, Paragraph: sprmPFInTable}, {Text: "\a", Paragraph: end}}
}

// docData puts the header of a structure in the Data stream before body.
func docData(body string) string { return uint16s(68+len(body), 0, 68, 0x64) + zeros(60) + body }

// docForm returns a form field of an FFData type, with its result and choices.
func docForm(code string, kind, result int, choices ...string) docRuns {
	bits := kind | result<<2
	if len(choices) > 0 {
		bits |= 1 << 15 // fHasListBox
	}
	data := uint16s(-1, -1, bits, 0, 20, 1) + utf16LE("f\x00") + zeros(22) + uint16s(-1, len(choices), 0)
	for _, choice := range choices {
		data += uint16s(len(choice)) + utf16LE(choice)
	}
	return docRuns{
		{Text: "\x13", Character: sprmCFSpec}, {Text: code},
		{Text: "\x01", Character: sprmCFSpec + sprmCFData + sprmCFFldVanish, Data: docData(data)}, {Text: "\x15", Character: sprmCFSpec},
	}
}

// docPicture returns the data of a picture whose shape has a description.
func docPicture(description string) string {
	description = utf16LE(description + "\x00")
	properties := uint16s(0x23, 0xF00B, 12+len(description), 0, 0x4104, 1, 0, 0xC381, len(description), 0) + description
	return docData(uint16s(0xF, 0xF004, len(properties), 0) + properties)
}

func docNote(text string) docRuns {
	return docRuns{{Text: "\x02", Character: sprmCFSpec}, {Text: " " + text + "\r"}}
}

func docFixtures() []fixture {
	const checkBox, dropDown = 1, 2
	const mergeStart, mergeBelow = 0x60, 0x20
	threeColumns := []int{0, 1500, 3000, 4500}
	innerCell := sprmPFInTable + uint16s(sprmPItap) + uint32s(2) + sprmPFInnerTableCell
	return []fixture{
		{name: "doc-text", file: extracttest.Word97{
			FastSaved: true,
			Fonts:     []extracttest.Word97Font{{Name: "Symbol", Charset: 2}},
			Styles:    []extracttest.Word97Style{{Name: "Quiet", Character: sprmCFVanish}, {Name: "Source Code"}},
			Body: docRuns{
				{Text: "Pier\tB\x1e2\vtime\x1ftable\r"}, {Text: "Sail to 港 𐌲 at "}, {Text: "OMITTED deletion", Character: sprmCFRMarkDel},
				{Text: "seven", Character: sprmCFRMarkIns}, {Text: "OMITTED later", Later: sprmCFRMarkDel}, {Text: "OMITTED hidden", Character: sprmCFVanish},
				{Text: "\x05\r"}, {Text: "OMITTED by style\r", Style: 15},
				{Text: "(", Character: sprmCFSpec + uint16s(sprmCSymbol, 1, 0xF057)}, {Text: " *not bold*\r"}, {Text: "for {\r  sail()\r", Style: 16},
			},
		}.Bytes()},
		{name: "doc-numbers", file: extracttest.Word97{
			Lists: []extracttest.Word97List{
				{Levels: []extracttest.Word97Level{{Format: 1, Start: 1, Pattern: "\x00."}}},
				{Levels: []extracttest.Word97Level{{Start: 1, Pattern: "\x00."}, {Format: 4, Start: 1, Pattern: "(\x01)"}, {Format: 23, Pattern: "o"}}},
				{Of: 2, RestartAt: 8},
			},
			Body: docRuns{
				{Text: "Departure\r", Style: 1, Paragraph: docListed(1, 0)}, {Text: "Checks\r", Style: 2}, {Text: "Fuel\r", Paragraph: docListed(2, 0)},
				{Text: "Port tank\rStarboard tank\r", Paragraph: docListed(2, 1)}, {Text: "Dip it\r", Paragraph: docListed(2, 2)},
				{Text: "Arrival\r", Style: 1, Paragraph: docListed(1, 0)}, {Text: "Ramp\r", Paragraph: docListed(3, 0)},
			},
		}.Bytes()},
		{name: "doc-tables", file: extracttest.Word97{Body: slices.Concat(
			docRow("Route\aCrew\a", []int{0, 3000, 4500}),
			docRow("North\aearly | late\aAlex\a", threeColumns, mergeStart, 0, 0),
			docRow("OMITTED merged\a\aSam\a", threeColumns, mergeBelow, 0, 0),
			docRuns{{Text: "inner\rcells\r", Paragraph: innerCell}, {Text: "\r", Paragraph: innerCell + sprmPFInnerTtp}},
			docRow("\aRobin\a", []int{1500, 3000, 4500}),
			docText("After the table\r"),
		)}.Bytes()},
		{name: "doc-fields", file: extracttest.Word97{Body: slices.Concat(
			docText("Dear "+docField("MERGEFIELD OMITTED", "Alex")+docField("PAGE", "OMITTED page")+"\r"),
			docText(docField("IF "+docField("REF a", "OMITTED operand"), "Paid")+"\r"),
			docText(docField(`HYPERLINK "https://example.com/fares"`, "fares on page "+docField("PAGEREF f", "3")+" below")+"\r"),
			docForm("FORMCHECKBOX", checkBox, 1), docText(" car "), docForm("FORMCHECKBOX", checkBox, 0), docText(" bicycle\r"),
			docForm("FORMDROPDOWN", dropDown, 1, "OMITTED choice", "Return"), docText("\r"),
			docText(docField("FORMTEXT", "Robin ")+"\x13MACROBUTTON None Click to sign\x15\r"),
		)}.Bytes()},
		{name: "doc-nested-links", file: extracttest.DOC(
			docField(`HYPERLINK "https://example.com/outer"`, "outer "+docField(`HYPERLINK "https://example.com/inner"`, "inner")+" outer again"),
		)},
		{name: "doc-drawings", file: extracttest.Word97{Body: docRuns{
			{Text: "Gang"}, {Text: "\x08", Character: sprmCFSpec, Shapes: []extracttest.Word97Shape{{Text: docText("In a text box\r")}, {WordArt: "In WordArt"}}},
			{Text: "way\rSee "}, {Text: "\x01", Character: sprmCFSpec, Data: docPicture("The ferry")},
			{Text: "\r" + docField("EMBED Equation.3", "\x01") + docField("EMBED MSGraph.Chart.8", "\x01") + "\r"},
		}}.Bytes()},
		{name: "doc-notes", file: extracttest.Word97{
			Body: docRuns{
				{Text: "The tide"}, {Text: "\x02", Character: sprmCFSpec, Endnote: docNote("In an endnote")},
				{Text: " turns"}, {Text: "\x02", Character: sprmCFSpec, Footnote: docNote("In a footnote")}, {Text: "\r"},
			},
			Headers: []docRuns{
				docText("In a header\r"), docText("In a header\r"), nil, docText("In a footer" + docField("PAGE", "OMITTED page") + "\r"),
				docText("In another header\r"), nil,
			},
		}.Bytes()},
		{name: "doc-word6", file: extracttest.Word97{
			Word6: true, Language: 0x419, Headers: []docRuns{docText("In a header\r")},
			Body: docRuns{
				{Text: "\xcf\xe0\xf0\xee\xec\r", Style: 1}, {Text: "OMITTED deletion", Character: "\x41\x01"},
				{Text: "North\aAlex\a", Paragraph: "\x18\x01"}, {Text: "\a", Paragraph: "\x18\x01\x19\x01"},
				{Text: "The tide"}, {Text: "\x02", Character: "\x75\x01", Footnote: docText("In a footnote\r")}, {Text: "\r"},
			},
		}.Bytes()},
		{name: "doc-word2", file: []byte(uint16s(0xA5DB, 45) + zeros(400) + "OMITTED"), request: named("old.doc")},
		{name: "doc-word2-in-compound-file", file: extracttest.OLE(part{Name: "WordDocument", Body: uint16s(0xA5DB, 45) + zeros(1000)})},
		{name: "doc-encrypted", file: extracttest.Word97{Encrypted: true, Body: docText("OMITTED\r")}.Bytes()},
		{name: "doc-damaged", file: extracttest.OLE(extracttest.Word97{Body: docText("Its tables are lost\r")}.Streams()[0])},
	}
}
