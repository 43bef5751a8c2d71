package mail

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/shared/charset"
)

// Flattens reports whether s is plain text that says something else than a rich
// alternative does, because the sender's program dropped its formatting: 106 for
// 10⁶, mg for µg, or a struck word as any other. It may call open twice.
func (s Sample) Flattens(env *format.Env, open func() []Body) bool {
	if s.rich {
		return false
	}
	found := noMeaning
	for _, b := range open() {
		found = max(found, b.findMeaning(env))
	}
	if found != mayMean {
		return found == means
	}
	rich := NewSample(env, open()...)
	if rich.struck {
		return true
	}
	var last rune
	for _, r := range rich.text {
		if needsFormatting(last, r) && env.Budget.Work(len(s.text)) && !strings.ContainsRune(s.text, r) {
			return true
		}
		last = r
	}
	return false
}

// needsFormatting reports whether r may have been a raised or lowered digit beside a number, or a letter in a symbol font.
func needsFormatting(last, r rune) bool {
	return r > unicode.MaxASCII && (unicode.IsDigit(last) && (unicode.Is(unicode.No, r) || r == '⁻') ||
		r > unicode.MaxLatin1 && unicode.In(r, unicode.Greek, unicode.Sm, unicode.So))
}

// A meaning says whether a rich body has formatting that plain text loses.
type meaning uint8

const (
	noMeaning meaning = iota
	mayMean           // its text tells
	means             // it has an equation or a deletion, which no program writes as plain text
)

// meaningMarkup is, in lower case, what HTML and RTF need for such formatting.
var meaningMarkup = [...][]string{
	mayMean: {"<sup", "<sub", "<s>", "<s ", "<strike", "line-through", ":super", ": super", "text-raise", "symbol", "dings", "checkbox", `\super`, `\strike`},
	means:   {"<math", "<m:omath", "<del>", "<del "},
}

// findMeaning spares most messages the reading of their rich alternative.
func (b Body) findMeaning(env *format.Env) (found meaning) {
	const overlap = len("line-through")
	var buffer [2 << 10]byte
	src, kept := env.Budget.Reader(io.LimitReader(b.Content, maxHeldRich)), 0
	for b.Format != Plain && found != means {
		n, err := charset.Fill(src, buffer[kept:])
		found = moreMeaning(buffer[:kept+n], found)
		if err != nil {
			break
		}
		kept = copy(buffer[:], buffer[len(buffer)-overlap:])
	}
	return found
}

// moreMeaning returns that of p, or found if that is no less. It puts p in lower case.
func moreMeaning(p []byte, found meaning) meaning {
	for i, c := range p {
		if c-'A' < 26 {
			p[i] += 'a' - 'A'
		}
	}
	for m := means; m > found; m-- {
		if slices.ContainsFunc(meaningMarkup[m], func(markup string) bool { return bytes.Contains(p, []byte(markup)) }) {
			return m
		}
	}
	return found
}
