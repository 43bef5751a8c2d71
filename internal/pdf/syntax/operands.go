package syntax

// An Operand is a token of a content stream.
type Operand struct {
	Token
	Value float64 // of a Number, and otherwise 0
}

// Operand returns t with its value.
func (l *Lexer) Operand(t Token) Operand {
	if t.Kind != Number {
		return Operand{Token: t}
	}
	return Operand{t, Float(l.Bytes(t))}
}

// Operands appends tokens to dst, and returns the first that it did not append: a keyword, the
// opening of a dictionary, the end of the data, or one that the capacity of dst has no room for.
//
// It gives what Next and Float give. Most of a page is numbers, and it reads those in one pass instead of two.
func (l *Lexer) Operands(dst []Operand) ([]Operand, Token) {
	data, i := l.Data, l.Pos
	for len(dst) < cap(dst) && uint(i) < uint(len(data)) {
		start, class := i, classes[data[i]]
		switch {
		case class&classSpace != 0:
			i++
			continue
		case class == 0:
			l.Pos = wordEnd(data, i+1)
			return dst, Token{start, l.Pos, Keyword}
		}
		dst = dst[:len(dst)+1]
		o := &dst[len(dst)-1]
		switch {
		case class&classNumeric != 0:
			o.Value, i = number(data, i)
			o.Start, o.End, o.Kind = start, i, Number
			if uint(i) < uint(len(data)) && data[i] == ' ' && len(dst) < cap(dst) {
				i++
			}
		case data[i] == '(':
			end := plainEnd(data, i+1)
			if uint(end) < uint(len(data)) && data[end] == ')' {
				o.Start, o.End, o.Kind, o.Value = i+1, end, String, 0
				i = end + 1
			} else {
				o.Token, o.Value = l.literal(i+1), 0
				i = l.Pos
			}
		case data[i] == '%':
			dst, i = dst[:len(dst)-1], lineEnd(data, i)
		default:
			l.Pos = i
			t := l.Next()
			if t.Kind == Keyword || t.Kind == Dict {
				return dst[:len(dst)-1], t
			}
			o.Token, o.Value, i = t, 0, l.Pos
		}
	}
	l.Pos = i
	return dst, l.Next()
}

// plainEnd returns the index of the first bracket or backslash in a string.
func plainEnd(data []byte, i int) int {
	for uint(i) < uint(len(data)) && classes[data[i]]&classStringSyntax == 0 {
		i++
	}
	return i
}

// The divisors of the numbers that are short enough to keep all their digits.
var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

// number returns the value and the end of the number token at start.
func number(data []byte, start int) (value float64, end int) {
	i, sign, decimals := start, int64(1), 0
	if data[i] == '-' {
		i, sign = i+1, -1
	}
	var mantissa int64
	for ; uint(i) < uint(len(data)) && data[i]-'0' <= 9; i++ {
		mantissa = mantissa*10 + int64(data[i]-'0')
	}
	if uint(i) < uint(len(data)) && data[i] == '.' {
		point := i
		for i++; uint(i) < uint(len(data)) && data[i]-'0' <= 9; i++ {
			mantissa = mantissa*10 + int64(data[i]-'0')
		}
		decimals = i - point - 1
	}
	end = numberEnd(data, i)
	if end != i || end-start > len(powersOfTen) {
		return Float(data[start:end]), end
	}
	if decimals == 0 {
		return float64(sign * mantissa), end
	}
	return float64(sign*mantissa) / powersOfTen[decimals], end
}

// Numbers appends the elements of an array that holds nothing but numbers, and returns the bytes that
// it looked at. It reports false for any other array, and for one that dst has no room for.
func Numbers(dst []float64, array []byte) (numbers []float64, length int, ok bool) {
	for i := SkipSpace(array, 0); ; i = SkipSpace(array, i) {
		switch {
		case i == len(array):
			return dst, i, false
		case classes[array[i]]&classNumeric == 0 || len(dst) == cap(dst):
			return dst, i, array[i] == ']'
		}
		var value float64
		value, i = number(array, i)
		dst = append(dst, value)
	}
}
