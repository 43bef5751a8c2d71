package snapshot

import (
	"github.com/docread/docread"
	"github.com/docread/docread/extracttest"
)

func aText(text string) string { return aWith("", text) }

func aWith(properties, text string) string {
	return element("a:p", properties, element("a:r", element("a:t", text)))
}

func aCell(start, text string) string { return element(start, element("a:txBody", aText(text))) }

func pShape(placeholder string, paragraphs ...string) string {
	if placeholder != "" {
		placeholder = element("p:nvSpPr", element("p:nvPr", "<p:ph "+placeholder+"/>"))
	}
	return element("p:sp", placeholder, element("p:txBody", paragraphs...))
}

func slideFixtures() []fixture {
	small := extracttest.PPTX([]string{"Departure"})
	two := extracttest.PPTX([]string{"Shown second"}, []string{"Shown first"})
	const main = "presentationml.presentation"
	return []fixture{
		{name: "pptx", file: pptxSlides.Zip()},
		{name: "pptx-show-order", file: edited(edited(edited(two,
			"ppt/_rels/presentation.xml.rels", "slide1.xml", "swapped"),
			"ppt/_rels/presentation.xml.rels", "slide2.xml", "slide1.xml"),
			"ppt/_rels/presentation.xml.rels", "swapped", "slide2.xml")},
		{name: "pptx-from-slide-2", file: extracttest.PPTX([]string{"OMITTED slide"}, []string{"Arrival"}), request: docread.Request{Section: 2}},
		variant("pptx-as-pptm", small, main, microsoftType+"powerpoint.presentation.macroEnabled"),
		variant("pptx-as-potx", small, main, officeType+"presentationml.template"),
		variant("pptx-as-ppsx", small, main, officeType+"presentationml.slideshow"),
		variant("pptx-as-potm", small, main, microsoftType+"powerpoint.template.macroEnabled"),
		variant("pptx-as-ppsm", small, main, microsoftType+"powerpoint.slideshow.macroEnabled"),
		{name: "ppt", file: pptSlides.Bytes()},
		{name: "ppt-cut-by-limit", file: pptSlides.Bytes(), request: docread.Request{Limit: 30}},
		{name: "ppt-encrypted", file: extracttest.PowerPoint97{Encrypted: true, Slides: []extracttest.PowerPoint97Slide{{Title: "OMITTED"}}}.Bytes()},
	}
}

var pptxSlides = extracttest.PowerPoint{
	Master:    pShape(`type="title"`, aText("OMITTED master")),
	Layout:    pShape(`idx="1"`, aText("OMITTED prompt")) + pShape("", aText("Layout text")),
	BodyStyle: `<a:lvl1pPr><a:buChar char="-"/></a:lvl1pPr>`,
	Slides: []extracttest.PowerPointSlide{
		{
			Shapes: lines(
				pShape(`idx="1"`, aText("Fuel"), aWith(`<a:pPr lvl="1"><a:buAutoNum type="alphaLcParenR" startAt="2"/></a:pPr>`, "Port tank")),
				pShape(`type="title"`, aText("Departure")),
				element("p:grpSp", pShape("", `<a:p><a:r><a:rPr><a:hlinkClick r:id="link"/></a:rPr><a:t>Tides</a:t></a:r></a:p>`)),
				`<p:pic><p:nvPicPr><p:cNvPr descr="The ferry"/></p:nvPicPr></p:pic>`,
				pShape(`type="ftr"`, aText("In a footer")),
				pShape(`type="sldNum"`, `<a:p><a:fld type="slidenum"><a:t>OMITTED number</a:t></a:fld></a:p>`),
			),
			Notes: pShape(`type="body"`, aText("In the speaker notes")),
			Related: []relatedPart{
				{ID: "link", Kind: "hyperlink", Target: "https://example.com/sea"},
				{ID: "comments", Kind: "comments", Target: "comments.xml", Body: "<cmLst><cm><text>OMITTED comment</text></cm></cmLst>"},
			},
		},
		{},
		{
			Hidden: true,
			Shapes: lines(
				pShape(`type="title"`, aText("Hidden slide")),
				element("p:graphicFrame", element("a:tbl",
					element("a:tr", aCell(`a:tc gridSpan="2"`, "Route"), aCell(`a:tc hMerge="1"`, "OMITTED merged"), aCell("a:tc", "Crew")),
					element("a:tr", aCell("a:tc", "North"), aCell("a:tc", "early"), aCell("a:tc", "Alex")))),
				`<p:graphicFrame><c:chart r:id="chart"/></p:graphicFrame><p:graphicFrame><dgm:relIds r:dm="smartArt"/></p:graphicFrame>`,
				pShape("", element("a:p", element("a14:m", officeMath))),
			),
			Related: officeGraphics,
		},
	},
}

// The records of [MS-PPT] 2.13.24.
const (
	rtSlideShowSlideInfoAtom  = 0x03F9
	rtStyleTextPropAtom       = 0x0FA1
	rtCString                 = 0x0FBA
	rtTextInteractiveInfoAtom = 0x0FDF
	rtInteractiveInfo         = 0x0FF2
	rtInteractiveInfoAtom     = 0x0FF3
	rtProgTags                = 0x1388
	rtProgBinaryTag           = 0x138A
	rtBinaryTagDataBlob       = 0x138B
	rtComment10               = 0x2EE0

	slideNumberPlaceholder = 8
)

func pptAtom(kind int, body string) string { return uint16s(0, kind) + uint32s(len(body)) + body }

func pptContainer(kind int, body string) string {
	return uint16s(0xF, kind) + uint32s(len(body)) + body
}

var pptSlides = extracttest.PowerPoint97{
	Footer:  "In a footer",
	Date:    "June",
	Links:   []string{"https://example.com/sea"},
	Earlier: []extracttest.PowerPoint97Slide{{Title: "OMITTED earlier save"}},
	Slides: []extracttest.PowerPoint97Slide{
		{
			Title: "Departure", Body: "Fuel\rRopes\vand 港", Notes: "In the speaker notes",
			Shapes: []extracttest.PowerPoint97Shape{
				{Text: "Tides today", TextRecords: pptContainer(rtInteractiveInfo, pptAtom(rtInteractiveInfoAtom, uint32s(0, 1, 4, 8))) +
					pptAtom(rtTextInteractiveInfoAtom, uint32s(0, 5))},
				{Group: []extracttest.PowerPoint97Shape{{WordArt: "In WordArt"}, {Picture: "The ferry"}}},
				{Text: "OMITTED number", Placeholder: slideNumberPlaceholder},
			},
			Records: pptContainer(rtProgTags, pptContainer(rtProgBinaryTag, pptAtom(rtBinaryTagDataBlob,
				pptContainer(rtComment10, pptAtom(rtCString, utf16LE("OMITTED comment")))))),
		},
		{
			Title:   "Hidden slide",
			Records: pptAtom(rtSlideShowSlideInfoAtom, zeros(10)+uint16s(1<<2)+zeros(4)),
			Shapes: []extracttest.PowerPoint97Shape{
				{Table: [][]string{{"Route", "<", "Crew"}, {"North", "early", "Alex"}}},
				{ // one run of paragraphs with bullets, which are numbers from 3
					Text:        "Ramp\rCars",
					TextRecords: pptAtom(rtStyleTextPropAtom, uint32s(10)+uint16s(0)+uint32s(1)+uint16s(1)+uint32s(10, 0)),
					Numbering:   uint32s(3<<24) + uint16s(1, 3, 3) + uint32s(0, 0),
				},
			},
		},
	},
}
