package charset

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
)

// A guess is the encoding under which the window is least surprising as the
// text of some language. Costs are rough negative log probabilities, in nats.
// The detection libraries need paragraphs of prose to be right, and uploads are
// often three rows of names.
const (
	costASCII       = 3
	costPunctuation = 5.5 // what typesetting and prices use
	costSymbol      = 10
	costStranger    = 10 // a letter that the language lacks
	costInvalid     = 25

	costCapital     = 1.5 // at a word's start
	costLateCapital = 6   // after a small letter
	costGluedSign   = 4   // a letter straight after a sign
	costMixedScript = 7   // next to an ASCII letter
	costAccentRun   = 2   // for each accented letter before this one
)

// guess names the encoding of a window that starts outside ASCII and is not
// UTF-8. The byte before tells whether it starts inside a word.
func guess(before byte, window []byte) string {
	window = append([]byte{before}, sample(window)...)
	best, least := "", math.Inf(1)
	for _, m := range narrowModels() {
		if cost := m.prior + m.cost(window, least); cost < least {
			best, least = m.name, cost
		}
	}
	for _, m := range doubleByteModels {
		if cost := m.prior + m.cost(window); cost < least {
			best, least = m.name, cost
		}
	}
	return best
}

// sample keeps the bytes outside ASCII and their neighbours, up to an amount that decides any guess.
func sample(window []byte) []byte {
	const enough = 1500
	var kept []byte
	for i, c := range window {
		if slices.Max(window[max(i-2, 0):min(i+2, len(window))]) >= utf8.RuneSelf {
			kept = append(kept, c)
		}
		if len(kept) > enough {
			break
		}
	}
	return kept
}

// A narrowModel is one language in one single-byte encoding.
type narrowModel struct {
	name  string
	prior float64
	latin bool
	costs [256]float32
	kinds [256]letterKind
}

type letterKind uint8

const (
	noLetter letterKind = iota
	sign                // which no word follows directly
	small
	capital
)

func (m *narrowModel) cost(p []byte, giveUp float64) float64 {
	cost, run, previous := 0.0, 0, byte(' ')
	for _, c := range p {
		cost += float64(m.costs[c])
		kind, before := m.kinds[c], m.kinds[previous]
		if before == sign && kind > sign {
			cost += costGluedSign
		}
		switch {
		case kind <= sign || max(c, previous) < utf8.RuneSelf:
		case !m.latin && before > sign && min(c, previous) < utf8.RuneSelf:
			cost += costMixedScript
		case kind == capital && before == small:
			cost += costLateCapital
		case kind == capital && before <= sign:
			cost += costCapital
		case kind == capital:
			cost += costCapital / 3
		}
		run++
		if c < utf8.RuneSelf || kind <= sign {
			run = 0
		} else if m.latin {
			cost += costAccentRun * float64(min(run-1, 3))
		}
		previous = c
		if cost > giveUp {
			break
		}
	}
	return cost
}

var narrowModels = sync.OnceValue(func() []narrowModel {
	var models []narrowModel
	for _, e := range narrowEncodings {
		for _, letters := range e.languages {
			models = append(models, newNarrowModel(e.name, e.prior, []rune(letters)))
		}
	}
	return models
})

func newNarrowModel(name string, prior float64, letters []rune) narrowModel {
	m := narrowModel{name: name, prior: prior, latin: unicode.Is(unicode.Latin, letters[0])}
	table := Named(name).(*charmap.Charmap)
	// A letter's probability falls off with its rank, the faster the fewer letters there are.
	scale := float64(len(letters)) / 3.2
	base := math.Log(scale)
	if m.latin {
		scale, base = 3, 3.5
	}
	for i := range m.costs {
		r := table.DecodeByte(byte(i))
		rank := slices.Index(letters, unicode.ToLower(r))
		if rank < 0 {
			rank = slices.Index(letters, r)
		}
		if unicode.IsUpper(r) {
			m.kinds[i] = capital
		} else if rank >= 0 || unicode.IsLetter(r) && r != 'º' && r != 'ª' && r != 'µ' {
			m.kinds[i] = small
		} else if r >= utf8.RuneSelf && !strings.ContainsRune(beforeWords, r) {
			m.kinds[i] = sign
		}
		switch {
		case r < utf8.RuneSelf:
			m.costs[i] = costASCII
		case rank >= 0:
			m.costs[i] = float32(base + float64(rank)/scale)
		case strings.ContainsRune(punctuation, r):
			m.costs[i] = costPunctuation
		case m.kinds[i] > sign:
			m.costs[i] = costStranger
		case r == utf8.RuneError || unicode.IsControl(r):
			m.costs[i] = costInvalid
		default:
			m.costs[i] = costSymbol
		}
	}
	return m
}

// A doubleByteModel prices the characters of an East Asian encoding by the
// region of the code table that they lie in, since those go by frequency.
type doubleByteModel struct {
	name     string
	prior    float64
	lowTrail byte // the least second byte
	regions  []region
}

// A region is a range of two-byte codes, or of single bytes outside ASCII.
type region struct {
	first, last uint16
	cost        float64
}

func (m *doubleByteModel) cost(p []byte) float64 {
	const costRare, costLowTrail, costAfterLetter = 15, 7, 3
	cost, afterLetter := 0.0, false
	for i := 0; i < len(p); i++ {
		c := p[i]
		if c < utf8.RuneSelf {
			cost, afterLetter = cost+costASCII, (c|0x20)-'a' < 26
			continue
		}
		if afterLetter {
			cost, afterLetter = cost+costAfterLetter, false
		}
		if single := m.price(uint16(c), 0); single > 0 {
			cost += single
			continue
		}
		if i+1 == len(p) || p[i+1] < '@' || c == 0x80 || c == 0xff || p[i+1] == 0xff {
			cost += costInvalid
			continue
		}
		i++
		cost += m.price(uint16(c)<<8|uint16(p[i]), costRare)
		if p[i] < m.lowTrail {
			cost += costLowTrail
		}
	}
	return cost
}

func (m *doubleByteModel) price(code uint16, otherwise float64) float64 {
	for _, r := range m.regions {
		if r.first <= code && code <= r.last {
			return r.cost
		}
	}
	return otherwise
}

// OfNames returns the likeliest encoding of the names of an archive's members,
// which are not UTF-8 and have a line each. Programs for DOS and Windows write
// them in the console's code page, and others in that of their text.
func OfNames(names []byte) encoding.Encoding {
	const first = utf8.RuneSelf
	western := true
	for i, c := range names {
		// The accented letters of code page 437 seldom come three in a row.
		isRun := i >= 2 && min(c, names[i-1], names[i-2]) >= first
		isLetter := unicode.Is(unicode.Latin, charmap.CodePage437.DecodeByte(c)) || c == sharpS437
		western = western && (c < first || isLetter && !isRun)
	}
	guessed := Named(guess('\n', names))
	narrow, isNarrow := guessed.(*charmap.Charmap)
	switch {
	case guessed == nil || western && (isNarrow || mostlyASCIILetters(names)):
		return charmap.CodePage437
	case hasLatinWords(names) && (isNarrow && !spells(narrow, names) || !decodes(guessed, names)):
		for _, console := range [...]*charmap.Charmap{charmap.CodePage850, charmap.CodePage852} {
			if spells(console, names) {
				return console
			}
		}
	}
	return guessed
}

func decodes(e encoding.Encoding, p []byte) bool {
	decoded, err := e.NewDecoder().Bytes(p)
	return err == nil && !bytes.ContainsRune(decoded, utf8.RuneError)
}

// hasLatinWords reports whether most bytes outside ASCII share a word with a letter of it.
func hasLatinWords(names []byte) bool {
	high, mixed := 0, 0
	for word := range bytes.FieldsFuncSeq(names, func(r rune) bool { return r < 'A' || r == '_' }) {
		n := 0
		for _, c := range word {
			n += int(c >> 7)
		}
		high += n
		if n < len(word) {
			mixed += n
		}
	}
	return 2*mixed > high
}

// spells reports whether each byte outside ASCII is a Latin letter, and no capital after a small one.
func spells(table *charmap.Charmap, names []byte) bool {
	var last rune
	for _, c := range names {
		r := table.DecodeByte(c)
		if c >= utf8.RuneSelf && (!unicode.Is(unicode.Latin, r) && r != '’' || unicode.IsUpper(r) && unicode.IsLower(last)) {
			return false
		}
		last = r
	}
	return true
}

const sharpS437 = 0xe1

// mostlyASCIILetters reports whether the bytes outside ASCII stand in words of it. In a
// double-byte encoding they make up half of their words, or more.
func mostlyASCIILetters(names []byte) bool {
	for word := range bytes.FieldsFuncSeq(names, func(r rune) bool { return r < '@' }) {
		high := 0
		for _, c := range word {
			high += int(c >> 7)
		}
		if 2*high >= len(word) && len(word) > 1 {
			return false
		}
	}
	return true
}
