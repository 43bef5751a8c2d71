package pdf_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/docread/docread"
	"github.com/docread/docread/pdf"
)

// styledFonts gives the page B, I and C beside F: bold, italic and fixed pitch.
const styledFonts = "/Resources<</XObject<</X 7 0 R>>/Font<</F 5 0 R/B<</Subtype/Type1/BaseFont/Helvetica-Bold>>" +
	"/I<</Subtype/Type1/BaseFont/Helvetica-Oblique>>/C<</Subtype/Type1/BaseFont/Courier>>>>>>"

func styled(font string, size, x, y float64, text string) string {
	return fmt.Sprintf("BT/%s %g Tf %g %g Td(%s)Tj ET\n", font, size, x, y, text)
}

// A markdownCase is the content of a page with styledFonts, changes to onePage, and its Markdown.
type markdownCase = pageCase

func styledFile(c markdownCase) []byte {
	changes := objects{3: page(styledFonts)}
	for num, object := range c.changes {
		changes[num] = object
	}
	return file(c.content, changes)
}

func extractIn(t *testing.T, body []byte, style docread.Style) docread.Result {
	t.Helper()
	result, err := docread.New(pdf.New(nil)).Extract(t.Context(), bytes.NewReader(body), docread.Request{Style: style})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// runMarkdownCases also checks that the plain style has the text of the page.
func runMarkdownCases(t *testing.T, cases []markdownCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			body := styledFile(c)
			got := strings.TrimPrefix(extractIn(t, body, docread.StyleMarkdown).Text, "[Page 1]\n\n")
			if got != c.want {
				t.Errorf("got\n%s\nwant\n%s", got, c.want)
			}
			if plain, text := extractIn(t, body, docread.StylePlain).Text, read(body); plain != text {
				t.Errorf("the plain style is %q, and the page's text %q", plain, text)
			}
		})
	}
}

var (
	leftText  = strings.Join(leftColumn, " ")
	rightText = strings.Join(rightColumn, " ")
	bodyText  = column(72, 680, leftColumn...)
)

func linkAt(rect, keys string) objects {
	return objects{3: page(styledFonts + "/Annots[<</Subtype/Link/Rect[" + rect + "]" + keys + "/A<</S/URI/URI(https://example.com/)>>>>]")}
}

// taggedAs makes each of elements, from object 20 on, the parent of the marked content with its index.
func taggedAs(elements ...string) objects {
	all, parents := objects{3: page(styledFonts + "/StructParents 0")}, ""
	for i, element := range elements {
		all[20+i] = "<<" + element + ">>"
		parents += fmt.Sprintf("%d 0 R ", 20+i)
	}
	all[1] = "<</Type/Catalog/Pages 2 0 R/StructTreeRoot<</RoleMap<</Own/H2>>/ParentTree<</Kids[<</Limits[0 0]/Nums[0[" + parents + "]]>>]>>>>>>"
	return all
}

func marked(identifier int, content string) string {
	return fmt.Sprintf("/P<</MCID %d>>BDC %sEMC\n", identifier, content)
}

var blockCases = []markdownCase{
	{"lines join into a paragraph", bodyText, nil, leftText},
	{"a wider leading parts paragraphs", bodyText + column(72, 626, rightColumn...), nil, leftText + "\n\n" + rightText},
	{"so does an indent", bodyText + at(84, 632, rightColumn[0]) + column(72, 620, rightColumn[1:]...), nil, leftText + "\n\n" + rightText},
	{"a sentence goes on in the next column", column(72, 700, leftColumn[:3]...) + at(250, 700, leftColumn[3]), nil, leftText},
	{"an address keeps its lines", column(72, 700, "Alex Example Gardens Ltd", "Mill Lane Business Park", "Leeds"), nil, "Alex Example Gardens Ltd  \nMill Lane Business Park  \nLeeds"},
	{"the left column comes first, however it was drawn", column(250, 700, rightColumn...) + column(72, 700, leftColumn...), nil, leftText + "\n\n" + rightText},
	{"notes come after both columns", column(72, 700, leftColumn...) + styled("F", 7, 72, 630, "1 Ask Sam.") + column(250, 700, rightColumn...), nil,
		leftText + "\n\n" + rightText + "\n\n1 Ask Sam."},

	{"larger type is a heading", styled("F", 18, 72, 720, "The Fair") + styled("F", 12, 72, 698, "Morning") + bodyText, nil, "# The Fair\n\n### Morning\n\n" + leftText},
	{"so is a bold line over text", styled("B", 10, 72, 694, "Morning") + bodyText, nil, "#### Morning\n\n" + leftText},
	{"and one in capitals", at(72, 700, "MORNING") + bodyText, nil, "#### MORNING\n\n" + leftText},
	{"a number gives the level", styled("B", 10, 72, 700, "2.1 Morning") + bodyText, nil, "### 2.1 Morning\n\n" + leftText},
	{"a section at the body's size stands over its subsections", styled("B", 10, 72, 700, "2 Morning") + bodyText, nil, "## 2 Morning\n\n" + leftText},
	{"small cells do not raise a heading's level", styled("B", 12, 72, 730, "Stalls") + "0.8 0 0 0.8 14 150 cm " + rowsAt(700, 14, statement...), nil, "### Stalls\n\n" + tableOf(statement...)},
	{"a bold line among like ones is no heading", at(72, 700, "Plain: "+leftColumn[0]) + styled("B", 10, 72, 676, "Heavy: "+leftColumn[0]) + at(72, 652, "Light: "+leftColumn[0]), nil,
		"Plain: " + leftColumn[0] + "\n\n**Heavy: " + leftColumn[0] + "**\n\nLight: " + leftColumn[0]},
	{"a title of two lines is one heading", styled("F", 18, 72, 730, "The Fair on") + styled("F", 18, 72, 700, "the Green") + bodyText, nil, "# The Fair on the Green\n\n" + leftText},
	{"a chapter's number is a heading", at(72, 730, "Chapter 3") + styled("F", 18, 72, 700, "The Fair") + bodyText, nil, "# Chapter 3\n\n# The Fair\n\n" + leftText},
	{"a byline is none", styled("F", 18, 100, 730, "The Village Fair") + styled("F", 12, 135, 706, "Alex Sam") + at(72, 690, "Short.") + column(72, 660, leftColumn...), nil,
		"# The Village Fair\n\nAlex Sam\n\nShort.\n\n" + leftText},
	{"nor is a caption", styled("B", 10, 72, 700, "Table 2: Stalls") + bodyText, nil, "**Table 2: Stalls**\n\n" + leftText},
	{"nor a running header", styled("B", 10, 72, 760, "Village News") + column(72, 730, leftColumn...), nil, "**Village News**\n\n" + leftText},
	{"nor a bold sentence", styled("B", 10, 72, 700, "Do not park here.") + bodyText, nil, "**Do not park here.**\n\n" + leftText},
	{"a bookmark gives the level", styled("B", 10, 72, 700, "Morning") + bodyText,
		objects{1: "<</Type/Catalog/Pages 2 0 R/Outlines<</First<</Title(Fair)/First<</Title(1 MORNING)/Next 9 0 R>>>>>>>>", 9: "<</Title(Loop)/Next 9 0 R>>"}, "## Morning\n\n" + leftText},
	{"so does a tag", marked(0, at(72, 692, "morning")) + marked(1, bodyText), taggedAs("/S/Own", "/S/P"), "## morning\n\n" + leftText},
	{"a tagged item needs no bullet", marked(0, at(72, 700, "Roses")) + marked(1, at(72, 688, "Tulips")), taggedAs("/S/LI/P 20 0 R", "/S/LI"), "- Roses\n- Tulips"},

	{"bullets nest by their indents", at(72, 700, `\225 Roses`) + at(90, 688, `\225 Red`) + at(72, 676, `\225 Tulips`), nil, "- Roses\n  - Red\n- Tulips"},
	{"numbers are kept", column(72, 700, "1. Dig", "2. Plant"), nil, "1. Dig\n2. Plant"},
	{"a bullet may be a shape", "72 701 4 4 re 72 689 4 4 re f " + column(82, 700, "Roses", "Tulips"), nil, "- Roses\n- Tulips"},
	{"an item has further paragraphs", at(72, 700, "1.") + at(90, 700, "Dig.") + column(90, 670, leftColumn...), nil, "1. Dig.\n\n   " + leftText},
	{"a number within a sentence starts no item", column(72, 700, leftColumn[0], "2. the first stalls stand along it."), nil, leftColumn[0] + " 2. the first stalls stand along it."},
	{"fixed pitch is code", bodyText + styled("C", 10, 72, 600, "if x {") + styled("C", 10, 84, 588, "y") + styled("C", 10, 72, 576, "}"), nil, leftText + "\n\n```\nif x {\n  y\n}\n```"},

	{"weight, slant and pitch show", inF("(Sam )Tj/B 10 Tf(must)Tj/I 10 Tf( not)Tj/C 10 Tf( run)Tj/F 10 Tf( it at all today)Tj"), nil, "Sam **must** *not* `run` it at all today"},
	{"so do outlined and slanted type", inF("(Sam is now )Tj 2 Tr(very)Tj 0 Tr 1 0 .3 1 148 700 Tm(late)Tj"), nil, "Sam is now **very** *late*"},
	{"a line through a word strikes it", at(72, 700, "in sixty days") + "82 703 m 103 703 l S", nil, "in ~~sixty~~ days"},
	{"an underline does not", at(72, 700, "in sixty days") + "82 699 m 103 699 l S", nil, "in sixty days"},
	{"nor does a chart's line", at(72, 700, "in sixty days") + "20 703 m 300 703 l S", nil, "in sixty days"},
	{"a link lies over words", at(72, 700, "see here now"), linkAt("90 697 112 710", ""), "see [here](https://example.com/) now"},
	{"and over two lines", column(72, 700, "see here", "too now"), linkAt("72 685 112 710", "/QuadPoints[90 710 112 710 90 697 112 697 72 697 87 697 72 685 87 685]"),
		"see [here too](https://example.com/) now"},
}

func TestBlocks(t *testing.T) { runMarkdownCases(t, blockCases) }

func TestPlainStyleHasAnOutline(t *testing.T) {
	result := extractIn(t, styledFile(markdownCase{content: styled("F", 18, 72, 720, "The Fair") + bodyText}), docread.StylePlain)
	if want := []docread.Heading{{Level: 1, Text: "The Fair"}}; !slices.Equal(result.Outline, want) {
		t.Errorf("got %+v, want %+v", result.Outline, want)
	}
}
