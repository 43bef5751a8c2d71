package pdf_test

import (
	"strings"
	"testing"
)

// script sets text in smaller type, shifted from the baseline, within inF.
func script(rise, text string) string { return "/F 7 Tf " + rise + " Ts(" + text + ")Tj/F 10 Tf 0 Ts" }

// wordCases are the limits of the rules that make words and lines of glyphs.
var wordCases = []pageCase{
	{"an accent may start or end a line", column(72, 700, "`a b`"), nil, "`a b`"},
	{"one on a line of its own stays there", at(72, 700, "`") + at(72, 688, "one"), nil, "`\none"},
	{"a root's sign far above is another line", unicodeAt(72, 712, "√") + unicodeAt(77, 700, "x or more"), unicodeFont, "√\nx or more"},
	{"full-width letters run rightward", unicodeAt(72, 700, "ＡＢ"), unicodeFont, "ＡＢ"},
	{"a number in Hebrew does not take the bracket after it", unicodeAt(72, 700, backwards("שלום (4) עולם")), unicodeFont, "שלום (4) עולם"},
	{"two numbers in Hebrew are read from the right", unicodeAt(72, 700, "12 34 "+backwards("שלום")), unicodeFont, "שלום 34 12"},
	{"two vowel signs follow one letter", unicodeAt(72, 700, "\u0645\u064E\u0651\u0628"), unicodeFont, "\u0628\u064E\u0651\u0645"},
	{"a vowel sign does not move past a digit", unicodeAt(72, 700, "\u093F\u0915 \u093F\u0967"), unicodeFont, "\u0915\u093F \u093F\u0967"},
	{"text left of the page is left out", at(72, 700, "seen") + at(-200, 600, "cut"), nil, "seen"},
	{"so is text right of it", at(72, 700, "seen") + at(700, 600, "cut"), nil, "seen"},
	{"under it", at(72, 700, "seen") + at(72, -50, "cut"), nil, "seen"},
	{"and over it", at(72, 700, "seen") + at(72, 900, "cut"), nil, "seen"},
	{"an OCR layer's space counts without a gap", "3 Tr " + inF("[(to )278(day)]TJ"), nil, "to day"},
	{"an OCR layer beside text is kept", at(72, 700, "The boiler") + "3 Tr " + at(122, 700, "is new"), nil, "The boiler is new"},
	{"a narrow space character counts", inF("[(to )200(day)]TJ"), nil, "to day"},
	{"a letter under its like is no repeat", at(72, 700, "a") + at(72, 688, "a"), nil, "a\na"},
	{"a short word is no shadow of its like", at(72, 700, "mm") + at(78, 697, "mm"), nil, "mm mm"},

	{"a hyphen in a web address stays", column(72, 700, "https://example.com/front-", "desk"), nil, "https://example.com/front-desk"},
	{"also without a scheme", column(72, 700, "example.com/front-", "desk or www.front-", "desk"), nil, "example.com/front-desk or www.front-desk"},
	{"a full stop makes no address", column(72, 700, "an extra-", "ordinary."), nil, "an extraordinary."},
	{"a number is not joined to a word", column(72, 700, "a 10-", "day trip"), nil, "a 10-\nday trip"},
	{"nor a word to a number", column(72, 700, "mid-", "2024"), nil, "mid-\n2024"},
	{"a word in capitals is rejoined", column(72, 700, "EXTRA-", "ORDINARY"), nil, "EXTRAORDINARY"},
	{"an abbreviation keeps its hyphen before a name", column(72, 700, "EU-", "Rome"), nil, "EU-Rome"},
	{"so does a word before an abbreviation", column(72, 700, "non-", "EU"), nil, "non-EU"},
	{"and a single letter", column(72, 700, "an x-", "ray"), nil, "an x-ray"},
	{"a compound may break within a part", column(72, 700, "well-inten-", "tioned"), nil, "well-intentioned"},
	{"or within its first", column(72, 700, "gar-", "den-gate"), nil, "garden-gate"},
	{"a syllable may look like a short word", column(72, 700, "in-", "deed a toma-", "to"), nil, "indeed a tomato"},
	{"a word does not go on in other type", at(72, 700, "an extra-") + styled("F", 6, 72, 690, "ordinary"), nil, "an extra-\nordinary"},
	{"nor far down", at(72, 700, "an extra-") + at(72, 640, "ordinary"), nil, "an extra-\n\nordinary"},
	{"nor to the side", at(72, 700, "an extra-") + at(300, 688, "ordinary"), nil, "an extra-\nordinary"},
	{"it does atop the next column", column(72, 700, "one", "two", "an extra-") + at(300, 700, "ordinary"), nil, "one\ntwo\nan extraordinary"},

	{"a raised sign without a digit stays", inF("(Na)Tj" + script("4", "+") + "( and Cl)Tj" + script("4", "-")), nil, "Na+ and Cl-"},
	{"so does a raised letter before a digit", inF("(x)Tj" + script("4", "n2")), nil, "xn²"},
	{"a raised digit of full size stays", inF("(m)Tj 3 Ts(2)Tj/F 7 Tf 0 Ts(s)Tj"), nil, "m2s"},
	{"so does one after a tab", at(72, 700, "Rent") + styled("F", 7, 200, 703, "12"), nil, "Rent\t12"},
	{"a raised letter does not open a note", inF(script("4", "a") + "(Sam)Tj"), nil, "aSam"},
	{"nor does a mark before a full stop", inF("(Sam )Tj" + script("4", "2") + "(.)Tj"), nil, "Sam ²."},
	{"a note's mark may end its line", inF("(Sam )Tj" + script("4", "2")), nil, "Sam ²"},
	{"a small digit on the baseline opens none", inF(script("0", "2") + "(nd)Tj"), nil, "2nd"},
	{"a lowered number after a space stays", inF("(101 )Tj" + script("-2", "2")), nil, "101 2"},

	{"a modest gap after an ideograph is no space", inG("[<65E5>-200<0041>-200<672C>]TJ"), unicodeFont, "日A本"},
	{"a wider one is", inG("[<65E5>-400<0041>-400<672C>]TJ"), unicodeFont, "日 A 本"},
	{"Korean has spaces", inG("[<D55CAE00>-300<D55C3131>-300<31343131>]TJ"), unicodeFont, "한글 한ㄱ ㄴㄱ"},
	{"spaced digits stay apart", inF("[(1)-300(7)-300(3)-300(9)-300(5)]TJ"), nil, "1 7 3 9 5"},
	{"so do the terms of a formula", inF("[(x)-300(+)-300(a)-300(=)-300(k)-300(+)-300(b)]TJ"), nil, "x + a = k + b"},
	{"a wider gap parts spaced words", inF("[(R)-200(O)-200(S)-200(E)-700(T)-200(R)-200(A)-200(Y)]TJ"), nil, "ROSE TRAY"},
	{"letters far apart are no word", inF("[(N)-800(E)-800(S)-800(W)]TJ"), nil, "N E S W"},
	{"a few ideographs under each other are one word", stacked(300, "目次表"), unicodeFont, "目次表"},
	{"Latin letters are not", stacked(300, "ABC"), unicodeFont, "A\nB\nC"},
	{"nor are ideographs far apart", unicodeAt(300, 700, "目") + unicodeAt(300, 682, "次"), unicodeFont, "目\n次"},
	{"or to the side", unicodeAt(300, 700, "目") + unicodeAt(320, 688, "次"), unicodeFont, "目\n次"},
	{"or one beside a longer line", unicodeAt(300, 700, "目次") + unicodeAt(300, 688, "表") + unicodeAt(300, 676, "目次"), unicodeFont, "目次\n表\n目次"},
	{"or one beside a letter", stacked(300, "A目B"), unicodeFont, "A\n目\nB"},
	{"a large digit is no drop capital", "BT/F 36 Tf 72 676 Td(1)Tj ET " + column(96, 700, "Once upon", "a time"), nil, "1\nOnce upon\na time"},
	{"nor is a large letter far from the text", "BT/F 36 Tf 72 676 Td(O)Tj ET " + column(150, 700, "Once upon", "a time"), nil, "O\nOnce upon\na time"},
	{"a field is not beside a label on another line", at(72, 740, "Name:"), annotated(textField+"/V(Alex)", ""), "Name:\n\nAlex"},
}

func TestWords(t *testing.T) { runPageCases(t, wordCases) }

// inlineCases are the limits of the rules for emphasis, links and shapes.
var inlineCases = []markdownCase{
	{"a bold symbol is no emphasis", inF("(Sam )Tj/B 10 Tf(+)Tj/F 10 Tf( Alex)Tj"), nil, "Sam + Alex"},
	{"a bold digit is", inF("(Gate )Tj/B 10 Tf(7)Tj/F 10 Tf( opens)Tj"), nil, "Gate **7** opens"},
	{"so is a bold line of symbols", heavy(72, 700, "+") + bodyText, nil, "**+**" + thenBody},
	{"a link may be set as code", at(72, 700, "see") + styled("C", 10, 91, 700, "here") + at(118, 700, "and go on with the fair"), linkAt("90 697 116 710", ""), "see [here](https://example.com/) and go on with the fair"},
	{"a link of absurd size is none", at(72, 700, "see here"), linkAt("0 697 2000000000 710", ""), "see here"},
	{"a link on the next line covers nothing", at(72, 700, "see here"), linkAt("72 685 112 695", ""), "see here"},
	{"a thick bar strikes nothing", at(72, 700, "in sixty days") + "82 702 21 1.9 re f", nil, "in sixty days"},
	{"nor does a line that starts far before the text", at(72, 700, "in sixty days") + "50 703 m 120 703 l S", nil, "in sixty days"},
	{"or ends far after it", at(72, 700, "in sixty days") + "72 703 m 150 703 l S", nil, "in sixty days"},
	{"nor the bar under a numerator", inF("(x )Tj"+script("4", "12")+"( or more)Tj") + "80 703 m 88 703 l S", nil, "x ¹² or more"},
	{"a struck word leaves a table its rules", twoByTwo + wrapped + at(72, 600, "sixty") + "72 603 m 93 603 l S", nil, tableOf("Task|Owner", "Paint the Green Gate|Alex") + "\n\n~~sixty~~"},
	{"so does a drawing in a form", twoByTwo + wrapped + "/X Do", objects{7: form("", "0 0 m 9 9 20 9 30 0 c S")}, tableOf("Task|Owner", "Paint the Green Gate|Alex")},
	{"such a drawing is a picture, whose lines strike nothing", at(72, 700, "in sixty days") + "/X Do", objects{7: form("", "82 703 m 103 703 l S "+strings.Repeat("0 0 m 9 9 20 9 30 0 c S ", 3))}, "in sixty days"},
	{"on a page as dense as a map, later lines are not looked at", at(72, 700, "in sixty days") + strings.Repeat("0 0 9 1 re f ", 1<<15) + "82 703 m 103 703 l S", nil, "in sixty days"},
	{"a shape after a line is no bullet", "120 701 4 4 re f " + at(82, 700, "Roses"), nil, "Roses"},
	{"nor is one far before it", "30 701 4 4 re f " + at(82, 700, "Roses"), nil, "Roses"},
	{"nor a legend's key", "72 700 7 7 re f " + at(82, 700, "Roses"), nil, "Roses"},
	{"nor a flat one", "72 701 m 73 703 76 703 77 701 c f " + at(82, 700, "Roses"), nil, "Roses"},
}

func TestInline(t *testing.T) { runMarkdownCases(t, inlineCases) }
