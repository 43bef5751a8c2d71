package text

import "encoding/binary"

// A sign says how a byte may take part in markup. A dot does only in "www.", so
// each of the two is half a sign, and most sentences pass without a look.
const (
	signDot    = 1 << iota
	signW      // in either case
	signMarkup = signDot | signW
)

// signs leaves out the blanks, which need a look only where they end a URL.
var signs = func() (table [256]uint8) {
	for _, c := range []byte("\\`*_[]<|~$&#:") {
		table[c] = signMarkup
	}
	table['.'], table['w'], table['W'] = signDot, signW, signW
	return table
}()

// pairSigns has the signs of two bytes, which halves the look-ups.
var pairSigns = func() (table [1 << 16]uint8) {
	var rows [signMarkup + 1][256]uint8
	for first := range rows {
		for second, sign := range signs {
			rows[first][second] = uint8(first) | sign
		}
	}
	for first, sign := range signs {
		copy(table[first<<8:], rows[sign][:])
	}
	return table
}()

func mayHaveMarkup(word uint64) bool {
	return pairSigns[uint16(word)]|pairSigns[uint32(word)>>16]|pairSigns[uint16(word>>32)]|pairSigns[word>>48] == signMarkup
}

// unmarked returns the length of the start of p that is no markup, past the start of a line and outside a URL.
func unmarked(p []byte) int {
	if len(p) == 0 || p[0] == '.' {
		return 0
	}
	// The words overlap, so that one of them has both bytes of any pair.
	from := 0
	for ; from < len(p)-8; from += 7 {
		if !mayHaveMarkup(binary.LittleEndian.Uint64(p[from:])) {
			continue
		}
		if i := firstMark(p, from, from+8); i < from+8 {
			return i
		}
	}
	if !mayHaveMarkup(lastWord(p)) {
		return len(p)
	}
	return firstMark(p, from, len(p))
}

// firstMark returns the index of the first byte within p[from:to] that may be markup, or else to.
func firstMark(p []byte, from, to int) int {
	for i := from; i < to; i++ {
		if signs[p[i]]&signDot != 0 && (i == 0 || !isPunctuation(p[i-1], p[i], p[i+1:])) {
			return i
		}
	}
	return to
}

// isPunctuation reports whether c is a dot or colon that cannot start a link, as those of "www." and "ftp:" do.
func isPunctuation(previous, c byte, rest []byte) bool {
	return c == '.' && previous|0x20 != 'w' || c == ':' && previous|0x20 != 'p' && len(rest) > 0 && rest[0] != '/'
}
