package syntax

import "math"

const (
	notHex = 0xFF
	// A number keeps the digits that fit below this, and is always finite.
	maxMantissa = 1e17
)

var hexValues = func() (table [256]byte) {
	for c := range table {
		table[c] = notHex
	}
	for value := range byte(16) {
		table["0123456789abcdef"[value]] = value
		table["0123456789ABCDEF"[value]] = value
	}
	return table
}()

func cutSign(raw []byte) (digits []byte, negative bool) {
	for len(raw) > 0 && (raw[0] == '-' || raw[0] == '+') {
		negative = negative || raw[0] == '-'
		raw = raw[1:]
	}
	return raw, negative
}

// Int64 returns the whole part of a number token.
func Int64(raw []byte) int64 {
	raw, negative := cutSign(raw)
	var n int64
	for _, c := range raw {
		if c-'0' > 9 || n >= maxMantissa {
			break
		}
		n = n*10 + int64(c-'0')
	}
	if negative {
		return -n
	}
	return n
}

// Int is Int64, clamped to the range of an int.
func Int(raw []byte) int {
	return int(min(max(Int64(raw), -math.MaxInt), math.MaxInt))
}

// Float returns the value of a number token. As in viewers, a doubled sign
// counts once and a sign in the middle ends the number.
func Float(raw []byte) float64 {
	raw, negative := cutSign(raw)
	var mantissa int64
	i := 0
	for ; i < len(raw) && raw[i]-'0' <= 9 && mantissa < maxMantissa; i++ {
		mantissa = mantissa*10 + int64(raw[i]-'0')
	}
	divisor := 1.0
	if i < len(raw) && raw[i] == '.' {
		for i++; i < len(raw) && raw[i]-'0' <= 9 && mantissa < maxMantissa && divisor < maxMantissa; i++ {
			mantissa, divisor = mantissa*10+int64(raw[i]-'0'), divisor*10
		}
	}
	if negative {
		mantissa = -mantissa
	}
	return float64(mantissa) / divisor
}

// AppendString appends the bytes that a string token stands for.
func AppendString(dst []byte, kind Kind, raw []byte) []byte {
	switch kind {
	case String:
		return append(dst, raw...)
	case Escaped:
		return appendUnescaped(dst, raw)
	case HexString:
		return appendHex(dst, raw)
	}
	return dst
}

func appendHex(dst, raw []byte) []byte {
	high := byte(notHex)
	for _, c := range raw {
		switch value := hexValues[c]; {
		case value == notHex:
		case high == notHex:
			high = value
		default:
			dst = append(dst, high<<4|value)
			high = notHex
		}
	}
	if high != notHex {
		dst = append(dst, high<<4)
	}
	return dst
}

var escapes = [256]byte{'n': '\n', 'r': '\r', 't': '\t', 'b': '\b', 'f': '\f'}

func appendUnescaped(dst, raw []byte) []byte {
	for i := 0; i < len(raw); i++ {
		if raw[i] != '\\' {
			dst = append(dst, raw[i])
			continue
		}
		i++
		if i == len(raw) {
			break
		}
		switch c := raw[i]; {
		case escapes[c] != 0:
			dst = append(dst, escapes[c])
		case c-'0' <= 7:
			value := c - '0'
			for end := min(i+3, len(raw)); i+1 < end && raw[i+1]-'0' <= 7; i++ {
				value = value<<3 | (raw[i+1] - '0')
			}
			dst = append(dst, value)
		case c == '\r' && i+1 < len(raw) && raw[i+1] == '\n':
			i++
		case c != '\r' && c != '\n':
			dst = append(dst, c)
		}
	}
	return dst
}
