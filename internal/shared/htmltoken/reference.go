package htmltoken

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"

	"github.com/docread/docread/internal/format/budget"
)

// maxName is the length of the longest name of a character.
const maxName = len("CounterClockwiseContourIntegral")

// references remembers what the library made of recent references, since it allocates for each.
type references [64]struct{ written, meaning string }

func (r *references) meaning(written []byte) string {
	var hash uint
	for _, c := range written {
		hash = hash*31 + uint(c)
	}
	entry := &r[hash%uint(len(r))]
	if entry.written != string(written) {
		entry.written = string(written)
		entry.meaning = html.UnescapeString(entry.written)
	}
	return entry.meaning
}

// resolve returns a copy of p with its character references resolved.
func (t *Tokens) resolve(p []byte, inAttribute bool) []byte {
	const growth = 4 // no meaning is longer than its reference by more than one part in so many
	if !budget.Grow(t.budget, &t.resolved, len(p)+len(p)/growth) {
		return p[:0]
	}
	start := len(t.resolved)
	for {
		i := bytes.IndexByte(p, '&')
		if i < 0 {
			t.resolved = append(t.resolved, p...)
			return t.resolved[start:]
		}
		t.resolved, p = append(t.resolved, p[:i]...), p[i:]
		if len(p) > 1 && p[1] == '#' {
			p = p[t.addNumbered(p):]
		} else {
			p = p[t.addNamed(p, inAttribute):]
		}
	}
}

func isAlphanumeric(c byte) bool { return isLetter(c) || c-'0' < 10 }

// addNamed resolves the reference that p starts with, and returns its length.
func (t *Tokens) addNamed(p []byte, inAttribute bool) int {
	n := len("&")
	for n < len(p) && n <= maxName && isAlphanumeric(p[n]) {
		n++
	}
	closed := n < len(p) && p[n] == ';'
	if closed {
		n++
	}
	// In an attribute, "&copy=2" and "&region" are parts of a URL.
	if n == len("&") || inAttribute && !closed && n < len(p) && p[n] == '=' {
		t.resolved = append(t.resolved, p[:n]...)
		return n
	}
	meaning := t.references.meaning(p[:n])
	if isPartial := len(meaning) > 1 && strings.HasSuffix(meaning, string(p[n-1:n])); inAttribute && isPartial {
		t.resolved = append(t.resolved, p[:n]...)
	} else {
		t.resolved = append(t.resolved, meaning...)
	}
	return n
}

// windows1252 has what the references from 0x80 to 0x9F mean.
var windows1252 = []rune("€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ")

// addNumbered is addNamed for a reference by number.
func (t *Tokens) addNumbered(p []byte) int {
	first, base := len("&#"), rune(10)
	if first < len(p) && p[first]|0x20 == 'x' {
		first, base = first+1, 16
	}
	n, r := first, rune(0)
	for ; n < len(p) && digit(p[n]) < base; n++ {
		r = min(r*base+digit(p[n]), utf8.MaxRune+1)
	}
	switch {
	case n == first:
		t.resolved = append(t.resolved, p[:n]...)
		return n
	case r == 0:
		r = utf8.RuneError
	case r >= 0x80 && r <= 0x9F:
		r = windows1252[r-0x80]
	}
	t.resolved = utf8.AppendRune(t.resolved, r)
	if n < len(p) && p[n] == ';' {
		n++
	}
	return n
}

// digit returns the value of a digit in any base up to 36, and more than that for another byte.
func digit(c byte) rune {
	switch {
	case c-'0' < 10:
		return rune(c - '0')
	case isLetter(c):
		return rune(c|0x20-'a') + 10
	}
	return utf8.MaxRune
}
