package text_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/yuin/goldmark/extension"

	"github.com/docread/docread/text"
)

// runs writes texts in turn, each with the emphasis at its index.
func runs(texts string, emphases ...text.Emphasis) func(*text.Builder) {
	return func(b *text.Builder) {
		for i, run := range strings.Split(texts, "¦") {
			b.SetEmphasis(emphases[i])
			b.String(run)
		}
	}
}

func TestInlineMeaning(t *testing.T) {
	const bold, italic, struck, raised, lowered = text.Bold, text.Italic, text.Struck, text.Raised, text.Lowered
	for _, c := range []struct {
		name            string
		write           func(*text.Builder)
		plain, markdown string
	}{
		{"an exponent", runs("4 × 10¦-6¦ g", 0, raised, 0), "4 × 10⁻⁶ g", "4 × 10⁻⁶ g"},
		{"a note mark after an amount", runs("$4.2¦1", 0, raised), "$4.2¹", `\$4.2¹`},
		{"digits of any script", runs("１０¦６¦ ١٠¦٣¦ １１¦２", 0, raised, 0, raised, 0, lowered), "１０⁶ ١٠³ １１₂", "１０⁶ ١٠³ １１₂"},
		{"raised letters stay", runs("1¦st¦ place", 0, raised, 0), "1st place", "1st place"},
		{"and so does a hyphen between them", runs("Cl¦-¦ a¦co-op", 0, raised, 0, raised), "Cl⁻ aco-op", "Cl⁻ aco-op"},
		{"raised letters do not join two numbers", runs("2¦n¦3", 0, raised, 0), "2n 3", "2n 3"},
		{"lowered digits stay in a formula", runs("H¦2¦O", 0, lowered, 0), "H2O", "H2O"},
		{"lowered digits do not join the number before", runs("1011¦2¦ = 11", 0, lowered, 0), "1011₂ = 11", "1011₂ = 11"},
		{"a fraction that is set by hand", runs("3¦1¦/¦2", 0, raised, 0, lowered), "3¹/₂", "3¹/₂"},
		{"nor the one after", runs("log¦2¦8", 0, lowered, 0), "log2 8", "log2 8"},
		{"struck text stands apart", runs("180¦145¦160", 0, struck, 0), "180 145 160", "180~~145~~160"},
		{"but not from its punctuation", runs("(¦not¦).", 0, struck, 0), "(not).", "(~~not~~)."},
		{"blanks stand outside the delimiters", runs("a¦ b ¦c", 0, bold, 0), "a b c", "a **b** c"},
		{"runs of one emphasis join", runs("a ¦b¦ c", italic, italic, italic), "a b c", "*a b c*"},
		{"punctuation before a letter", runs("Note:¦Sam", bold, 0), "Note:Sam", "**Note:**<!-- -->Sam"},
		{"emphasis without text leaves no trace", runs("a¦ ¦b", 0, bold|italic, 0), "a b", "a b"},
		{"a heading is not bold again", func(b *text.Builder) {
			b.Heading(1, "")
			runs("The ¦Robin", bold, bold|italic)(b)
		}, "The Robin", "# The *Robin*"},
		{"nor is a header row", func(b *text.Builder) {
			b.SetEmphasis(bold)
			b.StartTable()
			row(b, "a", "b")
			row(b, "1", "2")
		}, "a\tb\n1\t2", twoColumns + "| **1** | **2** |"},
		{"a label has no emphasis", func(b *text.Builder) {
			b.SetEmphasis(bold)
			b.Item(0, "(a)")
			b.String("Sam")
		}, "(a) Sam", "- (a) **Sam**"},
		{"code shows what its characters can", func(b *text.Builder) {
			b.StartCodeBlock("")
			runs("10¦6¦x¦y", 0, raised, struck, bold)(b)
		}, "10⁶ x y", "```\n10⁶ x y\n```"},
		{"a section ends an emphasis", func(b *text.Builder) {
			runs("a", bold)(b)
			b.EndSection()
			b.String("b")
		}, "a\n\nb", "**a**\n\nb"},
		{"an equation", func(b *text.Builder) {
			b.String("Add ")
			b.Equation("1/2", `\frac{1}{2}`, false)
			b.Equation("x", "x", true)
		}, "Add 1/2 x", `Add $\frac{1}{2}$ $$x$$`},
		{"an equation stands apart, but not from punctuation", func(b *text.Builder) {
			for _, words := range []string{"1", "2 (", "), the", "-th", "-1"} {
				b.String(words)
				b.Equation("n", "n", false)
			}
		}, "1 n 2 (n), the n-th n -1 n", "1 $n$ 2 ($n$), the $n$-th $n$ -1 $n$"},
		{"an unknown emphasis is none", runs("a¦b", 0, 0xE0), "ab", "ab"},
		{"an equation's characters are no markup", func(b *text.Builder) {
			b.Equation("e", "{a}_{1} <b> [c](d) $ \\| *", false)
		}, "e", `${a}_ {1} \lt b> [c] (d) \$ \Vert  \ast {}$`},
		{"notes are marked if they have text", func(b *text.Builder) {
			b.SpeakerNotes()
			b.Section(text.KindSlide, 1, "")
			b.Item(0, "")
			b.String("a")
			b.SpeakerNotes()
			b.Item(0, "")
			b.String("b")
		}, "a\nb", "[Slide 1]\n\n- a\n\n[Notes]\n\n- b"},
	} {
		plain, markdown := build(text.Options{}, c.write).Text, build(text.Options{Style: text.StyleMarkdown}, c.write).Text
		if plain != c.plain || markdown != c.markdown {
			t.Errorf("%s:\n got %q and %q\nwant %q and %q", c.name, plain, markdown, c.plain, c.markdown)
		}
	}
}

func TestStruckTextIsNotedWhereItIsNotMarked(t *testing.T) {
	write := runs("may ¦not¦ stay", 0, text.Struck, 0)
	if notes := build(text.Options{}, write).Notes; len(notes) != 1 || !strings.Contains(notes[0], "struck") {
		t.Errorf("plain: %q", notes)
	}
	if notes := build(text.Options{Style: text.StyleMarkdown}, write).Notes; len(notes) != 0 {
		t.Errorf("Markdown: %q", notes)
	}
}

var neighbours = append(strings.Fields(`a word 7 é 東 「 。 " ' ( ) , . : ! $ € + ☐ * ** _ ~ ~~ \ [ ] < & # - | `+"`"), " ", " ", "\u00a0", "\u2003", "\u3000", ", ", "\t", "\n")

func TestGoldmarkReadsBackTheEmphasis(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 3000 {
		pieces := neighbours
		if i%4 == 0 {
			pieces = append(slices.Clip(pieces), "http://example.com/a", "www.example.com")
		}
		var want []string
		markdown := build(text.Options{Style: text.StyleMarkdown}, func(b *text.Builder) {
			if i%5 == 0 {
				b.StartTable()
				row(b, "h", "h")
				row(b, "")
				want = append(want, "h0", "h0")
			}
			for range 2 + i%9 {
				switch random.IntN(24) {
				case 0:
					b.StartLink("a")
				case 1:
					b.EndLink()
				case 2:
					b.StartCode()
				case 3, 4:
					b.EndCode()
				}
				if random.IntN(2) == 0 {
					b.SetEmphasis(text.Emphasis(random.IntN(8)))
				}
				piece := pieces[random.IntN(len(pieces))]
				b.String(piece)
				want = appendInk(want, piece, b.Emphasis())
			}
		}).Text
		for _, got := range []rendering{github(t, markdown), github(t, markdown, extension.Linkify)} {
			if !slices.Equal(got.emphases, want) {
				t.Fatalf("%q shows %q, not %q", markdown, got.emphases, want)
			}
		}
	}
}

// appendInk adds each visible character of s, with the number of its emphasis.
func appendInk(list []string, s string, e text.Emphasis) []string {
	for _, r := range s {
		if !unicode.IsSpace(r) {
			list = append(list, fmt.Sprintf("%c%d", r, e))
		}
	}
	return list
}

func TestEquationsAreOnlyText(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pieces := append(slices.Clip(fragments), "$", "{", "}", "^", `\|`, " ", "\n")
	for range 1500 {
		markdown := build(text.Options{Style: text.StyleMarkdown}, func(b *text.Builder) {
			for range 3 {
				var latex strings.Builder
				for range 1 + random.IntN(5) {
					latex.WriteString(pieces[random.IntN(len(pieces))])
				}
				b.Equation("", latex.String(), random.IntN(2) == 0)
				b.String(fragments[random.IntN(len(fragments))])
			}
		}).Text
		if got := github(t, markdown); len(got.tags) != 1 {
			t.Fatalf("%q gives %v", markdown, got.tags)
		}
	}
}
