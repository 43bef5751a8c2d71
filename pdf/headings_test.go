package pdf_test

import (
	"strings"
	"testing"
)

func heavy(x, y float64, text string) string { return styled("B", 10, x, y, text) }

func inRed(content string) string { return "1 0 0 rg " + content + "0 g " }

var (
	// withTimes adds the font T, which is another typeface at the same weight.
	withTimes = objects{3: page(strings.Replace(styledFonts, "/B<<", "/T<</Subtype/Type1/BaseFont/Times-Roman>>/B<<", 1))}
	// longBody outweighs any line above it.
	longBody   = bodyText + column(72, 620, rightColumn...)
	thenLong   = thenBody + "\n\n" + rightText
	thenBody   = "\n\n" + leftText
	threeNotes = at(72, 735, "One.") + at(72, 723, "Two.") + at(72, 711, "Six.")
	afterNotes = "One.\n\nTwo.\n\nSix.\n\n"
	mainTitle  = styled("F", 18, 100, 730, "The Village Fair")
)

var headingCases = []markdownCase{
	{"one capitalised word is no title case", at(72, 700, "Morning") + bodyText, nil, "Morning" + thenBody},
	{"nor is a line with a long word in small letters", at(72, 700, "Alex Sam planted") + bodyText, nil, "Alex Sam planted" + thenBody},
	{"nor one with a number", at(72, 700, "Mill Lane 12") + bodyText, nil, "Mill Lane 12" + thenBody},
	{"short words and an ampersand may be in it", at(72, 700, "Pots & Seeds for Sale") + bodyText, nil, "#### Pots & Seeds for Sale" + thenBody},
	{"title case needs a paragraph that wraps", at(72, 710, "The Village Fair") + at(72, 680, leftColumn[0]+" "+leftColumn[1]), nil, "The Village Fair\n\n" + leftColumn[0] + " " + leftColumn[1]},
	{"and starts under it", at(100, 700, "The Village Fair") + bodyText, nil, "The Village Fair" + thenBody},
	{"and few words", at(72, 700, "A Day at the Fair on the Old Green") + bodyText, nil, "A Day at the Fair on the Old Green" + thenBody},
	{"plain capitals that end in a colon are a label", at(72, 700, "MORNING:") + bodyText, nil, "MORNING:" + thenBody},
	{"those with an exclamation mark are a call", at(72, 700, "WELCOME!") + bodyText, nil, "WELCOME!" + thenBody},
	{"those with a full stop are a sentence", at(72, 700, "NO DOGS.") + bodyText, nil, "NO DOGS." + thenBody},
	{"those in quotes are speech", at(72, 700, `"MORNING"`) + bodyText, nil, `"MORNING"` + thenBody},
	{"three capitals are an abbreviation", at(72, 700, "VAT") + bodyText, nil, "VAT" + thenBody},
	{"plain capitals need a text of some length", at(72, 710, "MORNING") + at(72, 680, "Dig."), nil, "MORNING\n\nDig."},
	{"that starts a sentence", at(72, 700, "MORNING") + column(72, 680, leftColumn[1:]...), nil, "MORNING\n\n" + strings.Join(leftColumn[1:], " ")},
	{"and is close", at(72, 700, "MORNING") + column(72, 600, leftColumn...), nil, "MORNING" + thenBody},
	{"and is no table", at(72, 720, "MORNING") + rowsAt(700, 14, statement...), nil, "MORNING\n\n" + tableOf(statement...)},
	{"a blank above sets them off", threeNotes + at(72, 690, "MORNING") + column(72, 670, leftColumn...), nil, afterNotes + "#### MORNING" + thenBody},
	{"a plain line with a subsection's number is a heading", at(72, 700, "2.1 Morning stalls") + bodyText, nil, "### 2.1 Morning stalls" + thenBody},
	{"unless it is long", at(72, 700, "2.1 Sam is to dig up all of the old rose beds") + bodyText, nil, "2.1 Sam is to dig up all of the old rose beds" + thenBody},
	{"another typeface makes a heading", styled("T", 10, 72, 700, "Early morning") + bodyText, withTimes, "#### Early morning" + thenBody},
	{"so does slightly larger type", styled("F", 10.5, 72, 700, "Early morning") + bodyText, nil, "#### Early morning" + thenBody},
	{"a long line in another colour is none", inRed(at(72, 700, "We all go to the fair as it is so near")) + bodyText, nil, "We all go to the fair as it is so near" + thenBody},
	{"nor is one that is only partly coloured", at(72, 700, "Early") + inRed(at(98, 700, "morning")) + bodyText, nil, "Early morning" + thenBody},
	{"or partly in another typeface", at(72, 700, "Early") + styled("T", 10, 98, 700, "morning") + bodyText, withTimes, "Early morning" + thenBody},

	{"a number alone is no heading", styled("F", 18, 72, 700, "18") + bodyText, nil, "18" + thenBody},
	{"nor is a line of mostly digits", styled("F", 18, 72, 700, "Tel 0113 4960") + bodyText, nil, "Tel 0113 4960" + thenBody},
	{"unless they are its number", heavy(72, 700, "3.1.2.1 Soil") + bodyText, nil, "##### 3.1.2.1 Soil" + thenBody},
	{"nor a formula", styled("F", 18, 72, 700, "Area = Width") + bodyText, nil, "Area = Width" + thenBody},
	{"nor a large line that ends in a comma", styled("F", 18, 72, 700, "Dear Alex,") + bodyText, nil, "Dear Alex," + thenBody},
	{"or a semicolon", styled("F", 18, 72, 700, "Dig deep;") + bodyText, nil, "Dig deep;" + thenBody},
	{"nor a bold line that starts with a small letter", heavy(72, 700, "continued") + bodyText, nil, "**continued**" + thenBody},
	{"unless that letter numbers it", heavy(72, 700, "c. Storage") + bodyText, nil, "#### c. Storage" + thenBody},
	{"a title may start with one", styled("F", 18, 72, 700, "village news") + bodyText, nil, "# village news" + thenBody},
	{"a large sentence of one line is a heading", styled("F", 12, 72, 700, "We all go to the village fair.") + longBody, nil, "### We all go to the village fair." + thenLong},
	{"one of two lines is not", styled("F", 14, 72, 720, "We all go to the village fair") + styled("F", 14, 72, 704, "on the green.") + longBody, nil, "We all go to the village fair on the green." + thenLong},
	{"without its full stop it is", styled("F", 14, 72, 720, "We all go to the village fair") + styled("F", 14, 72, 704, "on the green") + longBody, nil, "## We all go to the village fair on the green" + thenLong},
	{"display type needs no text under it", bodyText + styled("F", 14, 72, 600, "Evening"), nil, leftText + "\n\n## Evening"},
	{"larger type does", bodyText + styled("F", 12, 72, 600, "Evening"), nil, leftText + "\n\nEvening"},
	{"and with it may stand far down the page", threeNotes + styled("F", 12, 72, 692, "Morning") + column(72, 670, leftColumn...), nil, afterNotes + "### Morning" + thenBody},
	{"there a short line beside it is not enough", threeNotes + styled("F", 12, 72, 692, "Morning") + at(200, 676, "Nine") + column(72, 640, leftColumn...), nil, afterNotes + "Morning\n\nNine" + thenBody},
	{"a bold line of many words is no heading", heavy(72, 700, "We go to it if we can as it is so near to us all in May") + longBody, nil, "**We go to it if we can as it is so near to us all in May**" + thenLong},
	{"nor is small bold type", styled("B", 8.5, 72, 700, "Morning") + bodyText, nil, "**Morning**" + thenBody},
	{"unless it is in capitals", styled("B", 8.5, 72, 700, "MORNING") + bodyText, nil, "#### MORNING" + thenBody},
	{"that are bold", styled("F", 8.5, 72, 700, "MORNING") + bodyText, nil, "MORNING" + thenBody},
	{"and not tiny", styled("B", 7, 72, 700, "MORNING") + bodyText, nil, "**MORNING**" + thenBody},
	{"bold capitals may open a page", heavy(72, 720, "MORNING") + at(200, 700, "Nine") + bodyText, nil, "#### MORNING\n\nNine" + thenBody},
	{"other bold type may not", heavy(72, 720, "Morning") + at(200, 700, "Nine") + bodyText, nil, "**Morning**\n\nNine" + thenBody},
	{"a bold line heads a list", heavy(72, 720, "Plants") + at(100, 704, `\225 Roses`) + bodyText, nil, "#### Plants\n\n- Roses" + thenBody},
	{"and a table", heavy(60, 720, "Sums") + rowsAt(700, 14, "A|B|C", "D|1|2", "E|3|4"), nil, "#### Sums\n\n" + tableOf("A|B|C", "D|1|2", "E|3|4")},
	{"and indented text", heavy(50, 700, "Morning") + bodyText, nil, "#### Morning" + thenBody},
	{"but not a bold line like itself", heavy(72, 730, "Morning") + heavy(72, 700, "Stalls") + bodyText, nil, "**Morning**\n\n#### Stalls" + thenBody},
	{"nor small print", heavy(72, 730, "Morning") + styled("F", 7, 72, 715, "Ask Sam") + bodyText, nil, "**Morning**\n\nAsk Sam" + thenBody},
	{"a bold line between unlike ones is a heading", at(72, 700, "Plain: "+leftColumn[0]) + heavy(72, 676, "Heavy: "+leftColumn[0]) + at(72, 652, "Light: "+leftColumn[0]+" "+leftColumn[1]), nil,
		"Plain: " + leftColumn[0] + "\n\n#### Heavy: " + leftColumn[0] + "\n\nLight: " + leftColumn[0] + " " + leftColumn[1]},
	{"so is one that is nearer to its text", at(72, 710, "Plain: "+leftColumn[0]) + heavy(72, 676, "Heavy: "+leftColumn[0]) + at(72, 652, "Light: "+leftColumn[0]), nil,
		"Plain: " + leftColumn[0] + "\n\n#### Heavy: " + leftColumn[0] + "\n\nLight: " + leftColumn[0]},
	{"or whose text wraps", at(72, 728, leftColumn[0]) + heavy(72, 704, "The stalls of the village fair today") + bodyText, nil, leftColumn[0] + "\n\n#### The stalls of the village fair today" + thenBody},

	{"a bold bulleted item is no heading", heavy(72, 700, `\267 Morning`) + bodyText, nil, "- **Morning**" + thenBody},
	{"a number may stand a tab before its heading", heavy(72, 700, "11") + heavy(108, 700, "Morning") + bodyText, nil, "## 11\tMorning" + thenBody},
	{"one that is far from it is a page's", heavy(72, 700, "11") + heavy(200, 700, "Morning") + bodyText, nil, "**11\tMorning**" + thenBody},
	{"two words with a tab between them are no heading", heavy(72, 700, "Day") + heavy(115, 700, "Morning") + bodyText, nil, "**Day\tMorning**" + thenBody},
	{"nor is a numbered line with a later tab", heavy(72, 700, "2 Morning") + heavy(200, 700, "Stalls") + bodyText, nil, "**2 Morning\tStalls**" + thenBody},
	{"a title may stand in the margin", styled("F", 18, 72, 760, "The Fair") + bodyText, nil, "# The Fair" + thenBody},
	{"a bookmark makes no heading of plain text", at(72, 700, "Morning") + bodyText, objects{1: "<</Type/Catalog/Pages 2 0 R/Outlines<</First<</Title(Morning)>>>>>>"}, "Morning" + thenBody},
	{"a bold paragraph is no heading where tags name others", marked(0, at(72, 730, "Fair")) + marked(1, heavy(72, 700, "Morning")) + marked(2, bodyText), taggedAs("/S/H1", "/S/P", "/S/P"), "# Fair\n\n**Morning**" + thenBody},
	{"it is one where they name none", marked(0, heavy(72, 700, "Morning")) + marked(1, bodyText), taggedAs("/S/P", "/S/P"), "#### Morning" + thenBody},
	{"a tag goes on after a form with an artifact", marked(0, "/X Do "+at(72, 700, "morning")) + marked(1, bodyText),
		with(taggedAs("/S/H2", "/S/P"), 7, form("", "/Artifact<</Type/Pagination>>BDC "+at(72, 10, "7")+"EMC")), "## morning" + thenBody + "\n\n7"},
	{"a heading may stand well under a caption's number", at(72, 730, "Table 2") + heavy(72, 700, "Stalls") + bodyText, nil, "Table 2\n\n#### Stalls" + thenBody},
	{"or close under a whole caption", at(72, 716, "Table 2: Sums by month") + heavy(72, 700, "Stalls") + bodyText, nil, "Table 2: Sums by month\n\n#### Stalls" + thenBody},
	{"or beside a drawing", "300 695 m 330 760 380 760 430 750 c S " + heavy(72, 700, "Pond") + bodyText, nil, "#### Pond" + thenBody},
	{"or on a flat one", "60 695 m 100 715 150 715 200 712 c S " + heavy(72, 700, "Pond") + bodyText, nil, "#### Pond" + thenBody},
	{"or on one across the page", "20 695 m 100 760 150 760 590 750 c S " + heavy(72, 700, "Pond") + bodyText, nil, "#### Pond" + thenBody},
	{"a caption's name without a number starts a heading", heavy(72, 700, "Table manners") + bodyText, nil, "#### Table manners" + thenBody},
	{"also if it is cut short", heavy(72, 700, "Notes on soil") + bodyText, nil, "#### Notes on soil" + thenBody},
	{"a caption's number may touch its name", heavy(72, 700, "Fig.2 Stalls") + bodyText, nil, "**Fig.2 Stalls**" + thenBody},
	{"or be Roman", heavy(72, 700, "Table IV Stalls") + bodyText, nil, "**Table IV Stalls**" + thenBody},
	{"or a letter", heavy(72, 700, "Table B. Stalls") + bodyText, nil, "**Table B. Stalls**" + thenBody},

	{"a smaller heading flush under a title is no byline", mainTitle + styled("F", 12, 100, 700, "Morning stalls and bands") + at(100, 680, "Short.") + column(72, 650, leftColumn...), nil, "# The Village Fair\n\n### Morning stalls and bands\n\nShort." + thenBody},
	{"nor is one off its centre", mainTitle + styled("F", 12, 72, 700, "Morning") + at(72, 680, "Short.") + column(72, 650, leftColumn...), nil, "# The Village Fair\n\n### Morning\n\nShort." + thenBody},
	{"nor one with a number", mainTitle + styled("F", 12, 135, 700, "1 Morning") + at(72, 680, "Short.") + column(72, 650, leftColumn...), nil, "# The Village Fair\n\n## 1 Morning\n\nShort." + thenBody},
	{"a byline may be in display type", mainTitle + styled("F", 14, 133, 700, "Alex Sam") + at(72, 680, "Short.") + column(72, 650, leftColumn...), nil, "# The Village Fair\n\nAlex Sam\n\nShort." + thenBody},
	{"a table may be centred under a title", mainTitle + "q 1 0 0 1 80 0 cm " + rowsAt(700, 14, statement...) + "Q " + column(72, 620, leftColumn...), nil,
		"# The Village Fair\n\n" + tableOf(statement...) + thenBody},
	{"a plain line over a heading names no chapter", at(72, 730, "Village news") + styled("F", 18, 72, 700, "The Fair") + bodyText, nil, "Village news\n\n# The Fair" + thenBody},
	{"a chapter's number may be Roman", at(72, 730, "Part IV") + styled("F", 18, 72, 700, "The Fair") + bodyText, nil, "# Part IV\n\n# The Fair" + thenBody},
	{"a reference in small letters is none", at(72, 730, "page 3") + styled("F", 18, 72, 700, "The Fair") + bodyText, nil, "page 3\n\n# The Fair" + thenBody},
	{"nor is one in small print", styled("F", 7, 72, 730, "Page 3") + styled("F", 18, 72, 700, "The Fair") + bodyText, nil, "Page 3\n\n# The Fair" + thenBody},
	{"nor a caption's", at(72, 734, "Table 3") + styled("F", 14, 72, 700, "The Fair") + bodyText, nil, "Table 3\n\n## The Fair" + thenBody},
	{"nor one to the side", at(300, 730, "Stall 3") + styled("F", 18, 72, 700, "The Fair") + bodyText, nil, "Stall 3\n\n# The Fair" + thenBody},
	{"a title's first line may be one word", styled("F", 18, 72, 730, "Village") + styled("F", 18, 72, 708, "News") + bodyText, nil, "# Village News" + thenBody},
	{"its lines may be centred", styled("F", 18, 140, 730, "A Fair") + styled("F", 18, 102, 708, "on the Common") + bodyText, nil, "# A Fair on the Common" + thenBody},
	{"titles far apart are two", styled("F", 18, 72, 740, "The Fair") + styled("F", 18, 72, 700, "The Green") + bodyText, nil, "# The Fair\n\n# The Green" + thenBody},
	{"so are titles in two colours", inRed(styled("F", 18, 72, 730, "The Fair")) + styled("F", 18, 72, 700, "The Green") + bodyText, nil, "# The Fair\n\n# The Green" + thenBody},
	{"a chapter's number in the title's type stands apart", styled("F", 18, 72, 730, "Chapter 3") + styled("F", 18, 72, 708, "The Fair") + bodyText, nil, "# Chapter 3\n\n# The Fair" + thenBody},
	{"a number with a point is a section in larger type", styled("B", 10.6, 72, 700, "3. Morning") + bodyText, nil, "## 3. Morning" + thenBody},
	{"or in capitals", heavy(72, 700, "3. MORNING") + bodyText, nil, "## 3. MORNING" + thenBody},
	{"and else a minor heading", heavy(72, 700, "3. Morning") + bodyText, nil, "#### 3. Morning" + thenBody},
	{"a letter may start a section's number", heavy(72, 700, "B.2 Morning") + bodyText, nil, "### B.2 Morning" + thenBody},
	{"so may a Roman numeral", heavy(72, 700, "III.2 Morning") + bodyText, nil, "### III.2 Morning" + thenBody},
	{"an article is no number", heavy(72, 700, "A Morning") + bodyText, nil, "#### A Morning" + thenBody},
	{"nor is a year", heavy(72, 700, "2024 Mornings") + bodyText, nil, "#### 2024 Mornings" + thenBody},
	{"a few large lines are not the body", styled("F", 18, 72, 720, "The village fair on the green in May") + at(72, 690, leftColumn[0]) + at(72, 678, leftColumn[1]), nil,
		"# The village fair on the green in May\n\n" + leftColumn[0] + " " + leftColumn[1]},
	{"nor are many short ones", styled("F", 14, 72, 720, "Dig") + bodyText + styled("F", 14, 72, 600, "Sow") + styled("F", 14, 72, 560, "Weed") + styled("F", 14, 72, 520, "Reap"), nil,
		"## Dig" + thenBody + "\n\n## Sow\n\n## Weed\n\n## Reap"},
}

// with adds an object to changes.
func with(changes objects, num int, object string) objects {
	changes[num] = object
	return changes
}

func TestHeadings(t *testing.T) { runMarkdownCases(t, headingCases) }
