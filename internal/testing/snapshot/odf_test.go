package snapshot

import "github.com/docread/docread/extracttest"

func odfText(content ...string) string { return element("text:p", content...) }
func odfItem(content ...string) string { return element("text:list-item", content...) }
func odfRow(cells ...string) string    { return element("table:table-row", cells...) }
func odfCell(text string) string       { return element("table:table-cell", odfText(text)) }

func odfValue(attributes, shown string) string {
	return element("table:table-cell "+attributes, odfText(shown))
}

func odfFrame(class string, content ...string) string {
	start := "draw:frame"
	if class != "" {
		start += ` presentation:class="` + class + `"`
	}
	return element(start, element("draw:text-box", content...))
}

func odfNote(class, mark, text string) string {
	return element(`text:note text:note-class="`+class+`"`, element("text:note-citation", mark), element("text:note-body", odfText(text)))
}

const (
	odfComment     = `<office:annotation><text:p>OMITTED comment</text:p></office:annotation>`
	odfCovered     = `<table:covered-table-cell><text:p>OMITTED merged</text:p></table:covered-table-cell>`
	odfChartObject = `<draw:frame><draw:object xlink:href="./Chart"/></draw:frame>`
	odfListStyle   = `<text:list-style style:name="Steps"><text:list-level-style-number text:level="1" style:num-format="1" style:num-suffix="."/>
<text:list-level-style-number text:level="2" style:num-format="a" style:num-prefix="(" style:num-suffix=")"/><text:list-level-style-bullet text:level="3"/></text:list-style>`
)

var odfChart = []part{{Name: "Chart/content.xml", Body: element("office:document-content", element("office:body", element("office:chart", element("chart:chart", lines(
	element("chart:title", odfText("Crossings")),
	element("table:table", odfRow(odfCell(""), odfValue(`office:value-type="string"`, "Cars")),
		odfRow(odfValue(`office:value-type="string"`, "Spring"), odfValue(`office:value-type="float"`, "9999"))),
)))))}}

var odfList = element(`text:list text:style-name="Steps"`, lines(
	odfItem(odfText("Fuel"), element("text:list", odfItem(odfText("Port tank"), element("text:list", odfItem(odfText("Dip it")))))),
	odfItem(odfText("Ropes")),
))

func odfFixtures() []fixture {
	page := element("draw:page", odfFrame("", odfText("Sam sails at six.")))
	fixtures := []fixture{
		{name: "odt-text", file: odtText.Zip()},
		{name: "odt-structure", file: odtStructure.Zip()},
		{name: "odt-drawings", file: odtDrawings.Zip()},
		{name: "odt-notes", file: odtNotes.Zip()},
		{name: "odt-flat", file: odtNotes.Flat()},
		{name: "odt-encrypted", file: odtNotes.Encrypted(false)},
		{name: "odt-encrypted-whole", file: odtNotes.Encrypted(true)},
		{name: "ods", file: odsSheets.Zip()},
		{name: "odp", file: odpSlides.Zip()},
		{name: "odg", file: odgPages.Zip()},
		{name: "odg-flat", file: odgPages.Flat()},
		{name: "odt-template", file: extracttest.ODF{Type: "text-template", Body: odfText("Sam sails at six.")}.Zip()},
		{name: "odg-template", file: extracttest.ODF{Type: "graphics-template", Body: page}.Zip()},
	}
	for _, kind := range []struct{ name, mediaType, body string }{
		{"ods", "spreadsheet", element(`table:table table:name="Crew"`, odfRow(odfCell("Sam"), odfCell("six")))},
		{"odp", "presentation", page},
	} {
		fixtures = append(fixtures,
			fixture{name: kind.name + "-flat", file: extracttest.ODF{Type: kind.mediaType, Body: kind.body}.Flat()},
			fixture{name: kind.name + "-template", file: extracttest.ODF{Type: kind.mediaType + "-template", Body: kind.body}.Zip()},
		)
	}
	return fixtures
}

var odtText = extracttest.ODF{
	Type:   "text",
	Styles: `<style:style style:name="Quiet" style:family="text"><style:text-properties text:display="none"/></style:style>`,
	Body: lines(
		`<office:forms><form:form><form:text form:id="name" form:current-value="Robin"/></form:form></office:forms>`,
		element("text:tracked-changes",
			element(`text:changed-region text:id="old"`, element("text:deletion", odfText("OMITTED deletion"))),
			element(`text:changed-region text:id="new"`, "<text:insertion/>")),
		odfText(`Pier<text:tab/>B<text:s text:c="3"/>2<text:line-break/>*not bold*`, odfComment),
		odfText(`Sail at <text:change text:change-id="old"/><text:change-start text:change-id="new"/>seven<text:change-end text:change-id="new"/>`),
		odfText(`Shown<text:span text:style-name="Quiet">OMITTED hidden</text:span><text:page-number>OMITTED page</text:page-number>`),
		element(`text:section text:display="none"`, odfText("OMITTED section")),
		odfText(`<text:ruby><text:ruby-base>港</text:ruby-base><text:ruby-text>OMITTED guide</text:ruby-text></text:ruby>`),
		odfText(`<text:a xlink:href="https://example.com/sea">Tides</text:a> by <text:author-name>Alex</text:author-name>`),
		odfText(`Name:<draw:control draw:control="name"/>`),
		odfText(`<field:fieldmark><field:param field:name="Dropdown_ListEntry" field:value="Return"/><field:param field:name="Dropdown_Selected" field:value="0"/></field:fieldmark>`),
		odfText(`<loext:content-control>In a content control</loext:content-control>`),
	),
}

var odtStructure = extracttest.ODF{
	Type: "text",
	Styles: lines(odfListStyle, element(`text:outline-style style:name="Outline"`,
		`<text:outline-level-style text:level="1" style:num-format="I"/><text:outline-level-style text:level="2" style:num-format="1" text:display-levels="2"/>`)),
	Body: lines(
		element("text:table-of-content",
			element("text:table-of-content-source", element("text:index-title-template", "OMITTED template")),
			element("text:index-body", odfText("In the contents"))),
		element(`text:h text:outline-level="1"`, "Departure"), element(`text:h text:outline-level="2"`, "Checks"), odfList,
		element(`text:list text:style-name="Steps" text:continue-numbering="true"`, odfItem(odfText("Ramp"))),
		element("table:table", lines(
			odfRow(odfValue(`table:number-columns-spanned="2"`, "Route"), odfCovered, odfCell("Crew")),
			odfRow(odfCell("North"), odfCell("early | late"), element("table:table-cell", element("table:table", odfRow(odfCell("inner"), odfCell("cells"))))),
		)),
	),
}

var odtDrawings = extracttest.ODF{
	Type: "text",
	Body: lines(
		odfText("Gang", odfFrame("", odfText("In a text box")), "way"),
		odfText(`See <draw:frame><draw:image/><svg:desc>The ferry</svg:desc></draw:frame>`),
		odfText(`So <draw:frame><draw:object><math><mi>t</mi><mo>=</mo><mfrac><mrow><mi>d</mi><mo>+</mo><mn>1</mn></mrow><mi>v</mi></mfrac>`,
			`<mo>+</mo><msqrt><msup><mi>w</mi><mn>3</mn></msup></msqrt></math></draw:object></draw:frame>`),
		odfText(odfChartObject),
		odfText(element("draw:frame", element("draw:object", element(`office:document office:mimetype="application/vnd.oasis.opendocument.text"`,
			element("office:body", element("office:text", odfText("OMITTED document"))))))),
	),
	Parts: odfChart,
}

var odtNotes = extracttest.ODF{
	Type: "text",
	Body: odfText("The tide", odfNote("endnote", "i", "In an endnote"), " turns", odfNote("footnote", "1", "In a footnote")),
	MasterPages: lines(
		element("style:master-page", element("style:header", odfText("In a header")), element("style:footer", odfText("In a footer"))),
		element("style:master-page", element("style:header", odfText("In a header")), element("style:header-left", odfText("In another header"))),
	),
}

var odsSheets = extracttest.ODF{
	Type:            "spreadsheet",
	AutomaticStyles: `<style:style style:name="Hidden" style:family="table"><style:table-properties table:display="false"/></style:style>`,
	MasterPages:     element("style:master-page", element("style:header", odfText("OMITTED print header"))),
	Body: lines(
		element(`table:table table:name="Fares"`, lines(
			element("table:shapes", odfFrame("", odfText("In a shape")), odfChartObject),
			odfRow(odfValue(`table:number-columns-spanned="2"`, "Ticket"), odfCovered, element("table:table-cell", odfComment, odfText("Price"))),
			odfRow(odfValue(`table:number-columns-repeated="2"`, "Car"), odfValue(`office:value-type="currency" office:value="1234.5"`, "1.234,50 €")),
			odfRow(odfValue(`office:value-type="date" office:date-value="2025-06-02"`, "02.06.25"),
				odfValue(`office:value-type="date" office:date-value="2025-06-02T18:45:00"`, "02.06.25 18:45"),
				odfValue(`table:formula="of:=OMITTED()" office:value-type="float" office:value="42"`, "42")),
		)),
		element(`table:table table:name="Hidden crew" table:style-name="Hidden"`, odfRow("<table:table-cell/>", odfCell("Robin"))),
		element(`table:table table:name="'file:///other.ods'#Cache"`, odfRow(odfCell("OMITTED cache"))),
	),
	Parts: odfChart,
}

var odpSlides = extracttest.ODF{
	Type:   "presentation",
	Styles: odfListStyle,
	AutomaticStyles: `<style:style style:name="Hidden" style:family="drawing-page">` +
		`<style:drawing-page-properties presentation:visibility="hidden"/></style:style>`,
	MasterPages: element("style:master-page", odfFrame("title", odfText("OMITTED master"))),
	Body: lines(
		`<presentation:footer-decl presentation:name="footer">In a footer</presentation:footer-decl>`,
		element(`draw:page presentation:use-footer-name="footer"`, lines(
			odfFrame("title", odfText("Departure")), odfFrame("outline", odfList), odfFrame("page-number", odfText("OMITTED number")), odfComment,
			element("presentation:notes", odfFrame("notes", odfText("In the speaker notes"))),
		)),
		element(`draw:page draw:style-name="Hidden"`, lines(
			odfFrame("title", odfText("Hidden slide")), odfChartObject,
			element("draw:frame", element("table:table", odfRow(odfCell("Route"), odfCell("Crew")), odfRow(odfCell("North"), odfCell("Alex")))),
		)),
	),
	Parts: odfChart,
}

var odgPages = extracttest.ODF{
	Type:        "graphics",
	MasterPages: element("style:master-page", odfFrame("", odfText("On the master"))),
	Body: lines(
		element(`draw:page draw:name="Harbour"`, element("draw:g", element("draw:rect", odfText("Pier")), element("draw:connector", odfText("to the ramp")))),
		element(`draw:page draw:name="page2"`, odfFrame("", odfText("Car deck"))),
	),
}
