package pdf_test

import (
	"slices"
	"strings"
	"testing"
)

// linesOf returns the Markdown of rows that are no table, and stay lines with tabs.
func linesOf(rows ...string) string { return strings.ReplaceAll(strings.Join(rows, "  \n"), "|", "\t") }

var (
	beds      = []string{"Bed|Out|In", "North|1|2", "South|3|4"}
	towns     = []string{"Name|Town", "Alex|Leeds", "Sam|York"}
	twoRowsBy = across(68, 268, 712, 696, 664) + down(664, 712, 68, 168, 268)
	// The tables of beds and towns, with rules above and below.
	ruledBeds  = across(68, 368, 712, 696, 668) + rowsAt(700, 14, beds...)
	ruledTowns = across(68, 268, 712, 696, 668) + rowsAt(700, 14, towns...)
)

// limitCases are the limits of the rules for tables: where one ends, and what only looks like one.
var limitCases = []markdownCase{
	{"a table in one column of the page takes nothing from the other", leftAt(700) + rightAt(700) + rowsAt(640, 14, "Bed|Sum", "North|1", "South|3", "West|2") + at(250, 626, "The end"), nil,
		blocks(leftText, tableOf("Bed|Sum", "North|1", "South|3", "West|2"), rightText, "The end")},
	{"a title after a blank parts two tables", rowsAt(700, 14, beds...) + at(72, 642, "In May") + rowsAt(628, 14, beds...), nil, blocks(tableOf(beds...), "In May", tableOf(beds...))},
	{"so does a line across their columns", rowsAt(700, 14, beds...) + at(72, 658, "And these are the sums for the month after that one.") + rowsAt(644, 14, beds...), nil,
		blocks(tableOf(beds...), "And these are the sums for the month after that one.", tableOf(beds...))},
	{"and one in larger type", rowsAt(700, 14, beds...) + styled("F", 12, 72, 656, "May") + rowsAt(640, 14, beds...), nil, blocks(tableOf(beds...), "### May", tableOf(beds...))},
	{"and a caption", rowsAt(700, 14, beds...) + at(72, 658, "Table 2") + rowsAt(644, 14, beds...), nil, blocks(tableOf(beds...), "Table 2", tableOf(beds...))},
	{"and a blank before a header with more columns", rowsAt(700, 14, beds...) + rowsAt(648, 14, statement...), nil, blocks(tableOf(beds...), tableOf(statement...))},
	{"and a wide blank", rowsAt(700, 14, beds...) + rowsAt(620, 14, beds...), nil, blocks(tableOf(beds...), tableOf(beds...))},
	{"a last line after a blank is no row", rowsAt(700, 14, beds...) + at(72, 642, "Done"), nil, blocks(tableOf(beds...), "Done")},
	{"nor is a sentence close under the first column", rowsAt(700, 14, beds...) + at(72, 660, "Ask Sam."), nil, blocks(tableOf(beds...), "Ask Sam.")},
	{"nor small print across the columns", rowsAt(700, 14, beds...) + smallAt(72, 662, "all of these sums are rounded to the nearest pound"), nil,
		blocks(tableOf(beds...), "all of these sums are rounded to the nearest pound")},
	{"nor a footer with other columns", rowsAt(700, 14, beds...) + at(120, 652, "May") + at(220, 652, "Leeds"), nil, blocks(tableOf(beds...), "May\tLeeds")},
	{"a bold total is a row", rowsAt(700, 16, beds...) + heavy(72, 650, "Total") + heavy(172, 650, "14") + heavy(272, 650, "16"), nil, tableOf(append(slices.Clone(beds), "**Total**|**14**|**16**")...)},
	{"a bold header may follow the first line of a page", at(72, 730, "May") + at(272, 730, "7") + cellsAt(even, "B", top, 2, beds...), nil, blocks("May\t7", tableOf(beds...))},
	{"a running header with other columns is no row", at(72, 735, "May") + at(400, 735, "Leeds") + rowsAt(700, 14, beds...), nil, blocks("May\tLeeds", tableOf(beds...))},
	{"a long line over the later columns is no head", at(172, 712, "We all go to the fair in May") + rowsAt(700, 14, beds...), nil, blocks("We all go to the fair in May", tableOf(beds...))},
	{"nor is a short one far over them", at(200, 730, "May") + rowsAt(700, 14, beds...), nil, blocks("May", tableOf(beds...))},
	{"nor one beyond them", at(400, 712, "May") + rowsAt(700, 14, beds...), nil, blocks("May", tableOf(beds...))},
	{"nor a caption", at(200, 712, "Table 2") + rowsAt(700, 14, beds...), nil, blocks("Table 2", tableOf(beds...))},
	{"nor one with a gap after its number", rowsAt(714, 0, "Table 2|Beds") + rowsAt(700, 14, beds...), nil, blocks("Table 2\tBeds", tableOf(beds...))},
	{"also over rules", rowsAt(718, 0, "Table 2|Towns") + ruledTowns, nil, blocks("Table 2\tTowns", tableOf(towns...))},
	{"nor a numbered heading", rowsAt(718, 0, "2.|Towns") + ruledTowns, nil, blocks("2. Towns", tableOf(towns...))},
	{"nor a plain line over a bold header", rowsAt(718, 0, "May|June") + across(68, 268, 712, 696, 668) + cellsAt(even, "B", top, 2, towns...), nil, blocks("May\tJune", tableOf(towns...))},
	{"a title between the first rules is one", across(68, 368, 728) + at(205, 716, "Plants") + ruledBeds, nil, tableOf("Bed|Plants|", "|Out|In", "North|1|2", "South|3|4")},
	{"a caption there is none", across(68, 368, 728) + at(72, 716, "Table 2. Beds") + ruledBeds, nil, blocks("Table 2. Beds", tableOf(beds...))},
	{"nor is a paragraph", across(68, 268, 765) + leftAt(754) + ruledTowns, nil, blocks(leftText, tableOf(towns...))},
	{"a page's rule far over a table is none of its own", across(68, 268, 780) + at(72, 768, "News") + ruledTowns, nil, blocks("News", tableOf(towns...))},
	{"a long title in a frame is no row", across(68, 268, 728) + down(712, 728, 68, 268) + at(72, 716, "All of us go to it if we can do so in May") + twoByTwo + wrapped, nil,
		blocks("All of us go to it if we can do so in May", tableOf("Task|Owner", "Paint the Green Gate|Alex"))},
	{"nor is the second line of its caption", across(68, 268, 740) + down(712, 740, 68, 268) + column(72, 728, "Table 1.", "Work") + twoByTwo + wrapped, nil,
		blocks("Table 1.", "Work", tableOf("Task|Owner", "Paint the Green Gate|Alex"))},
	{"a short text at its foot is one", across(68, 268, 652) + down(652, 668, 68, 268) + twoByTwo + wrapped + at(72, 656, "Rest"), nil, tableOf("Task|Owner", "Paint the Green Gate|Alex", "Rest|")},
	{"meshes side by side are two tables", twoByTwo + wrapped + "1 0 0 1 220 0 cm " + twoByTwo + wrapped, nil,
		blocks(tableOf("Task|Owner", "Paint the Green Gate|Alex"), tableOf("Task|Owner", "Paint the Green Gate|Alex"))},
	{"rules of two widths are those of two tables", ruledTowns + "1 0 0 1 0 -60 cm " + ruledBeds, nil, blocks(tableOf(towns...), tableOf(beds...))},
	{"a narrow frame may hold rows without rules", across(68, 126, 712, 664) + down(664, 712, 68, 98, 126) + cellsAt([]float64{72, 102}, "F", top, 2, "Alex|Dig", "Sam|Sow", "Alex|Cut"), nil, tableOf("Alex|Dig", "Sam|Sow", "Alex|Cut")},
	{"shading across the page is a row", ".9 g 10 696 590 14 re 10 668 590 14 re f 0 g " + rowsAt(700, 14, towns...), nil, tableOf(towns...)},
	{"a cell may be shaded line by line", ".9 g 68 684 100 12 re 68 672 100 12 re 168 684 100 12 re 168 672 100 12 re f 0 g " + twoByTwo + rowsAt(700, 13, "Task|Owner", "Paint the|Alex", "Green Gate|Sam"), nil,
		tableOf("Task|Owner", "Paint the Green Gate|Alex Sam")},
	{"or once more behind one line", ".9 g 68 668 200 28 re 71 683 194 12 re f 0 g " + twoByTwo + wrapped, nil, tableOf("Task|Owner", "Paint the Green Gate|Alex")},
	{"a struck word leaves the rules between columns", across(68, 268, 712, 696, 668) + "68 668 m 68 712 l 168 668 m 168 712 l 268 668 m 268 712 l S " + rowsAt(700, 14, "Task|Owner", "Paint the|Alex", "Green Gate|Sam") +
		at(72, 600, "sixty") + "72 603 m 93 603 l S", nil, blocks(tableOf("Task|Owner", "Paint the Green Gate|Alex Sam"), "~~sixty~~")},

	{"a wide value may reach into the column before it", across(68, 368, 712, 696, 640) + rowsAt(700, 14, "Bed|Plant|Sum", "North by the wall|Roses|1", "South by the wall|Tulips|2", "West by the wall|Lilies|3", "East||4") + at(141, 644, "Not yet planted"), nil,
		tableOf("Bed|Plant|Sum", "North by the wall|Roses|1", "South by the wall|Tulips|2", "West by the wall|Lilies|3", "East|Not yet planted|4")},
	{"a value that is set lower stays in its row", cellsAt(even, "F", top, 0, "Date|Details|Out", "1 May|Green/Gate|4.00", "2 May|City/Water|5.00", "3 May|Rent") + at(272, 628, "6.00"), nil,
		tableOf("Date|Details|Out", "1 May|Green Gate|4.00", "2 May|City Water|5.00", "3 May|Rent|6.00")},
	{"words that would have fitted above start a row", rowsAt(700, 14, "Name|Town|Task", "Alex|Leeds|Dig", "|York|Plant", "Sam|Hull|Water"), nil, tableOf("Name|Town|Task", "Alex|Leeds|Dig", "|York|Plant", "Sam|Hull|Water")},
	{"a text goes on after a comma", rowsAt(700, 14, "Name|Sum", "Alex,|4.00", "Sam", "Robin|5.00"), nil, tableOf("Name|Sum", "Alex, Sam|4.00", "Robin|5.00")},
	{"and after a hyphen, which goes", rowsAt(700, 14, "Name|Sum", "Green-|4.00", "house", "Pond|5.00"), nil, tableOf("Name|Sum", "Greenhouse|4.00", "Pond|5.00")},
	{"and after an ampersand", rowsAt(700, 14, "Name|Sum", "Alex &|4.00", "Sam", "Robin|5.00"), nil, tableOf("Name|Sum", `Alex \& Sam|4.00`, "Robin|5.00")},
	{"or a slash", rowsAt(700, 14, "Name|Sum", "Alex/|4.00", "Sam", "Robin|5.00"), nil, tableOf("Name|Sum", "Alex/ Sam|4.00", "Robin|5.00")},
	{"ideographs in a cell join without a space", twoByTwo + unicodeAt(72, 700, "品目") + unicodeAt(172, 700, "担当") + unicodeAt(72, 686, "日本語") + unicodeAt(172, 686, "山") + unicodeAt(72, 674, "文章"), inUnicode,
		tableOf("品目|担当", "日本語文章|山")},
	{"units under wrapped heads are part of them", cellsAt(even, "F", top, 0, "Bed|Paid/out|Paid/in", "|(net)|(gross)", "North/wall|1|2", "South/wall|3|4"), nil,
		tableOf("Bed|Paid out (net)|Paid in (gross)", "North wall|1|2", "South wall|3|4")},
	{"figures with no rule between them stay in their rows", twoRowsBy + across(68, 168, 680) + rowsAt(700, 16, "Bed|Sum", "North|1", "South|2"), nil, tableOf("Bed|Sum", "North|1", "South|2")},
	{"so do words", twoRowsBy + across(68, 168, 680) + rowsAt(700, 16, towns...), nil, tableOf(towns...)},
	{"a title row of a mesh starts in the first column", across(68, 368, 728) + down(712, 728, 68, 368) + at(200, 716, "Beds") + threeByThree + rowsAt(700, 16, beds...), nil, tableOf(append([]string{"Beds||"}, beds...)...)},
	{"so does one between its rows", across(68, 368, 712, 696, 680, 664, 648) + down(648, 712, 68, 368) + down(696, 712, 168, 268) + down(648, 680, 168, 268) + at(200, 684, "Roses") + rowsAt(700, 16, beds[0], "", beds[1], beds[2]), nil,
		tableOf(beds[0], "Roses||", beds[1], beds[2])},
	{"a lone dash is a value and no rule", rowsAt(700, 14, "Bed|Out|In", "North|-|-", "South|3|4", "West|5|6"), nil, tableOf("Bed|Out|In", "North|-|-", "South|3|4", "West|5|6")},
	{"a missing value counts as a figure", rowsAt(700, 14, "North|n/a", "South|n/a", "West|4.00"), nil, tableOf("North|n/a", "South|n/a", "West|4.00")},
	{"so does a number with the mark of a note", rowsAt(700, 14, "North|7", "South|3", "West|4") + smallAt(177.6, 703, "ab") + smallAt(177.6, 689, "ab"), nil, tableOf("North|7ab", "South|3ab", "West|4")},
	{"dots may touch the next cell", rowsAt(700, 14, "Item|Out|In", "Rent............................|4.00|1.00", "Cash...........................|5.00|2.00"), nil, tableOf("Item|Out|In", "Rent|4.00|1.00", "Cash|5.00|2.00")},
	{"a lone bold sign in a cell is no emphasis", ruledBeds + heavy(330, 686, "+") + heavy(330, 700, "#1"), nil, tableOf("Bed|Out|In|#1", "North|1|2|+", "South|3|4|")},
	{"heads with one gap between them are no justified line", "20 Tw " + at(72, 700, "Bed Roses Out Tulips") + "0 Tw " + cellsAt([]float64{72, 112.6, 163.7, 202.6}, "F", top, 0, "", "Top|1|2|3", "Low|4|5|6"), nil,
		tableOf("Bed|Roses|Out|Tulips", "Top|1|2|3", "Low|4|5|6")},
	{"a typed table may have rows of words", typed(700, "Name   Town    Task", "Alex   Leeds   Dig", "Sam    York    Plant"), nil, tableOf("Name|Town|Task", "Alex|Leeds|Dig", "Sam|York|Plant")},
	{"one with figures is no listing beside other text", leftAt(760) + typed(700, "Bed     Out   In", "North   1     2", "South   3     4"), nil, blocks(leftText, tableOf("`Bed`|`Out`|`In`", "`North`|`1`|`2`", "`South`|`3`|`4`"))},
	{"falling numbers are no pages", rowsAt(700, 12, "Roses|12", "Tulips|7", "Lilies|3"), nil, tableOf("Roses|12", "Tulips|7", "Lilies|3")},
	{"nor are rising ones under a header", rowsAt(700, 12, "Plant|Sold", "Roses|3", "Tulips|7", "Lilies|12", "Ferns|20"), nil, tableOf("Plant|Sold", "Roses|3", "Tulips|7", "Lilies|12", "Ferns|20")},
	{"or after other figures", rowsAt(700, 12, "Roses|1.5|3", "Tulips|2.5|7", "Lilies|3.5|12"), nil, tableOf("Roses|1.5|3", "Tulips|2.5|7", "Lilies|3.5|12")},
	{"or after two texts", rowsAt(700, 12, "Red wall roses|Alex|3", "Tall pink tulips|Sam|7", "White pond lilies|Robin|12"), nil, tableOf("Red wall roses|Alex|3", "Tall pink tulips|Sam|7", "White pond lilies|Robin|12")},
	{"or years", rowsAt(700, 12, "Roses|2021", "Tulips|2022", "Lilies|2023"), nil, tableOf("Roses|2021", "Tulips|2022", "Lilies|2023")},
	{"labels with two values are a table", rowsAt(700, 12, "Rent:|1.00|2.00", "Cash:|5.00|6.00", "Tax:|9.00|1.00"), nil, tableOf("Rent:|1.00|2.00", "Cash:|5.00|6.00", "Tax:|9.00|1.00")},
	{"so are numbered rows with figures", rowsAt(700, 12, "1.|4.00", "2.|5.00", "3.|6.00") + across(68, 268, 712, 672), nil, tableOf("1.|4.00", "2.|5.00", "3.|6.00")},
	{"and limits, whose signs make no formula", unicodeAt(72, 700, "Low") + unicodeAt(172, 700, "≤10") + unicodeAt(72, 688, "Mid") + unicodeAt(172, 688, "≤20") + unicodeAt(72, 676, "Top") + unicodeAt(172, 676, "≥20"), inUnicode,
		tableOf("Low|≤10", "Mid|≤20", "Top|≥20")},
	{"and a mesh of bulleted items", twoByTwo + rowsAt(700, 20, `\225 Roses|\225 Tulips`, `\225 Oaks|\225 Ferns`), nil, tableOf("• Roses|• Tulips", "• Oaks|• Ferns")},

	{"contents of long titles are no table", rowsAt(700, 12, "On red roses|3", "On tall tulips|7", "On the index|12"), nil, linesOf("On red roses|3", "On tall tulips|7", "On the index|12")},
	{"nor numbered contents", rowsAt(700, 12, "Part 1|Roses|3", "Part 2|Tulips|7", "Part 3|Index|12"), nil, linesOf("Part 1|Roses|3", "Part 2|Tulips|7", "Part 3|Index|12")},
	{"nor bullets beside their texts", across(68, 268, 712, 668) + rowsAt(700, 14, `\225|Roses`, `\225|Tulips`, `\225|Lilies`), nil, "- Roses\n- Tulips\n- Lilies"},
	{"nor two lines of words", rowsAt(700, 12, "Alex|Sam|Robin", "Leeds|York|Hull"), nil, linesOf("Alex|Sam|Robin", "Leeds|York|Hull")},
	{"nor two of figures", rowsAt(700, 12, "Out|1.00|2.00", "In|3.00|4.00"), nil, linesOf("Out|1.00|2.00", "In|3.00|4.00")},
	{"nor names with a value missing", rowsAt(700, 12, "Start|End|Days|Sum", "May||31|4.00"), nil, linesOf("Start|End|Days|Sum", "May|31|4.00")},
	{"nor two columns of words without a header", rowsAt(700, 12, towns...), nil, linesOf(towns...)},
	{"nor signatures over a far rule", across(68, 268, 712, 600) + rowsAt(700, 12, towns...), nil, linesOf(towns...)},
	{"nor one line between rules", across(68, 268, 712, 696) + rowsAt(700, 12, towns[0]), nil, linesOf(towns[0])},
	{"nor an empty mesh under a line", rowsAt(730, 12, towns[0]) + twoByTwo, nil, linesOf(towns[0])},
	{"nor three boxes under each other", across(68, 118, 712, 696, 682, 668) + down(668, 712, 68, 118) + rowsAt(700, 14, "Roses", "Tulips", "Lilies"), nil, linesOf("Roses", "Tulips", "Lilies")},
	{"nor short labels on wide lines to write on", across(68, 368, 712, 696, 682, 668, 654) + down(654, 712, 68, 368) + rowsAt(700, 14, "Name", "Town", "Task", "Day"), nil, linesOf("Name", "Town", "Task", "Day")},
	{"nor a form of uneven boxes", across(68, 568, 712, 696, 682, 668, 654) + down(654, 712, 68, 168, 568) + down(682, 696, 268) + down(668, 682, 368) + down(654, 668, 468) +
		rowsAt(700, 14, "Monday|Friday", "||Dig", "|||Plant", "||||Water"), nil, "Monday\tFriday\n\nDig\n\nPlant\n\nWater"},
	{"nor a plain header over one label", twoByTwo + rowsAt(700, 20, "Task|Owner", "Dig"), nil, "Task\tOwner  \nDig"},
	{"nor a bold one", twoByTwo + cellsAt(even, "B", top, 8, "Task|Owner", "Dig"), nil, "**Task\tOwner**\n\nDig"},
	{"nor a plain one over two", across(68, 268, 712, 696, 682, 668) + down(668, 712, 68, 168, 268) + rowsAt(700, 14, "Task|Owner", "Dig", "Plant"), nil, linesOf("Task|Owner", "Dig", "Plant")},
	{"nor a mesh with a curve through its rows", threeByThree + "80 668 m 150 712 250 700 360 690 c S " + rowsAt(700, 16, beds...), nil, linesOf(beds...)},
	{"nor labels of bars that lie", ".5 g 168 698 60 8 re 168 686 40 8 re 168 674 90 8 re f 0 g " + rowsAt(700, 12, "North||9", "South||6", "West||7"), nil, linesOf("North|9", "South|6", "West|7")},
	{"nor columns of words that were drawn in turn", column(72, 700, "Alex", "Sam", "Robin") + column(172, 700, "Leeds", "York", "Hull") + column(272, 700, "Dig", "Sow", "Cut"), nil,
		blocks(linesOf("Alex", "Sam", "Robin"), linesOf("Leeds", "York", "Hull"), linesOf("Dig", "Sow", "Cut"))},
	{"nor a tagged list", marked(0, rowsAt(700, 14, "1.|Dig")) + marked(1, rowsAt(686, 14, "2.|Plant")), taggedAs("/S/TR/P 22 0 R", "/S/TR/P 22 0 R", "/S/Table"), "1. Dig\n2. Plant"},
	{"nor one tagged row", marked(0, rowsAt(700, 14, "Name|Town")) + marked(1, rowsAt(686, 14, "Alex")), taggedAs("/S/TR/P 22 0 R", "/S/TR/P 22 0 R", "/S/Table"), "Name\tTown  \nAlex"},
	{"an untagged line is no row of a tagged table", marked(0, rowsAt(700, 14, towns[0])) + marked(1, rowsAt(686, 14, towns[1])) + rowsAt(672, 14, towns[2]) + across(68, 268, 712, 696, 682),
		taggedAs("/S/TR/P 22 0 R", "/S/TR/P 22 0 R", "/S/Table"), blocks(tableOf(towns[:2]...), "Sam\tYork")},
	{"tags part two tables that touch", marked(0, rowsAt(700, 14, towns[0])) + marked(1, rowsAt(686, 14, towns[1])) + marked(2, rowsAt(672, 14, towns[0])) + marked(3, rowsAt(658, 14, towns[2])),
		taggedAs("/S/TR/P 24 0 R", "/S/TR/P 24 0 R", "/S/TR/P 25 0 R", "/S/TR/P 25 0 R", "/S/Table", "/S/Table"), blocks(tableOf(towns[:2]...), tableOf(towns[0], towns[2]))},
}

func TestLimitsOfTables(t *testing.T) { runMarkdownCases(t, limitCases) }
