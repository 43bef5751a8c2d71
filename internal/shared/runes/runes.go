// Package runes has the small operations on UTF-8 that the standard library lacks.
package runes

import "unicode/utf8"

// Cut returns at most the first n bytes of p, without splitting a rune.
func Cut[T string | []byte](p T, n int) T {
	if len(p) <= n {
		return p
	}
	for i := n; i >= 0 && i > n-utf8.UTFMax; i-- {
		if utf8.RuneStart(p[i]) {
			return p[:i]
		}
	}
	return p[:n]
}

// IsASCII reports whether p has no byte outside ASCII.
func IsASCII(p []byte) bool {
	var all byte
	for _, c := range p {
		all |= c
	}
	return all < utf8.RuneSelf
}
