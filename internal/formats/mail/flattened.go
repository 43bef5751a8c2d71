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
	if s.rich || !slices.ContainsFunc(open(), func(b Body) bool { return b.mayFormatMeaning(env) }) {
		return false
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

// meaningMarkup is, in lower case, what HTML and RTF need for such formatting.
var meaningMarkup = [...]string{"<sup", "<sub", "<s>", "<s ", "<strike", "line-through", ":super", ": super", "symbol", "dings", `\super`, `\strike`}

// mayFormatMeaning spares most messages the reading of their rich alternative.
func (b Body) mayFormatMeaning(env *format.Env) bool {
	const overlap = len("line-through")
	var buffer [2 << 10]byte
	src, kept := env.Budget.Reader(io.LimitReader(b.Content, maxHeldRich)), 0
	for b.Format != Plain {
		n, err := charset.Fill(src, buffer[kept:])
		if hasMeaningMarkup(buffer[:kept+n]) {
			return true
		}
		if err != nil {
			break
		}
		kept = copy(buffer[:], buffer[len(buffer)-overlap:])
	}
	return false
}

// hasMeaningMarkup puts p in lower case.
func hasMeaningMarkup(p []byte) bool {
	for i, c := range p {
		if c-'A' < 26 {
			p[i] += 'a' - 'A'
		}
	}
	return slices.ContainsFunc(meaningMarkup[:], func(markup string) bool { return bytes.Contains(p, []byte(markup)) })
}
