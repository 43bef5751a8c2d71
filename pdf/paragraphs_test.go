package pdf_test

import (
	"strings"
	"testing"
)

var (
	// A wide line has room for more than an entry of an address.
	wideLine, nextWide = leftColumn[0] + " " + leftColumn[1], leftColumn[2] + " " + leftColumn[3]
	threeLines         = column(72, 700, leftColumn[:3]...)
	threeText          = strings.Join(leftColumn[:3], " ")
	twoLines           = column(72, 700, leftColumn[:2]...)
)

// paragraphCases are the limits of the rules that join lines, and that make lists and listings.
var paragraphCases = []markdownCase{
	{"a wide line wraps before a name", column(72, 700, leftColumn[0]+" the first stalls stand by the Old", "Mill Lane"), nil, leftColumn[0] + " the first stalls stand by the Old Mill Lane"},
	{"so does a narrow one that is justified", column(72, 700, "Alex Sam Robin and Alex Green", "Sam Alex Robin and Alex Green", "Ltd"), nil, "Alex Sam Robin and Alex Green Sam Alex Robin and Alex Green Ltd"},
	{"a narrow and ragged one does not before a number", column(72, 700, "Alex Example Gardens Ltd", "12 Mill Lane"), nil, "Alex Example Gardens Ltd  \n12 Mill Lane"},
	{"nor does verse after a comma", column(72, 700, "The roses by the wall are red,", "The pond is still"), nil, "The roses by the wall are red,  \nThe pond is still"},
	{"typed lines of one length are not justified", typed(700, "Alex Example Gardens", "Mill Lane Trade Park", "Leeds"), nil, "Alex Example Gardens  \nMill Lane Trade Park  \nLeeds"},
	{"a colon ends a short line's paragraph", threeLines + at(72, 664, "these:") + column(72, 652, rightColumn...), nil, threeText + " these:\n\n" + rightText},
	{"a full stop does also within quotes", threeLines + at(72, 664, `"roses."`) + column(72, 652, rightColumn...), nil, threeText + ` "roses."` + "\n\n" + rightText},
	{"a short line goes on in a small letter", column(72, 700, leftColumn[0], "the first", leftColumn[2]), nil, leftColumn[0] + " the first " + leftColumn[2]},
	{"but not in an address", column(72, 700, leftColumn[0], "see", "www.example.com"), nil, leftColumn[0] + " see  \nwww.example.com"},
	{"a line with a tab starts anew", twoLines + at(72, 676, "roses") + at(200, 676, "12"), nil, wideLine + "  \nroses\t12"},
	{"so does the one after it", at(72, 700, "Roses") + at(150, 700, wideLine+".") + at(72, 688, "The Green"), nil, "Roses\t" + wideLine + ".  \nThe Green"},
	{"unless the tab follows an item's number", at(72, 700, "1.") + column(110, 700, leftColumn[0], "Sam"), nil, "1. " + leftColumn[0] + " Sam"},
	{"so does one after spaced dots", column(72, 700, "Roses"+strings.Repeat(" .", 50)+" 3", "Tulips"), nil, "Roses" + strings.Repeat(" .", 50) + " 3  \nTulips"},
	{"a sentence does not go on in smaller type", threeLines + styled("F", 9, 72, 664, "see page 3"), nil, threeText + "\n\nsee page 3"},
	{"nor far down the page", threeLines + at(72, 600, "see page 3"), nil, threeText + "\n\nsee page 3"},
	{"nor with a capital after a blank", threeLines + column(72, 654, rightColumn...), nil, threeText + "\n\n" + rightText},
	{"or after an indent and a little space", threeLines + at(90, 660, rightColumn[0]), nil, threeText + "\n\n" + rightColumn[0]},
	{"it does after a little space alone", threeLines + at(72, 660, "Green"), nil, threeText + " Green"},
	{"a long line far above does not make lines short", at(72, 740, wideLine+".") + column(72, 700, leftColumn[0], "Sam"), nil, wideLine + ".\n\n" + leftColumn[0] + " Sam"},
	{"nor does one far below", column(72, 700, leftColumn[0], "Sam") + at(72, 640, wideLine), nil, leftColumn[0] + " Sam\n\n" + wideLine},
	{"a line to the side starts a paragraph", at(72, 700, "Alex") + at(300, 688, "Sam"), nil, "Alex\n\nSam"},
	{"so does another colour after a short line", column(72, 700, "Alex", "Leeds") + inRed(at(72, 676, "Sam")), nil, "Alex  \nLeeds\n\nSam"},
	{"and another typeface", column(72, 700, "Alex", "Leeds") + styled("T", 10, 72, 676, "Sam"), withTimes, "Alex  \nLeeds\n\nSam"},
	{"but not after a full line", at(72, 700, wideLine+".") + inRed(at(72, 688, "Ask Sam.")), nil, wideLine + ". Ask Sam."},
	{"nor if only part of a line has it", at(72, 700, "Alex") + at(72, 688, "To") + inRed(at(87, 688, "Mill Lane")) + at(72, 676, "Leeds"), nil, "Alex  \nTo Mill Lane  \nLeeds"},
	{"bold lines stay together", heavy(72, 700, "Gates open.") + heavy(72, 688, "Dogs stay out.") + column(72, 660, leftColumn...), nil, "**Gates open.**  \n**Dogs stay out.**" + thenBody},
	{"centred lines do too", at(72, 700, "Alex Example Gardens") + at(82, 688, "Mill Lane Trading") + at(108, 676, "Leeds"), nil, "Alex Example Gardens  \nMill Lane Trading  \nLeeds"},
	{"an indent after a short line starts a paragraph", column(72, 700, leftColumn[0], "Sam") + at(90, 676, "Robin"), nil, leftColumn[0] + " Sam\n\nRobin"},
	{"so does one after a full line that ends a sentence", column(72, 700, leftColumn[0], leftColumn[1]+".") + at(90, 676, "Robin"), nil, wideLine + ".\n\nRobin"},
	{"within a sentence it only makes room for a picture", column(72, 700, wideLine, nextWide[:len(nextWide)-1]+" Red") + at(150, 676, "Roses"), nil, wideLine + " " + nextWide[:len(nextWide)-1] + " Red Roses"},
	{"tags keep sentences in one paragraph", marked(0, column(72, 700, "Dig.", "Plant.")), taggedAs("/S/P"), "Dig.  \nPlant."},
	{"and part lines that have no gap", marked(0, threeLines) + marked(1, at(72, 664, "Robin")), taggedAs("/S/P", "/S/P"), threeText + "\n\nRobin"},
	{"an ideograph and a letter are parted at a line's end", unicodeAt(72, 700, "日本語の文章は行の終わりで") + unicodeAt(72, 688, "go 日本語の文章は行の終 go") + unicodeAt(72, 676, "折り返す"), inUnicode,
		"日本語の文章は行の終わりで go 日本語の文章は行の終 go 折り返す"},
	{"a line of ideographs is short by its next character", unicodeAt(72, 700, "日本語の文章は行の終わりで。") + unicodeAt(72, 688, "日本語の文章は行の終わりで折り返されます日本語の文章は"), inUnicode,
		"日本語の文章は行の終わりで。\n\n日本語の文章は行の終わりで折り返されます日本語の文章は"},

	{"a line of fixed pitch is a listing", bodyText + typed(600, "go test"), nil, leftText + "\n\n```\ngo test\n```"},
	{"so are several that start with an address", bodyText + typed(600, "https://example.com/", "Done"), nil, leftText + "\n\n```\nhttps://example.com/\nDone\n```"},
	{"a listing keeps an empty line", bodyText + typed(600, "a := 1", "b := 2") + typed(564, "c := 3"), nil, leftText + "\n\n```\na := 1\nb := 2\n\nc := 3\n```"},
	{"a wide gap parts two", bodyText + typed(600, "A := 1") + typed(540, "B := 2"), nil, leftText + "\n\n```\nA := 1\n```\n\n```\nB := 2\n```"},
	{"one may follow a short line closely", threeLines + at(72, 664, "Run") + typed(652, "go test"), nil, threeText + " Run\n\n```\ngo test\n```"},
	{"after a full line it is part of the sentence", column(72, 700, wideLine, nextWide) + typed(676, "Main"), nil, wideLine + " " + nextWide + " `Main`"},
	{"a typed page is no listing", typed(700, leftColumn...), nil, leftText},
	{"a tag makes a listing of any font", marked(0, at(72, 700, "go test")), taggedAs("/S/Code"), "```\ngo test\n```"},

	{"a minus sign is no bullet", at(72, 700, "-5 degrees"), nil, "-5 degrees"},
	{"a number alone starts no item", at(72, 700, "1.") + bodyText, nil, "1\\." + thenBody},
	{"a bullet may touch its text", column(72, 700, `\225Roses`, `\225Tulips`), nil, "- Roses\n- Tulips"},
	{"a small o with a wide gap is one", at(72, 700, "o") + at(90, 700, "Roses"), nil, "- Roses"},
	{"without it is a word", at(72, 700, "o dia"), nil, "o dia"},
	{"a dash within a sentence starts no item", twoLines + at(72, 676, "- as ever"), nil, wideLine + " - as ever"},
	{"nor does an asterisk", twoLines + at(72, 676, "* as ever"), nil, wideLine + " \\* as ever"},
	{"a dash after a short line does", column(72, 700, leftColumn[0], "brings", "- roses"), nil, leftColumn[0] + " brings\n\n- roses"},
	{"or after a colon", column(72, 700, leftColumn[0]+":", "- roses"), nil, leftColumn[0] + ":\n\n- roses"},
	{"a number after a colon does not", column(72, 700, wideLine+":", "12. That is all"), nil, wideLine + ": 12. That is all"},
	{"a bullet does after any line", twoLines + at(72, 676, `\225 roses`), nil, wideLine + "\n\n- roses"},
	{"so does the next number of a list", column(72, 700, "1. "+leftColumn[0], "2. "+leftColumn[1]), nil, "1. " + leftColumn[0] + "\n2. " + leftColumn[1]},
	{"but not one in the item's text", at(72, 700, "1. "+leftColumn[0]) + at(84, 688, "2. of May"), nil, "1. " + leftColumn[0] + " 2. of May"},
	{"Roman numerals number items", column(72, 700, "ii. Dig", "IV. Plant"), nil, "- ii. Dig\n- IV. Plant"},
	{"an area code does not", at(72, 700, `\(113\) 496 0000`), nil, "(113) 496 0000"},
	{"nor a year", at(72, 700, `2024\) and so on`), nil, "2024\\) and so on"},
	{"nor empty brackets", at(72, 700, `\(\) and so on`), nil, "() and so on"},
	{"nor a sign", at(72, 700, `\(+\) and so on`), nil, "(+) and so on"},
	{"nor a short word", at(72, 700, `\(see\) and so on`), nil, "(see) and so on"},
	{"a capital with a wide gap is no initial", at(72, 700, "A.") + at(92, 700, "Dig"), nil, "- A. Dig"},
	{"nor is one with a bracket", at(72, 700, `A\) Dig`), nil, "- A) Dig"},
	{"a paragraph back at the margin ends a list", at(72, 710, "1. Dig.") + bodyText, nil, "1. Dig." + thenBody},
	{"so does a heading", at(72, 730, `\225 Roses`) + styled("F", 14, 72, 700, "Trees") + at(90, 680, `\225 Oaks`) + column(72, 650, leftColumn...), nil, "- Roses\n\n## Trees\n\n- Oaks" + thenBody},
	{"numbers that are flush right do not nest", at(72, 700, "viii.") + at(100, 700, "Dig") + at(81, 688, "x.") + at(100, 688, "Plant"), nil, "- viii. Dig\n- x. Plant"},
	{"a tagged item may have two paragraphs", marked(0, at(72, 700, "Roses.")+at(72, 650, "Red.")), taggedAs("/S/LI"), "- Roses.\n\nRed."},
}

var inUnicode = objects{3: page(""), 6: unicodeFont[6]}

func TestParagraphs(t *testing.T) { runMarkdownCases(t, paragraphCases) }
