package docx

import (
	"testing"

	"github.com/docread/docread/internal/testing/opctest"
)

var outline = abstractNum(0, lvl(0, "decimal", "%1."), lvl(1, "lowerLetter", "%1.%2)"), lvl(2, "bullet", "o")) + num(1, 0)

func TestHeadingsAndLists(t *testing.T) {
	item := func(list, level int) string { return p("x", numbered(list, level)) }
	reader.Check(t, []opctest.Case{
		{
			Name: "heading numbers come from styles",
			File: word{
				Numbering: abstractNum(0, lvl(0, "decimal", "%1"), lvl(1, "decimal", "%1.%2", val("pStyle", "H2"))) + num(1, 0),
				Styles: styleOf("H1", val("name", "heading 1"), w("pPr", numbered(1, 0))) +
					styleOf("H2", w("pPr", w("numPr", val("numId", 1)), val("outlineLvl", 1))) + styleOf("Clause", val("basedOn", "H2")) +
					styleOf("Contents", val("basedOn", "H1"), w("pPr", numbered(0, 0), val("outlineLvl", 9))),
				Body: p("Index", val("pStyle", "Contents")) + p("Scope", val("pStyle", "H1")) + p("Goods", val("pStyle", "H2")) +
					p("Payment", val("pStyle", "H1")) + p("Invoices", val("pStyle", "Clause")) + p("Annex", val("pStyle", "H1"), numbered(0, 0)),
			}.Zip(),
			Plain:    "Index\n1 Scope\n1.1 Goods\n2 Payment\n2.1 Invoices\nAnnex",
			Markdown: "Index\n\n# 1 Scope\n\n## 1.1 Goods\n\n# 2 Payment\n\n## 2.1 Invoices\n\n# Annex",
		},
		{Name: "a built-in style needs no definition", File: body(p("a", val("pStyle", "Title")), p("b", val("pStyle", "Heading3"))), Plain: "a\nb", Markdown: "# a\n\n### b"},
		{
			Name:  "levels nest and restart",
			File:  word{Numbering: outline, Body: item(1, 0) + item(1, 1) + item(1, 2) + item(1, 0) + item(1, 1)}.Zip(),
			Plain: "1. x\n1.a) x\nx\n2. x\n2.a) x", Markdown: "1. x\n   - 1.a) x\n     - x\n2. x\n   - 2.a) x",
		},
		{
			Name: "lists of one definition count on, unless one restarts",
			File: word{
				Numbering: outline + num(2, 0) + num(3, 0, w(`lvlOverride w:ilvl="0"`, val("startOverride", 7))) + num(4, 0, w(`lvlOverride w:ilvl="0"`, lvl(0, "upperRoman", "%1"))),
				Body:      item(1, 0) + item(2, 0) + item(3, 0) + item(3, 0) + item(4, 0),
			}.Zip(),
			Plain: "1. x\n2. x\n7. x\n8. x\nIX x",
		},
		{
			Name: "a numbering style lends its definition",
			File: word{
				Numbering: abstractNum(2, val("numStyleLink", "L")) + abstractNum(1, val("styleLink", "L"), lvl(0, "upperLetter", "%1.")) + num(1, 2),
				Body:      item(1, 0),
			}.Zip(),
			Plain: "A. x",
		},
		{
			Name: "levels may be legal, custom or never restarted",
			File: word{
				Numbering: abstractNum(0, w(`lvl w:ilvl="0"`, val("start", 1), `<mc:AlternateContent><mc:Choice><w:numFmt w:val="custom" w:format="α, β, γ, ..."/></mc:Choice>`,
					`<mc:Fallback>`, val("numFmt", "decimal"), `</mc:Fallback></mc:AlternateContent>`, val("lvlText", "%1")),
					lvl(1, "lowerRoman", "%1.%2", w("isLgl"), val("lvlRestart", 0))) + num(1, 0),
				Body: item(1, 0) + item(1, 1) + item(1, 0) + item(1, 1),
			}.Zip(),
			Plain: "α x\n1.1 x\nβ x\n2.2 x",
		},
		{
			Name:  "a deleted item takes no number",
			File:  word{Numbering: outline, Body: item(1, 0) + w("p", w("pPr", numbered(1, 0), w("rPr", w("del"))), w("del", r("X"))) + item(1, 0)}.Zip(),
			Plain: "1. x\n2. x",
		},
		{
			Name:  "an empty item shows its number",
			File:  word{Numbering: outline, Body: w("tbl", w("tr", w("tc", w("p", w("pPr", numbered(1, 0)))), tc("Alex")))}.Zip(),
			Plain: "1.\tAlex",
		},
		{Name: "an undefined list is bulleted", File: body(item(9, 0)), Plain: "x", Markdown: "- x"},
	})
}

func TestABlankBulletMarksNoItem(t *testing.T) {
	reader.Check(t, []opctest.Case{{
		Name: "as pandoc indents an item's further paragraph",
		File: word{
			Numbering: abstractNum(0, lvl(0, "bullet", "•")) + abstractNum(1, lvl(0, "bullet", " ")) + num(1, 0) + num(2, 1),
			Body:      p("Alex", numbered(1, 0)) + p("Sam", numbered(2, 0)),
		}.Zip(),
		Plain: "Alex\nSam", Markdown: "- Alex\n\nSam",
	}})
}
