package xmlpart

import "math"

// Int reads a decimal attribute value, clamped to 32 bits. It returns otherwise
// for a value that is missing or no whole number.
func Int(value []byte, otherwise int) int {
	sign := int64(1)
	if len(value) > 0 && value[0] == '-' {
		sign, value = -1, value[1:]
	}
	if len(value) == 0 {
		return otherwise
	}
	var n int64
	for _, c := range value {
		if c-'0' > 9 {
			return otherwise
		}
		n = min(n*10+int64(c-'0'), math.MaxInt32)
	}
	return int(sign * n)
}
