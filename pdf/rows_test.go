package pdf_test

import (
	"strings"
	"testing"
)

// How far down its row a cell with fewer lines is set.
const top, centred, bottom = 0, 0.5, 1

// cellsAt sets rows as word processors and browsers do: cell by cell, in columns that start at lefts.
// Bars part the cells, and slashes the lines of one. A header has its font, and padding lies between the rows.
func cellsAt(lefts []float64, header string, align, padding float64, rows ...string) (content string) {
	y, font := 700.0, header
	for _, row := range rows {
		cells, height := strings.Split(row, "|"), 0
		for _, cell := range cells {
			height = max(height, strings.Count(cell, "/"))
		}
		for k, cell := range cells {
			shift := align * float64(height-strings.Count(cell, "/"))
			for i, line := range strings.Split(cell, "/") {
				content += styled(font, 10, lefts[k], y-12*(shift+float64(i)), line)
			}
		}
		y, font = y-12*float64(height+1)-padding, "F"
	}
	return content
}

// unwrapped is tableOf for the rows of cellsAt.
func unwrapped(rows ...string) string { return strings.ReplaceAll(tableOf(rows...), "/", " ") }

// typed sets lines in a fixed pitch.
func typed(y float64, lines ...string) (content string) {
	for i, line := range lines {
		content += styled("C", 10, 72, y-12*float64(i), line)
	}
	return content
}

var (
	even     = []float64{72, 172, 272, 372, 472}
	wideText = []float64{72, 140, 340, 420}
	payments = []string{"Date|Details|Out|In", "1 May|Green Gate/Card 12|4.00|", "|City Water/Leeds|9.00|", "2 May|Wages||75.00", "3 May|Rent/York|40.00|"}
	risks    = []string{"Risk|Cause|Owner", "Frost|" + strings.Join(leftColumn, "/") + "|Alex", "Wind|" + strings.Join(rightColumn, "/") + "|Sam"}
	glossary = []string{"Term|Meaning", "Fair|" + strings.Join(leftColumn, "/"), "Band|" + strings.Join(rightColumn, "/")}
	accounts = []string{"Item|Sum|Rest", "Assets||", "Cash|1.00|2.00", "Debts||", "Sums that we owe to the bank and/to others|3.00|4.00"}
	sessions = []string{"Time|Topic|Room", "9:00|Roses|A1", "10:00|Tulips and/Lilies|A2", "11:00|Soil|A3"}
)

var rowCases = []markdownCase{
	{"debits and credits stay apart, however few", rowsAt(700, 14, "Rent|40.00||460.00", "Wages||75.00|535.00", "Cash|35.00||500.00"), nil,
		tableOf("Rent|40.00||460.00", "Wages||75.00|535.00", "Cash|35.00||500.00")},
	{"also if they are whole numbers", rowsAt(700, 14, "Rent|40||460", "Wages||75|535", "Cash|35||500"), nil, tableOf("Rent|40||460", "Wages||75|535", "Cash|35||500")},
	{"the order of drawing shows the rows of wrapped cells", cellsAt(even, "F", top, 0, payments...), nil, unwrapped(payments...)},
	{"also where cells are centred in their row", cellsAt(even, "F", centred, 0, payments...), nil, unwrapped(payments...)},
	{"or set at its foot", cellsAt(even, "F", bottom, 0, payments...), nil, unwrapped(payments...)},
	{"or padded", cellsAt(even, "F", centred, 18, payments...), nil, unwrapped(payments...)},
	{"a label of two lines may be centred", cellsAt(even, "B", centred, 1, "Item|Sum", "Green/Gate|4.00", "Red/Gate|5.00", "Pots|6.00"), nil,
		tableOf("Item|Sum", "Green Gate|4.00", "Red Gate|5.00", "Pots|6.00")},
	{"a cell may hold a paragraph", cellsAt(wideText, "F", top, 2, risks...), nil, unwrapped(risks...)},
	{"also if it is drawn line by line", rowsAt(700, 12, "Risk|Cause||Sum", "Frost|"+leftColumn[0]+"||4.00", "|"+leftColumn[1], "|"+leftColumn[2], "|"+leftColumn[3], "Wind|None||5.00"), nil,
		tableOf("Risk|Cause|Sum", "Frost|"+leftText+"|4.00", "Wind|None|5.00")},
	{"terms and their meanings are a table under a header", cellsAt(wideText, "B", centred, 4, glossary...), nil, unwrapped(glossary...)},
	{"a group's title and a wrapped label stand among padded rows", cellsAt([]float64{72, 272, 372}, "B", bottom, 18, accounts...), nil, unwrapped(accounts...)},
	{"one shaded row is not the whole table", ".9 g 68 658 100 26 re 168 658 100 26 re 268 658 100 26 re f 0 g " + cellsAt(even, "F", centred, 1, sessions...), nil, unwrapped(sessions...)},
	{"a gap without a space parts cells that nearly touch", cellsAt([]float64{72, 101, 172}, "F", top, 0, "Time|Topic|Room", "10:00|Red roses|A1", "11:00|Wet soil|A2", "12:00|Old trees|A3"), nil,
		tableOf("Time|Topic|Room", "10:00|Red roses|A1", "11:00|Wet soil|A2", "12:00|Old trees|A3")},
	{"also if the next is half a line higher", at(72, 712, "Time") + at(101, 712, "Topic") + at(172, 712, "Room") + rowsAt(700, 12, "9:00|A1") + at(72, 682.5, "10:00") +
		column(101, 688, "Red roses", "and soil") + at(172, 682.5, "A2") + at(72, 664, "11:00") + at(101, 664, "Old trees") + at(172, 664, "A3"), nil,
		tableOf("Time|Topic|Room", "9:00||A1", "10:00|Red roses and soil|A2", "11:00|Old trees|A3")},
	{"a cell starts where its head does, however close to a number", rowsAt(700, 14, "Age|Task|Sum", "||4.00", "||5.00") + column(159, 686, "15") + at(172, 686, "Dig up") + at(159, 672, "16") + at(172, 672, "Plant out"), nil,
		tableOf("Age|Task|Sum", "15|Dig up|4.00", "16|Plant out|5.00")},
	{"so does one after a single space", typed(700, "Date   Details      Sum", "01 May Rent        4.00", "02 May Cash        5.00"), nil, tableOf("Date|Details|Sum", "01 May|Rent|4.00", "02 May|Cash|5.00")},
	{"but not the end of a number", rowsAt(700, 14, "Item", "Pots", "Seeds", "Canes", "Soil") + at(180, 700, "Sum") + at(180, 686, "500") + column(171.66, 672, "1 200") + at(171.66, 658, "3 400") + at(180, 644, "600"), nil,
		tableOf("Item|Sum", "Pots|500", "Seeds|1 200", "Canes|3 400", "Soil|600")},
	{"heads with a narrow gap are two on a page of cells", rowsAt(700, 14, "Year||Rest", "2001|Books|4.00", "2002|Music|5.00", "2003|Films|6.00") + at(172, 700, "Category") + at(214.6, 700, "Cost") + column(240, 686, "1") + at(240, 672, "2") + at(240, 658, "3"), nil,
		tableOf("Year|Category|Cost|Rest", "2001|Books|1|4.00", "2002|Music|2|5.00", "2003|Films|3|6.00")},
	{"a group's label is centred beside its rows", across(68, 420, 712, 696, 654, 612) + rowsAt(700, 14, "Bed|Size|Out|In", "|small|1|2", "North|fair|3|4", "|large|5|6", "|small|7|8", "South|fair|9|10", "|large|11|12"), nil,
		tableOf("Bed|Size|Out|In", "North|small|1|2", "|fair|3|4", "|large|5|6", "South|small|7|8", "|fair|9|10", "|large|11|12")},
	{"a head spans the heads that repeat under it", across(68, 560, 726, 696, 668) + at(248, 714, "Summer") + at(452, 714, "Winter") + rowsAt(700, 14, "Bed|Low|High|Low|High", "North|1|2|3|4", "South|5|6|7|8"), nil,
		tableOf("Bed|Summer||Winter|", "|Low|High|Low|High", "North|1|2|3|4", "South|5|6|7|8")},
	{"two tables stand side by side", rowsAt(700, 14, "Assets|Sum", "Cash|4.00", "Stock|5.00", "Land|6.00") + "1 0 0 1 220 0 cm " + rowsAt(700, 14, "Debts|Sum", "Bank|7.00", "Tax|8.00"), nil,
		tableOf("Assets|Sum", "Cash|4.00", "Stock|5.00", "Land|6.00") + "\n\n" + tableOf("Debts|Sum", "Bank|7.00", "Tax|8.00")},
	{"a heading between rules is no row", across(68, 268, 712, 696, 668, 616, 588) + rowsAt(700, 14, "Name|Town", "Alex|Leeds", "Sam|York") + styled("F", 16, 72, 644, "Ages") + rowsAt(620, 14, "Name|Age", "Alex|30", "Sam|4"), nil,
		tableOf("Name|Town", "Alex|Leeds", "Sam|York") + "\n\n## Ages\n\n" + tableOf("Name|Age", "Alex|30", "Sam|4")},
	{"a short label wraps over its figures among padded rows", cellsAt(even, "F", bottom, 20, "Item|Sum|Rest", "Cash and/notes|1.00|2.00", "Sums/due/now|3.00|4.00"), nil,
		tableOf("Item|Sum|Rest", "Cash and notes|1.00|2.00", "Sums due now|3.00|4.00")},
	{"padded rows go on under the shaded ones", ".5 g 68 688 400 30 re f .9 g 68 658 400 30 re f 0 g " + rowsAt(700, 30, statement...), nil, tableOf(statement...)},
	{"a header over the first rule may be aligned unlike its values", across(68, 450, 696, 682, 668) + rowsAt(700, 0, "Day|Item|Out|In") + rowsAt(686, 14, "May|Rent", "June|Cash") +
		at(300, 686, "4.00") + at(400, 686, "1.00") + at(300, 672, "5.00") + at(400, 672, "2.00"), nil, tableOf("Day|Item|Out|In", "May|Rent|4.00|1.00", "June|Cash|5.00|2.00")},
	{"a number may end a wrapped text", rowsAt(700, 12, "Date|Details|Sum", "1 May|Card ending|4.00", "|1234", "2 May|Rent|9.00"), nil,
		tableOf("Date|Details|Sum", "1 May|Card ending 1234|4.00", "2 May|Rent|9.00")},
	{"a number sign is no figure", rowsAt(700, 14, "Start|# Shows|Sum", "May|48|4.00"), nil, tableOf(`Start|# Shows|Sum`, "May|48|4.00")},
	{"dashes may be the rules", typed(700, "Item     Out    In", "------  ----  ----", "Rent    4.00", "Wages         7.00", "=================="), nil,
		tableOf("Item|Out|In", "Rent|4.00|", "Wages||7.00")},
	{"text between two tables is in neither", twoByTwo + wrapped + at(72, 650, "By town") + across(68, 268, 642, 626, 598) + rowsAt(630, 14, "Name|Town", "Alex|Leeds", "Sam|York"), nil,
		tableOf("Task|Owner", "Paint the Green Gate|Alex") + "\n\nBy town\n\n" + tableOf("Name|Town", "Alex|Leeds", "Sam|York")},

	{"numbered clauses are no table", at(72, 700, "2.3") + at(110, 700, "Sam may") + at(110, 688, "2.3.1") + at(150, 688, "Dig; or") + at(110, 676, "2.3.2") + at(150, 676, "Plant."), nil,
		"2.3\tSam may  \n2.3.1 Dig; or  \n2.3.2 Plant."},
	{"nor are items side by side", rowsAt(700, 12, "a. Rose|b. Fern|c. Oak", "a. Red|b. Pink|c. Blue", "a. May|b. June|c. July"), nil,
		"- a. Rose\tb. Fern\tc. Oak\n- a. Red\tb. Pink\tc. Blue\n- a. May\tb. June\tc. July"},
	{"nor is aligned code", bodyText + typed(600, "name   string  // a", "tries  int     // b", "wait   int     // c"), nil,
		leftText + "\n\n```\nname string // a\ntries int\t// b\nwait int\t// c\n```"},
	{"nor justified lines", "20 Tw " + column(72, 700, "the old red gate", "the new red gate", "the big red gate"), nil,
		"the\told\tred\tgate  \nthe\tnew\tred\tgate  \nthe\tbig\tred\tgate"},
	{"nor two columns of labels with their values", rowsAt(700, 12, "Rent:|40.00|Town:|Leeds", "Cash:|5.00|Name:|Alex", "Tax:|9.00|Bank:|York"), nil,
		"Rent:\t40.00\tTown:\tLeeds  \nCash:\t5.00\tName:\tAlex  \nTax:\t9.00\tBank:\tYork"},
	{"nor an address beside figures", column(72, 700, "Alex", "Mill Lane", "Leeds") + column(200, 697, "12", "7", "30"), nil, "Alex  \nMill Lane  \nLeeds\n\n12  \n7  \n30"},
	{"nor a running header over two columns", styled("B", 10, 72, 700, "12") + styled("B", 10, 172, 700, "Index") + rowsAt(688, 12, "Roses|Red", "Tulips|Pink"), nil,
		"**12\tIndex**\n\nRoses\tRed  \nTulips\tPink"},
	{"nor the grids of charts", across(68, 268, 712, 696, 686, 676, 666, 656, 640, 630, 620) + down(620, 712, 68, 168, 268) + "80 668 m 100 690 120 680 160 672 c S " +
		rowsAt(700, 56, "Leeds|York", "Hull|Bath"), nil, "Leeds\tYork\n\nHull\tBath"},
	{"nor a grid of marks", twoByTwo + rowsAt(700, 20, "*|*", "*|*"), nil, "- \\*\n- \\*"},
	{"nor lines that run through their labels", twoByTwo + at(72, 700, "Axis") + at(150, 700, "Middle") + at(72, 680, "Zero") + at(200, 680, "End"), nil, "Axis\tMiddle  \nZero\tEnd"},
}

func TestRows(t *testing.T) { runMarkdownCases(t, rowCases) }
