package pdf_test

import (
	"slices"
	"strings"
	"testing"
)

var (
	footnotes    = cellsAt([]float64{72, 200, 220}, "F", top, 0, "1 Ask Alex at the gate|4|Ask Alex at the gate", "2 Ask Sam by the pond|5|Ask Sam by the pond", "3 Ask Robin in the tent|6|Ask Robin in the tent")
	threeByThree = across(68, 368, 712, 696, 680, 664) + down(664, 712, 68, 168, 268, 368)
	curve        = "80 665 m 150 672 250 660 360 668 c S "
)

// judgingCases each turn on one rule, and read otherwise without it.
var judgingCases = []markdownCase{
	{"a short line that ends a sentence ends its paragraph", column(72, 700, leftColumn[0], leftColumn[1], "by the pond.") + column(72, 664, rightColumn...), nil,
		leftColumn[0] + " " + leftColumn[1] + " by the pond.\n\n" + rightText},
	{"a line is short by the longest near it", column(72, 700, "Alex sells all the plants at the", "Green "+leftColumn[1]+" "+leftColumn[2]), nil,
		"Alex sells all the plants at the  \nGreen " + leftColumn[1] + " " + leftColumn[2]},
	{"an entry with dots is no heading", styled("B", 10, 72, 700, "Morning stalls and bands .... 3") + bodyText, nil, "**Morning stalls and bands .... 3**\n\n" + leftText},
	{"a centred line that heads text is no byline", styled("F", 18, 100, 730, "The Village Fair") + styled("F", 12, 142, 700, "Morning") + bodyText, nil, "# The Village Fair\n\n### Morning\n\n" + leftText},
	{"a larger line that opens a page is a heading", styled("F", 12, 72, 720, "Morning") + at(200, 700, "Nine") + bodyText, nil, "### Morning\n\nNine\n\n" + leftText},
	{"capitals need a blank above them", styled("F", 8, 72, 724, "A note") + at(72, 712, "MORNING") + column(72, 690, leftColumn...), nil, "A note\n\nMORNING\n\n" + leftText},
	{"the title under a caption's number is no heading", at(72, 714, "Table 2") + styled("B", 10, 72, 700, "Stalls") + bodyText, nil, "Table 2\n\n**Stalls**\n\n" + leftText},
	{"nor is a label in a drawing", "60 695 m 100 760 150 760 200 750 c S " + styled("B", 10, 72, 700, "Pond") + bodyText, nil, "**Pond**\n\n" + leftText},
	{"lines of ideographs join without a space", unicodeAt(72, 700, "日本語の文章は行の終わりで") + unicodeAt(72, 688, "折り返されます"), objects{3: page(""), 6: unicodeFont[6]}, "日本語の文章は行の終わりで折り返されます"},
	{"an OCR layer that is set off its text reads once", at(72, 700, "The boiler is new") + "3 Tr " + at(76, 696, "Tne bo1ler ls now"), nil, "The boiler is new"},
	{"a note in the bottom margin comes before the page number", at(300, 30, "7") + column(72, 700, leftColumn...) + styled("F", 7, 72, 60, "1 Ask Sam, who has grown the plants for the fair.") + column(250, 700, rightColumn...) + styled("F", 7, 250, 100, "2 Ask Robin."), nil,
		leftText + "\n\n" + rightText + "\n\n1 Ask Sam, who has grown the plants for the fair.\n\n2 Ask Robin.\n\n7"},

	{"figures part the columns that no rule does", across(68, 368, 712, 696, 654) + down(654, 712, 68, 168, 368) + rowsAt(700, 14, "Bed|Out|In", "North|1|2", "South|3|4", "West|5|6"), nil,
		tableOf("Bed|Out|In", "North|1|2", "South|3|4", "West|5|6")},
	{"one gap in a ruled cell does not", twoByTwo + rowsAt(700, 20, "Task|Owner", "Dig|Alex") + at(230, 680, "Sam"), nil, tableOf("Task|Owner", "Dig|Alex Sam")},
	{"a ruled cell that spans columns stands in the first", across(68, 368, 712, 696, 680, 664) + down(664, 712, 68, 168, 368) + down(664, 696, 268) + at(290, 700, "Sums") + rowsAt(700, 16, "Bed", "North|1|2", "South|3|4"), nil,
		tableOf("Bed|Sums|", "North|1|2", "South|3|4")},
	{"unless it is flush with its values", across(68, 368, 712, 696, 680, 664) + down(664, 712, 68, 168, 368) + down(664, 696, 268) + rowsAt(700, 16, "Bed||Sum", "North|1|2", "South|3|4"), nil,
		tableOf("Bed||Sum", "North|1|2", "South|3|4")},
	{"the rest of a cell in an unshaded row keeps its column", across(68, 368, 712, 696, 680, 640) + down(640, 712, 68, 368) + down(680, 712, 168, 268) +
		rowsAt(700, 16, "Bed|Plant|Sum", "North|Roses|1") + rowsAt(668, 12, "South|Tall tulips|2", "|and red", "|lilies"), nil, tableOf("Bed|Plant|Sum", "North|Roses|1", "South|Tall tulips and red lilies|2")},
	{"a cell that spans rows may wrap across them", across(68, 268, 712, 696, 664) + across(168, 268, 680) + down(664, 712, 68, 168, 268) + rowsAt(700, 0, "Bed|Plant") + rowsAt(683, 13, "North|Roses", "wall|Tulips"), nil,
		tableOf("Bed|Plant", "North wall|Roses", "|Tulips")},
	{"an underline parts no rows", twoByTwo + wrapped + "72 684.5 m 112 684.5 l S", nil, tableOf("Task|Owner", "Paint the Green Gate|Alex")},
	{"a bold title of a group is a row", across(68, 268, 712, 696, 668, 654, 640) + rowsAt(700, 14, "Item|Sum") + styled("B", 10, 72, 686, "Plants") + rowsAt(672, 14, "Roses|1", "Pots|2", "Soil|3"), nil,
		tableOf("Item|Sum", "**Plants**|", "Roses|1", "Pots|2", "Soil|3")},
	{"full lines between two rules are rows", across(68, 468, 712, 696, 668) + down(668, 712, 68, 168, 268, 368, 468) + rowsAt(700, 14, "Name|Town|Task|Day", "Alex|Leeds|Dig|Monday", "Sam|York|Plant|Friday"), nil,
		tableOf("Name|Town|Task|Day", "Alex|Leeds|Dig|Monday", "Sam|York|Plant|Friday")},
	{"unless their texts go on", across(68, 468, 712, 696, 668) + down(668, 712, 68, 168, 268, 368, 468) + rowsAt(700, 14, "Name|Town|Task|Day", "Alex|New|Dig|Monday", "Green|York|deep|Noon"), nil,
		tableOf("Name|Town|Task|Day", "Alex Green|New York|Dig deep|Monday Noon")},
	{"a frame may hold rows without rules", across(68, 268, 712, 664) + down(664, 712, 68, 168, 268) + rowsAt(700, 14, "Name|Town", "Alex|Leeds", "Sam|York"), nil, tableOf("Name|Town", "Alex|Leeds", "Sam|York")},
	{"one ruled column is a table", across(68, 118, 712, 696, 682, 668, 654) + down(654, 712, 68, 118) + rowsAt(700, 14, "Plants", "Roses", "Tulips", "Lilies"), nil, tableOf("Plants", "Roses", "Tulips", "Lilies")},
	{"a drawing in a cell is no chart", across(68, 268, 712, 696, 650) + down(650, 712, 68, 168, 268) + "172 654 m 190 690 220 690 260 692 c S " + rowsAt(700, 40, "Sign|Shape", "Hill|A wide arch"), nil,
		tableOf("Sign|Shape", "Hill|A wide arch")},
	{"shaded cells with words are no bars", ".9 g 68 696 100 16 re 168 696 100 30 re 268 696 100 44 re f 0 g " + rowsAt(700, 14, "Bed|Out|In", "North|1|2", "South|3|4"), nil, tableOf("Bed|Out|In", "North|1|2", "South|3|4")},
	{"tags give the rows of wrapped cells", marked(0, rowsAt(700, 12, "Name|Town")) + marked(1, rowsAt(688, 12, "Alex|New", "Green|York")), taggedAs("/S/TR/P 22 0 R", "/S/TR/P 22 0 R", "/S/Table"),
		tableOf("Name|Town", "Alex Green|New York")},
	{"a head over one column stays there", at(272, 712, "Paid") + rowsAt(700, 12, "Name|Day|out|Rest", "Alex|1|2|3", "Sam|4|5|6"), nil, tableOf("Name|Day|Paid out|Rest", "Alex|1|2|3", "Sam|4|5|6")},
	{"a cell that is drawn line by line may be centred among padded rows", rowsAt(700, 30, "Item|Sum", "Pots|1.00") + at(72, 640, "Green") + at(172, 634, "2.00") + at(72, 628, "gate") + rowsAt(598, 0, "Soil|3.00"), nil,
		tableOf("Item|Sum", "Pots|1.00", "Green gate|2.00", "Soil|3.00")},
	{"a title close over a row is no part of its label", at(72, 712, "Our payments") + cellsAt(even, "F", top, 0, payments...), nil, "Our payments\n\n" + unwrapped(payments...)},
	{"heads flush left may wrap over padded values", cellsAt(even, "F", bottom, 0, "Bed|Paid/out|Paid/in") + at(72, 658, "North") + at(230, 658, "1") + at(330, 658, "2") + at(72, 628, "South") + at(230, 628, "3") + at(330, 628, "4"), nil,
		tableOf("Bed|Paid out|Paid in", "North|1|2", "South|3|4")},
	{"a table ends at running text", rowsAt(700, 14, statement...) + "q .5 0 0 .5 36 322 cm " + column(72, 656, leftColumn...) + "Q " + rowsAt(622, 14, statement...), nil,
		tableOf(statement...) + "\n\n" + leftText + "\n\n" + tableOf(statement...)},

	{"a flat curve among sparse labels makes a diagram", across(68, 368, 712, 655) + curve + rowsAt(700, 12, "March|9|", "April||4", "June|7|", "July||5"), nil, "March\t9  \nApril\t4  \nJune\t7  \nJuly\t5"},
	{"sparse symbols in a mesh are no table", threeByThree + rowsAt(700, 16, "x|1|", "|2|y", "z||3"), nil, "x\t1  \n2\ty  \nz\t3"},
	{"nor is text that does not align", at(72, 700, "Alex") + at(172, 700, "100000") + at(72, 688, "Sam") + at(182, 688, "200000") + at(72, 676, "Robin") + at(192, 676, "300000"), nil,
		"Alex\t100000  \nSam\t200000  \nRobin\t300000"},
	{"nor are columns of notes", footnotes, nil, "1 Ask Alex at the gate\t4 Ask Alex at the gate  \n2 Ask Sam by the pond\t5 Ask Sam by the pond  \n3 Ask Robin in the tent\t6 Ask Robin in the tent"},
	{"nor contents with Roman page numbers", rowsAt(700, 12, "Preface|vii", "Thanks|ix", "Roses|3", "Tulips|7", "Index|12"), nil, "Preface\tvii  \nThanks\tix  \nRoses\t3  \nTulips\t7  \nIndex\t12"},
	{"nor are columns of running text in a frame", across(68, 420, 712, 300) + down(300, 712, 68, 240, 420) + column(72, 700, slices.Repeat(leftColumn, 8)...) + column(250, 700, slices.Repeat(rightColumn, 8)...) + across(68, 420, 510), nil,
		strings.Repeat(leftText+" ", 7) + leftText + "\n\n" + strings.Repeat(rightText+" ", 7) + rightText},
	{"nor widely justified lines", "12 Tw " + column(72, 700, "one tall tree has some 12", "one tall tree has some 15", "one tall tree has some 18"), nil,
		"one tall tree has some 12 one tall tree has some 15 one tall tree has some 18"},
	{"a block on other baselines is no part of the table beside it", rowsAt(700, 12, "Alex Green", "Mill Lane", "Leeds") + rowsAt(697, 12, "||7|1", "||8|2", "||9|3"), nil,
		"Alex Green  \nMill Lane  \nLeeds\n\n" + tableOf("7|1", "8|2", "9|3")},
}

func TestJudging(t *testing.T) { runMarkdownCases(t, judgingCases) }
