package snapshot

import (
	"fmt"
	"strings"

	"github.com/docread/docread/extracttest"
)

func w(start string, content ...string) string { return element("w:"+start, content...) }
func wRun(text string) string                  { return w("r", w(`t xml:space="preserve"`, text)) }
func wText(text string) string                 { return w("p", wRun(text)) }
func wWith(properties, text string) string     { return w("p", w("pPr", properties), wRun(text)) }
func wCell(properties, text string) string     { return w("tc", w("tcPr", properties), wText(text)) }

func wMark(kind string, data ...string) string {
	return w("r", w(`fldChar w:fldCharType="`+kind+`"`, data...))
}

func wField(code string, result ...string) string {
	return wMark("begin") + w("r", w("instrText", code)) + wMark("separate") + strings.Join(result, "") + wMark("end")
}

func wForm(code, data string) string {
	return wMark("begin", w("ffData", data)) + w("r", w("instrText", code)) + wMark("end")
}

func wListed(list, level int) string {
	return fmt.Sprintf(`<w:numPr><w:ilvl w:val="%d"/><w:numId w:val="%d"/></w:numPr>`, level, list)
}

func wLevel(level int, format, pattern string) string {
	return fmt.Sprintf(`<w:lvl w:ilvl="%d"><w:start w:val="1"/><w:numFmt w:val=%q/><w:lvlText w:val=%q/></w:lvl>`, level, format, pattern)
}

func docxFixtures() []fixture {
	small := extracttest.DOCX("Sam sails at six.")
	const main = "wordprocessingml.document"
	return []fixture{
		{name: "docx-text", file: docxText.Zip()},
		{name: "docx-numbers", file: docxNumbers.Zip()},
		{name: "docx-tables", file: docxTables.Zip()},
		{name: "docx-fields", file: docxFields.Zip()},
		{name: "docx-drawings", file: docxDrawings.Zip()},
		{name: "docx-chunks", file: docxChunks.Zip()},
		{name: "docx-notes", file: docxNotes.Zip()},
		variant("docx-as-docm", small, main, microsoftType+"word.document.macroEnabled"),
		variant("docx-as-dotx", small, main, officeType+"wordprocessingml.template"),
		variant("docx-as-dotm", small, main, microsoftType+"word.template.macroEnabledTemplate"),
		{name: "docx-encrypted", file: extracttest.OLE(part{Name: "EncryptionInfo", Body: zeros(8)}, part{Name: "EncryptedPackage", Body: zeros(16)})},
		{name: "docx-damaged", file: extracttest.Word{Body: lines(wText("Before the damage"), "<w:p></w:tbl>", wText("After it"))}.Zip()},
		{name: "docx-doctype", file: extracttest.WithDoctype(small, "word/document.xml", "<!DOCTYPE d>")},
	}
}

var docxText = extracttest.Word{
	Styles: lines(
		w(`style w:styleId="Quiet"`, `<w:rPr><w:vanish/></w:rPr>`),
		w(`style w:styleId="Code"`, `<w:name w:val="Source Code"/>`),
	),
	Body: lines(
		w("p", w("r", `<w:t>Pier</w:t><w:tab/><w:t>B</w:t><w:noBreakHyphen/><w:t>2</w:t><w:br/><w:t>time</w:t><w:softHyphen/><w:t>table</w:t>`)),
		wText("# Not a heading, *nor bold*, nor [a link](x) &lt;b&gt;"),
		w("p", wRun("Sail at "), w("del", w("r", w("delText", "OMITTED deletion"))), w("ins", wRun("seven")), w("moveFrom", wRun("OMITTED move")), w("moveTo", wRun(" sharp"))),
		wWith(`<w:rPr><w:del/></w:rPr>`, "Light"), wText("house"),
		w("p", wRun("Shown"), w("r", `<w:rPr><w:vanish/></w:rPr><w:t>OMITTED hidden</w:t>`), w("r", `<w:commentReference w:id="1"/>`)),
		wWith(`<w:pStyle w:val="Quiet"/>`, "OMITTED by style"),
		w("p", w("r", w("ruby", w("rt", wRun("OMITTED guide")), w("rubyBase", wRun("港")))), w("r", `<w:sym w:font="Symbol" w:char="F057"/>`)),
		w("sdt", w("sdtPr", `<w:alias w:val="OMITTED alias"/>`), w("sdtContent", wText("In a content control"))),
		wWith(`<w:pStyle w:val="Code"/>`, "for {"), wWith(`<w:pStyle w:val="Code"/>`, "  sail()"),
	),
	Related: []relatedPart{{ID: "comments", Kind: "comments", Target: "comments.xml", Body: w("comments", w(`comment w:id="1"`, wText("OMITTED comment")))}},
}

var docxNumbers = extracttest.Word{
	Styles: lines(
		w(`style w:styleId="H1"`, `<w:name w:val="heading 1"/>`, w("pPr", wListed(1, 0))),
		w(`style w:styleId="H2"`, `<w:name w:val="heading 2"/>`, w("pPr", wListed(1, 1))),
	),
	Numbering: lines(
		w(`abstractNum w:abstractNumId="1"`, wLevel(0, "upperRoman", "%1."), wLevel(1, "decimal", "%1.%2")),
		w(`abstractNum w:abstractNumId="2"`, wLevel(0, "decimal", "%1."), wLevel(1, "lowerLetter", "(%2)"), wLevel(2, "bullet", "o")),
		w(`num w:numId="1"`, `<w:abstractNumId w:val="1"/>`),
		w(`num w:numId="2"`, `<w:abstractNumId w:val="2"/>`),
		w(`num w:numId="3"`, `<w:abstractNumId w:val="2"/>`, w(`lvlOverride w:ilvl="0"`, `<w:startOverride w:val="8"/>`)),
	),
	Body: lines(
		wWith(`<w:pStyle w:val="H1"/>`, "Departure"), wWith(`<w:pStyle w:val="H2"/>`, "Checks"),
		wWith(wListed(2, 0), "Fuel"), wWith(wListed(2, 1), "Port tank"), wWith(wListed(2, 1), "Starboard tank"), wWith(wListed(2, 2), "Dip it"),
		wWith(wListed(2, 0), "Ropes"), wWith(`<w:pStyle w:val="H1"/>`, "Arrival"), wWith(wListed(3, 0), "Ramp"),
		wWith(`<w:outlineLvl w:val="2"/>`, "By outline level"),
	),
}

var docxTables = extracttest.Word{Body: lines(
	w("tbl", lines(
		w("tr", wCell(`<w:gridSpan w:val="2"/>`, "Route"), wCell("", "Crew")),
		w("tr", wCell(`<w:vMerge w:val="restart"/>`, "North"), wCell("", "early | late"), wCell("", "Alex")),
		w("tr", wCell(`<w:vMerge/>`, "OMITTED merged"), wCell("", ""), w("tc", wText("Sam"), w("tbl", w("tr", wCell("", "inner"), wCell("", "cells"))))),
		w("tr", `<w:trPr><w:del/></w:trPr>`, wCell("", "OMITTED row")),
		w("tr", `<w:trPr><w:gridBefore w:val="2"/></w:trPr>`, wCell("", "Robin")),
	)),
	wText("After the table"),
)}

var docxFields = extracttest.Word{
	Body: lines(
		w("p", wRun("Dear "), wField("MERGEFIELD OMITTED", wRun("Alex")), wField("PAGE", wRun("OMITTED page")), w(`fldSimple w:instr="SEQ Figure"`, wRun(" 4"))),
		w("p", wMark("begin"), w("r", w("instrText", "IF ")), wField("REF a", wRun("OMITTED operand")), wMark("separate"), wRun("Paid"), wMark("end")),
		w("p", wField(`HYPERLINK "https://example.com/outer"`, wRun("outer "), wField(`HYPERLINK "https://example.com/inner"`, wRun("inner")), wRun(" outer again"))),
		w("p", wField(`HYPERLINK "https://example.com/fares"`, wRun("fares on page "), wField("PAGEREF f", wRun("3")), wRun(" below"))),
		w("p", w(`hyperlink r:id="link" w:anchor="tides"`, wRun("Tides")), wField(`HYPERLINK "javascript:x"`, wRun(" and no link"))),
		w("p", wForm("FORMCHECKBOX", `<w:checkBox><w:checked/></w:checkBox>`), wRun(" car "), wForm("FORMCHECKBOX", `<w:checkBox/>`), wRun(" bicycle")),
		w("p", wForm("FORMDROPDOWN", `<w:ddList><w:result w:val="1"/><w:listEntry w:val="OMITTED choice"/><w:listEntry w:val="Return"/></w:ddList>`)),
		w("p", wField("FORMTEXT", wRun("Robin ")), wForm(`SYMBOL 112 \f "Symbol"`, ""), wForm("MACROBUTTON None Click to sign", "")),
	),
	Related: []relatedPart{{ID: "link", Kind: "hyperlink", Target: "https://example.com/sea"}},
}

var docxDrawings = extracttest.Word{
	Body: lines(
		w("p", wRun("Gang"), w("r", element("mc:AlternateContent",
			element(`mc:Choice Requires="wps"`, w("drawing", element("wps:txbx", w("txbxContent", wText("In a text box"))))),
			element("mc:Fallback", w("pict", element("v:textbox", w("txbxContent", wText("In a text box"))))))), wRun("way")),
		w("p", w("r", w("pict", `<v:shape><v:textpath string="In WordArt"/></v:shape>`))),
		w("p", wRun("See "), w("r", w("drawing", `<wp:inline><wp:docPr descr="The ferry"/></wp:inline>`))),
		w("p", wRun("So "), officeMath),
		w("p", w("r", w("drawing", `<c:chart r:id="chart"/>`))),
		w("p", w("r", w("drawing", `<dgm:relIds r:dm="smartArt"/>`))),
		w("p", w("r", w("object", "<o:OLEObject/>"))),
	),
	Related: officeGraphics,
}

var docxChunks = extracttest.Word{
	Body: lines(wText("Before"), `<w:altChunk r:id="html"/><w:altChunk r:id="rtf"/><w:altChunk r:id="mht"/><w:altChunk r:id="text"/><w:altChunk r:id="zip"/>`, wText("After")),
	Related: []relatedPart{
		{ID: "html", Kind: "aFChunk", Target: "a.html", Body: "<title>OMITTED title</title><h2>From HTML</h2><ol><li>Alex</ol>"},
		{ID: "rtf", Kind: "aFChunk", Target: "b.dat", Body: `{\rtf1 From RTF\par}`},
		{ID: "mht", Kind: "aFChunk", Target: "c.mht", Body: string(extracttest.MHTML("OMITTED subject", "<p>From MHT</p>"))},
		{ID: "text", Kind: "aFChunk", Target: "d.txt", Body: "From text\nof two lines"},
		{ID: "zip", Kind: "aFChunk", Target: "e.docx", Body: string(extracttest.DOCX("OMITTED document"))},
	},
}

var docxNotes = extracttest.Word{
	Body: lines(
		w("p", wRun("The tide"), w("r", `<w:endnoteReference w:id="1"/>`), wRun(" turns"), w("r", `<w:footnoteReference w:id="1"/>`)),
		wWith(w("sectPr", `<w:headerReference r:id="header2"/><w:headerReference r:id="header3"/>`), "End of the body"),
	),
	Footnotes: lines(w(`footnote w:id="1"`, w("p", w("r", "<w:footnoteRef/>"), wRun(" In a footnote"))), w(`footnote w:id="2"`, wText("OMITTED unused note"))),
	Endnotes:  w(`endnote w:id="1"`, wText("In an endnote")),
	Headers:   []string{wText("In a header"), wText("In a header"), wText("In another header")},
	Footers:   []string{w("p", wRun("In a footer"), wField("PAGE", wRun("OMITTED page")))},
}
