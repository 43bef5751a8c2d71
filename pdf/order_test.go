package pdf_test

import (
	"slices"
	"strings"
	"testing"
)

func smallAt(x, y float64, text string) string { return styled("F", 7, x, y, text) }

func leftAt(y float64) string { return column(72, y, leftColumn...) }

func rightAt(y float64) string { return column(250, y, rightColumn...) }

// blocks returns the text of blocks with blank lines between them.
func blocks(texts ...string) string { return strings.Join(texts, "\n\n") }

var (
	leftLines  = strings.Join(leftColumn, "\n")
	rightLines = strings.Join(rightColumn, "\n")
	titles     = []string{"The Village Fair at Nine", "The Stalls by the Old Wall", "The Plants of the Green", "The Band by the Mill Pond"}
	counts     = []string{"1st of the stalls on the green", "2nd of the bands by the pond", "3rd of the tents at the gate"}
	ragged     = []string{leftColumn[1], "and the red roses", "or the old oak tree", "and all of the rest"}
	addresses  = []string{"alex.green@mail.example.com", "sam.brown@mail.example.com", "robin.grey@mail.example.com"}
)

const ideographs = "日本語の文章は行の終わりで折り返す"

// sideBySide sets two columns, a line of each in turn.
func sideBySide(left, right []string) (content string) {
	for i := range left {
		content += at(72, 700-12*float64(i), left[i]) + at(250, 700-12*float64(i), right[i])
	}
	return content
}

func inRows(left, right []string) string {
	rows := make([]string, len(left))
	for i := range left {
		rows[i] = left[i] + "\t" + right[i]
	}
	return strings.Join(rows, "\n")
}

// orderCases are the limits of the rules for the order of reading.
var orderCases = []pageCase{
	{"a caption across two columns is no part of the first", leftAt(700) + at(72, 652, wideLine) + rightAt(700), nil, twoColumns + "\n" + wideLine},
	{"nor of the second", rightAt(700) + at(72, 652, wideLine) + leftAt(700), nil, twoColumns + "\n" + wideLine},
	{"a line far down is no part of the block drawn before it", at(72, 700, "one") + at(72, 600, "six") + at(72, 650, "two"), nil, blocks("one", "two", "six")},
	{"a turned label stays last, wherever its frame puts it", "BT/F 10 Tf 0 -1 1 0 500 700 Tm(side)Tj ET " + "BT/F 10 Tf -1 0 0 -1 90 20 Tm(over)Tj ET " + "BT/F 10 Tf 0 1 -1 0 30 80 Tm(up)Tj ET " + leftAt(300), nil,
		blocks(leftLines, "over", "side", "up")},
	{"blocks that do not stand over each other stay as drawn", at(72, 600, "one") + at(300, 700, "two") + at(500, 650, "a longer one"), nil, blocks("one", "two", "a longer one")},
	{"a title drawn last comes forward alone", leftAt(700) + at(400, 300, "aside") + at(72, 750, "News"), nil, blocks("News", leftLines, "aside")},
	{"a footer drawn first waits alone", at(72, 40, "7") + at(400, 300, "aside") + leftAt(700), nil, blocks("aside", leftLines, "7")},
	{"a table counts as all of its text", rowsAt(700, 14, statement...) + at(500, 300, "aside") + at(72, 750, "News"), nil,
		blocks("News", strings.ReplaceAll(strings.Join(statement, "\n"), "|", "\t"), "aside")},
	{"columns of addresses drawn across stay in rows", cellsAt([]float64{72, 250}, "F", top, 0, addresses[0]+"|"+addresses[1], addresses[1]+"|"+addresses[2], addresses[2]+"|"+addresses[0]), nil,
		addresses[0] + "\t" + addresses[1] + "\n" + addresses[1] + "\t" + addresses[2] + "\n" + addresses[2] + "\t" + addresses[0]},
	{"so do two lines of text", at(72, 700, leftColumn[1]) + at(250, 700, rightColumn[1]) + at(72, 688, leftColumn[2]) + at(250, 688, rightColumn[2]), nil,
		leftColumn[1] + "\t" + rightColumn[1] + "\n" + leftColumn[2] + "\t" + rightColumn[2]},
	{"labels do not take values on other baselines", column(72, 700, "Name:", "Town:", "Task:") + column(200, 706, "Alex", "Leeds", "Dig"), nil, blocks("Name:\nTown:\nTask:", "Alex\nLeeds\nDig")},
	{"two labels are too few to join", column(72, 700, "Name:", "Town:") + column(200, 700, "Alex", "Leeds"), nil, "Name:\nTown:\nAlex\nLeeds"},

	{"a running header over the second column comes first", leftAt(700) + rightAt(700) + at(250, 730, "News"), nil, blocks("News", twoColumns)},
	{"a heading close over it does not", leftAt(740) + rightAt(724) + styled("F", 12, 250, 742, "News"), nil, blocks(leftLines, "News\n"+rightLines)},
	{"nor does one further down the page", leftAt(600) + at(250, 600, "News") + rightAt(576), nil, blocks(leftLines, "News", rightLines)},
	{"nor one in the margin that the first column reaches", leftAt(750) + at(250, 750, "News") + rightAt(726), nil, blocks(leftLines, "News", rightLines)},
	{"a footer under the first column comes last", leftAt(130) + at(72, 70, "News") + rightAt(130), nil, blocks(twoColumns, "News")},
	{"so does a page number further in", leftAt(200) + at(72, 140, "7") + rightAt(200), nil, blocks(twoColumns, "7")},
	{"a word there does not", leftAt(200) + at(72, 140, "The end") + rightAt(200), nil, blocks(leftLines, "The end", rightLines)},
	{"nor a line in the margin that the second column reaches", leftAt(130) + at(72, 70, "The end") + rightAt(100), nil, blocks(leftLines, "The end", rightLines)},
	{"a long footer comes after the notes", leftAt(150) + smallAt(72, 60, "Printed by Example Gardens for the village fair") + rightAt(150) + smallAt(250, 95, "1 Ask Sam."), nil,
		blocks(twoColumns, "1 Ask Sam.", "Printed by Example Gardens for the village fair")},
	{"small print without a mark stays in its column", leftAt(700) + smallAt(72, 640, "Photo by Sam") + rightAt(700), nil, blocks(leftLines, "Photo by Sam", rightLines)},
	{"so does a number at the size of the text", leftAt(700) + at(72, 640, "1 Ask Sam.") + rightAt(700), nil, blocks(leftLines, "1 Ask Sam.", rightLines)},
	{"and a small one with text under it", leftAt(700) + smallAt(72, 644, "1 Ask Sam.") + at(72, 624, "The end") + rightAt(700), nil, blocks(leftLines, "1 Ask Sam.", "The end", rightLines)},
	{"and small print beside a note", leftAt(700) + smallAt(72, 640, "Photo by Sam") + rightAt(700) + smallAt(250, 640, "1 Ask Sam."), nil, blocks(leftLines, "Photo by Sam", rightLines, "1 Ask Sam.")},
	{"or well over it", leftAt(700) + smallAt(72, 644, "Photo by Sam") + smallAt(72, 620, "1 Ask Sam.") + rightAt(700), nil, blocks(leftLines, "Photo by Sam", rightLines, "1 Ask Sam.")},
	{"an asterisk marks a note", leftAt(700) + smallAt(72, 640, "* Ask Sam.") + rightAt(700), nil, blocks(twoColumns, "* Ask Sam.")},
	{"so does a dagger", leftAt(700) + smallAt(72, 640, `\206 Ask Sam.`) + rightAt(700), nil, blocks(twoColumns, "† Ask Sam.")},
	{"a small table is no note", leftAt(700) + "q .7 0 0 .7 22 150 cm " + rowsAt(700, 14, "1 May|Rent|4.00", "2 May|Cash|5.00", "3 May|Tax|6.00") + "Q " + rightAt(700), nil, blocks(leftLines, "1 May\tRent\t4.00\n2 May\tCash\t5.00\n3 May\tTax\t6.00", rightLines)},
	{"notes are small beside the largest text", smallAt(72, 690, wideLine) + smallAt(72, 682, wideLine) + leftAt(600) + smallAt(72, 540, "1 Ask Sam.") + rightAt(600) + rightAt(552), nil,
		blocks(wideLine+"\n"+wideLine, leftLines, rightLines+"\n"+rightLines, "1 Ask Sam.")},
	{"one column has no zones", leftAt(700) + smallAt(72, 640, "1 Ask Sam.") + at(400, 500, "aside"), nil, blocks(leftLines, "1 Ask Sam.", "aside")},

	{"columns go on over a small gap", leftAt(700) + rightAt(700) + column(72, 640, rightColumn...) + column(250, 640, leftColumn...), nil, blocks(leftLines, rightLines, rightLines, leftLines)},
	{"and over a wide one under which only one goes on", leftAt(700) + rightAt(700) + leftAt(600), nil, blocks(leftLines, leftLines, rightLines)},
	{"a label far over the second column comes before both", at(250, 680, "News") + leftAt(600) + rightAt(600), nil, blocks("News", twoColumns)},
	{"also a little over it", at(250, 630, "News") + leftAt(600) + rightAt(600), nil, blocks("News", twoColumns)},
	{"one close over it is its heading", styled("F", 12, 250, 618, "News") + leftAt(600) + rightAt(600), nil, blocks(leftLines, "News\n"+rightLines)},
	{"a line across the page parts two sets of columns", rightAt(700) + leftAt(700) + at(72, 640, wideLine) + rightAt(616) + leftAt(616), nil, blocks(twoColumns, wideLine, twoColumns)},
	{"so does a blank under two short blocks", leftAt(700) + rightAt(700) + at(72, 600, "Alex") + column(250, 606, "Sam", "York"), nil, blocks(twoColumns, "Alex\nSam\nYork")},
	{"labels left of running text are no column", leftAt(760) + rightAt(760) + at(72, 700, wideLine) + at(72, 676, "Alex") + rightAt(664) + at(72, 612, "Sam") + rightAt(600), nil,
		blocks(twoColumns, wideLine, "Alex\n"+rightLines+"\nSam\n"+rightLines)},
	{"nor are those right of it", leftAt(760) + rightAt(760) + at(72, 700, wideLine) + leftAt(676) + at(300, 628, "Alex") + leftAt(612) + at(300, 564, "Sam"), nil,
		blocks(twoColumns, wideLine, leftLines+"\nAlex\n"+leftLines+"\nSam")},
	{"texts at different heights are no columns", rightAt(700) + smallAt(250, 640, "1 Ask Sam.") + leftAt(500), nil, blocks(rightLines, "1 Ask Sam.", leftLines)},
	{"nor lists of short entries", column(250, 700, slices.Repeat([]string{"Sam Green"}, 9)...) + column(72, 694, slices.Repeat([]string{"Mill Lane"}, 9)...), nil,
		strings.Repeat("Sam Green\n", 9) + "\n" + strings.Repeat("Mill Lane\n", 8) + "Mill Lane"},
	{"a footer at the size of the text does not keep a note in its column", leftAt(700) + smallAt(72, 640, "1 Ask Sam.") + rightAt(700) + at(72, 40, "News"), nil, blocks(twoColumns, "1 Ask Sam.", "News")},
	{"a small footer is not the rest of a note", smallAt(72, 40, "News") + leftAt(700) + smallAt(72, 640, "1 Ask Sam.") + rightAt(700) + smallAt(250, 20, "2 Ask Robin, who has grown the plants for the fair."), nil,
		blocks(twoColumns, "1 Ask Sam.", "2 Ask Robin, who has grown the plants for the fair.", "News")},
	{"a short word far up is no page number", leftAt(400) + at(72, 340, "End") + rightAt(400), nil, blocks(leftLines, "End", rightLines)},
	{"a double dagger marks a note", leftAt(700) + smallAt(72, 640, `\207 Ask Sam.`) + rightAt(700), nil, blocks(twoColumns, "‡ Ask Sam.")},
	{"a running header comes first over a heading at the top", leftAt(720) + rightAt(720) + at(250, 745, "News") + at(72, 600, "End"), nil, blocks("News", leftLines, "End", rightLines)},
	{"a line to the side is no part of the block drawn before it", at(72, 700, "one") + at(300, 688, "six") + at(300, 750, "a longer one"), nil, "one\n\na longer one\n\nsix"},
	{"a block does not wait for a lower one at its side", at(300, 600, "low") + at(72, 700, "one") + at(72, 500, "the longest of them") + at(300, 740, "a longer one"), nil, blocks("one", "the longest of them", "a longer one", "low")},
	{"too many blocks stay as drawn", strings.Repeat(at(72, 100, "a")+"1 0 0 1 0 20 cm ", 600) + at(72, 100, "top"), objects{3: page("/MediaBox[0 0 612 14400]")}, strings.Repeat("a\n\n", 600) + "top"},

	{"text beside short entries stays in rows", sideBySide(leftColumn, []string{"Alex Green of Mill Lane", "Sam", "Robin", "Alex"}), nil, inRows(leftColumn, []string{"Alex Green of Mill Lane", "Sam", "Robin", "Alex"})},
	{"so do titles beside text", sideBySide(titles, rightColumn), nil, inRows(titles, rightColumn)},
	{"and entries that start with numbers", sideBySide(counts, counts), nil, inRows(counts, counts)},
	{"and ragged ones", sideBySide(ragged, ragged), nil, inRows(ragged, ragged)},
	{"columns of ideographs drawn across are separated", strings.Repeat(unicodeAt(72, 700, ideographs)+unicodeAt(300, 700, ideographs+"。")+"1 0 0 1 0 -12 cm ", 3), unicodeFont,
		blocks(strings.Repeat(ideographs+"\n", 2)+ideographs, strings.Repeat(ideographs+"。\n", 2)+ideographs+"。")},
	{"a wide blank ends columns that were drawn across", acrossColumns(0) + "1 0 0 1 0 -200 cm " + at(72, 700, "Alex") + at(250, 700, "Sam"), nil, blocks(twoColumns, "Alex\tSam")},
	{"labels take no values of which most stand between them", column(72, 700, "Name:", "Town:", "Task:") + column(200, 700, "Alex", "Leeds", "Dig", "Sow", "Cut"), nil, blocks("Name:\nTown:\nTask:", "Alex\nLeeds\nDig\nSow\nCut")},
	{"nor running text", column(72, 700, "Name:", "Town:", "Task:", "Day:") + rightAt(700), nil, blocks("Name:\nTown:\nTask:\nDay:", rightLines)},
	{"running text takes no figures", leftAt(700) + column(300, 700, "11", "12", "13", "14"), nil, blocks(leftLines, "11\n12\n13\n14")},
	{"labels may have two columns of values", column(72, 700, "Name:", "Town:", "Task:") + column(200, 700, "Alex", "Leeds", "Dig") + column(300, 700, "Sam", "York", "Sow"), nil, "Name:\tAlex\tSam\nTown:\tLeeds\tYork\nTask:\tDig\tSow"},
	{"a heading far over labels is none of them", at(72, 760, wideLine) + column(72, 700, "Name:", "Town:", "Task:") + column(200, 700, "Alex", "Leeds", "Dig") + at(200, 600, "End") + at(200, 540, "Page"), nil,
		blocks(wideLine, "Name:\tAlex\nTown:\tLeeds\nTask:\tDig", "End", "Page")},
	{"a heading in the margin stays with the column under it", leftAt(690) + styled("F", 12, 250, 716, "News") + at(250, 704, "Today") + rightAt(690), nil, blocks(leftLines, "News\nToday\n"+rightLines)},
	{"two lines of a running header come first", leftAt(700) + rightAt(700) + at(250, 730, "News") + at(72, 770, "May") + at(72, 750, "Leeds"), nil, blocks("News", "May", "Leeds", twoColumns)},
	{"turned texts are ordered among themselves", at(72, 100, wideLine) + "BT/F 10 Tf 0 -1 1 0 500 -100 Tm(side)Tj ET", objects{3: page("/MediaBox[0 -200 612 792]")}, blocks(wideLine, "side")},
	{"a block waits only for those that are still to come", at(72, 700, "one") + at(72, 600, "two") + at(300, 500, "aside") + at(72, 750, "top") + at(400, 400, "end"), nil, blocks("top", "one", "two", "aside", "end")},
}

func TestOrder(t *testing.T) { runPageCases(t, orderCases) }
