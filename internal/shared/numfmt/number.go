package numfmt

import (
	"bytes"
	"math"
	"strconv"
)

const (
	precision   = 15      // the significant digits that a spreadsheet keeps
	maxExact    = 1 << 53 // whole numbers below it are exact in a float64
	maxWhole    = 20      // digits before the point that General writes out
	maxLeading  = 8       // zeros after the point that General writes out
	uint64Width = 20      // decimal digits
)

var powers = func() (table [uint64Width]uint64) {
	table[0] = 1
	for i := 1; i < len(table); i++ {
		table[i] = table[i-1] * 10
	}
	return table
}()

// A Number is a cell's value in decimal, at a spreadsheet's precision. That is
// why 1.005 rounds to 1.01, though the nearest float64 lies below it.
type Number struct {
	digits   uint64
	exponent int // the value is digits times ten to this power
	negative bool
}

// Scaled returns the Number that is digits times ten to the given power.
func Scaled(digits int32, exponent int) Number {
	n := int64(digits)
	return Number{uint64(max(n, -n)), exponent, n < 0}
}

// Float returns the Number for v. It reports false for infinity and NaN.
func Float(v float64) (Number, bool) {
	size := math.Abs(v)
	switch {
	case math.IsNaN(v) || math.IsInf(v, 0):
		return Number{}, false
	case size < maxExact && size == math.Trunc(size):
		return Number{uint64(size), 0, v < 0}, true
	}
	if n, certain := roundedFloat(size); certain {
		n.negative = v < 0
		return n, true
	}
	return spelledFloat(v), true
}

// roundedFloat rounds a positive v by arithmetic, which is several times as fast
// as spelling it. It reports false where the two might differ.
func roundedFloat(v float64) (n Number, certain bool) {
	// Within these bounds the power of ten is exact. Scaling errs by half a unit
	// in the last place, and the shortest spelling lies as far from v at most.
	const least, most, tooLong, doubt = 1e-7, 1e14, 1e15, 2.5e-16
	if v < least || v >= most {
		return Number{}, false
	}
	_, binaryExponent := math.Frexp(v)
	decimals := precision - 1 - int(math.Floor(float64(binaryExponent-1)*(math.Ln2/math.Ln10)))
	scaled := float64(v * math.Pow10(decimals))
	if scaled >= tooLong {
		decimals--
		scaled = float64(v * math.Pow10(decimals))
	}
	digits := uint64(scaled + 0.5)
	if math.Abs(scaled-float64(digits)) > 0.5-scaled*doubt {
		return Number{}, false
	}
	return Number{digits: digits, exponent: -decimals}.trimmed(), true
}

// trimmed returns n, of at most 16 digits, without the zeros at their end.
func (n Number) trimmed() Number {
	if n.digits%1e8 == 0 {
		n.digits, n.exponent = n.digits/1e8, n.exponent+8
	}
	if n.digits%1e4 == 0 {
		n.digits, n.exponent = n.digits/1e4, n.exponent+4
	}
	if n.digits%100 == 0 {
		n.digits, n.exponent = n.digits/100, n.exponent+2
	}
	if n.digits%10 == 0 {
		n.digits, n.exponent = n.digits/10, n.exponent+1
	}
	return n
}

// spelledFloat rounds the shortest decimal that reads as v.
func spelledFloat(v float64) Number {
	var buf [32]byte
	mantissa, power, _ := bytes.Cut(strconv.AppendFloat(buf[:0], math.Abs(v), 'e', -1, 64), []byte("e"))
	n, count := Number{negative: v < 0}, 0
	for _, c := range mantissa {
		if c != '.' {
			n.digits = n.digits*10 + uint64(c-'0')
			count++
		}
	}
	exponent, _ := strconv.Atoi(string(power))
	n.exponent = exponent + 1 - count
	return n.rounded(precision - 1 - exponent)
}

// Parse returns the Number for a decimal such as "-12.5" or "7E-2", and reports
// whether text is one.
func Parse(text []byte) (Number, bool) {
	var n Number
	count, pointed := 0, false
	for i, c := range text {
		switch {
		case c-'0' <= 9 && count < precision:
			n.digits = n.digits*10 + uint64(c-'0')
			count++
			if pointed {
				n.exponent--
			}
		case c == '.' && !pointed:
			pointed = true
		case c == '-' && i == 0:
			n.negative = true
		default:
			v, err := strconv.ParseFloat(string(text), 64)
			if err != nil {
				return Number{}, false
			}
			return Float(v)
		}
	}
	n.negative = n.negative && n.digits != 0
	return n, count > 0
}

// size returns the absolute value.
func (n Number) size() float64 {
	if n.exponent < 0 {
		return float64(n.digits) / math.Pow10(-n.exponent)
	}
	return float64(n.digits) * math.Pow10(n.exponent)
}

// rounded keeps so many decimals, rounding halves away from zero.
func (n Number) rounded(decimals int) Number {
	drop := -decimals - n.exponent
	switch {
	case drop <= 0:
		return n
	case drop >= len(powers):
		return Number{}
	}
	n.digits, n.exponent = (n.digits+powers[drop]/2)/powers[drop], -decimals
	return n
}

// A spelling is the digits of a Number, without zeros at either end.
type spelling struct {
	buf        [uint64Width]byte
	start, end int
	point      int // digits before the decimal point; negative for zeros after it
}

func (s *spelling) set(n Number) {
	i := len(s.buf)
	for rest := n.digits; rest > 0; rest /= 10 {
		i--
		s.buf[i] = byte('0' + rest%10)
	}
	s.start, s.end, s.point = i, len(s.buf), 0
	if n.digits == 0 {
		return
	}
	s.point = len(s.buf) - i + n.exponent
	for s.buf[s.end-1] == '0' {
		s.end--
	}
}

// at returns the digit that counts the given power of ten.
func (s *spelling) at(power int) byte {
	if i := s.start + s.point - 1 - power; i >= s.start && i < s.end {
		return s.buf[i]
	}
	return '0'
}

// decimals returns how many places after the point are needed.
func (s *spelling) decimals() int { return s.end - s.start - s.point }

// appendGeneral appends n as a cell that is wide enough for all of it would show it.
func (n Number) appendGeneral(dst []byte) []byte {
	if n.negative {
		dst = append(dst, '-')
	}
	var s spelling
	s.set(n)
	digits := s.buf[s.start:s.end]
	if s.point > maxWhole || s.point < -maxLeading {
		dst = append(dst, digits[0])
		if len(digits) > 1 {
			dst = append(append(dst, '.'), digits[1:]...)
		}
		dst = append(dst, 'E')
		if s.point > 0 {
			dst = append(dst, '+')
		}
		return strconv.AppendInt(dst, int64(s.point-1), 10)
	}
	const zeros = "00000000000000000000" // maxWhole of them
	switch {
	case len(digits) == 0:
		return append(dst, '0')
	case s.point <= 0:
		return append(append(append(dst, "0."...), zeros[:-s.point]...), digits...)
	case s.point < len(digits):
		return append(append(append(dst, digits[:s.point]...), '.'), digits[s.point:]...)
	}
	return append(append(dst, digits...), zeros[:s.point-len(digits)]...)
}
