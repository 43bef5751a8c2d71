package numfmt

import (
	"math"
	"slices"
	"strconv"
)

// A fraction is the part of a code such as "# ??/??" or "?/8".
type fraction struct {
	mixed       bool   // a whole number stands before it
	fixed       bool   // the denominator is given, not the largest allowed
	denominator uint64 // at least 1
}

// compileFraction reports whether the section shows a fraction, and if so makes
// one token of it.
func (s *section) compileFraction() bool {
	tokens := s.tokens
	isDigit := func(t token) bool { return t.role == roleDigit }
	slash := slices.IndexFunc(tokens, func(t token) bool { return t.role == roleSlash })
	if slash < 1 || !isDigit(tokens[slash-1]) || has(tokens[slash+1:], roleSlash) || has(tokens, rolePoint) {
		return false
	}
	var f fraction
	end := slash + 1
	for ; end < len(tokens) && end-slash <= maxDenominatorDigits; end++ {
		c := tokens[end].text[0]
		if len(tokens[end].text) == 1 && (c-'1' < 9 || f.fixed && c == '0') {
			f.fixed, f.denominator = true, f.denominator*10+uint64(c-'0')
		} else if isDigit(tokens[end]) && !f.fixed {
			f.denominator = f.denominator*10 + 9
		} else {
			break
		}
	}
	if f.denominator == 0 {
		return false
	}
	for end < len(tokens) && isDigit(tokens[end]) {
		end++
	}
	first := slices.IndexFunc(tokens, isDigit)
	f.mixed = slices.ContainsFunc(tokens[first:slash], func(t token) bool { return !isDigit(t) })
	s.kind, s.fraction = kindFraction, f
	s.tokens = slices.Replace(tokens, first, end, token{role: roleFraction})
	return true
}

// appendFraction reports false for a number too large to have a fraction.
func (s *section) appendFraction(dst []byte, n Number) ([]byte, bool) {
	f := s.fraction
	n.exponent += s.shift
	if n.size()*float64(f.denominator) >= maxExact {
		return dst, false
	}
	integer, part := math.Modf(n.size())
	numerator, denominator := uint64(math.Round(part*float64(f.denominator))), f.denominator
	if !f.fixed {
		numerator, denominator = nearest(part, f.denominator)
	}
	numerator += uint64(integer) * denominator
	if n.negative && numerator > 0 {
		dst = append(dst, '-')
	}
	for _, t := range s.tokens {
		if t.role != roleFraction {
			dst = append(dst, t.text...)
			continue
		}
		if f.mixed && (numerator >= denominator || numerator == 0) {
			dst = strconv.AppendUint(dst, numerator/denominator, 10)
			numerator %= denominator
			if numerator == 0 {
				continue
			}
			dst = append(dst, ' ')
		}
		dst = append(strconv.AppendUint(dst, numerator, 10), '/')
		dst = strconv.AppendUint(dst, denominator, 10)
	}
	return dst, true
}

// nearest returns the fraction closest to x, which lies in [0, 1), among those
// whose denominator is at most limit. It walks x's continued fraction.
func nearest(x float64, limit uint64) (numerator, denominator uint64) {
	var p0, q0, p1, q1 uint64 = 1, 0, 0, 1 // the last two convergents
	for rest := x; rest > 0; {
		term, next := math.Modf(1 / rest)
		if most := (limit - q0) / q1; term > float64(most) {
			p, q := p0+most*p1, q0+most*q1
			if most > 0 && math.Abs(x-float64(p)/float64(q)) < math.Abs(x-float64(p1)/float64(q1)) {
				return p, q
			}
			break
		}
		p0, q0, p1, q1 = p1, q1, p0+uint64(term)*p1, q0+uint64(term)*q1
		rest = next
	}
	return p1, q1
}
