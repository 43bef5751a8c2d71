package filter

const (
	lzwClear     = 256
	lzwEnd       = 257
	lzwFirstFree = 258
	lzwMinWidth  = 9
	lzwMaxWidth  = 12
)

// decodeLZW differs from compress/lzw in widening its codes one entry early,
// which is PDF's default. Each table entry is a stretch of the output so far.
func decodeLZW(out *output, src []byte, lateChange bool) error {
	type stretch struct{ start, length int }
	var (
		table    [1 << lzwMaxWidth]stretch
		previous stretch
		bits     uint32
		held     int
	)
	early := 1
	if lateChange {
		early = 0
	}
	next, width := lzwFirstFree, lzwMinWidth
	for _, c := range src {
		bits = bits<<8 | uint32(c)
		held += 8
		if held < width {
			continue
		}
		held -= width
		code := int(bits >> held & (1<<width - 1))
		switch code {
		case lzwEnd:
			return nil
		case lzwClear:
			next, width, previous = lzwFirstFree, lzwMinWidth, stretch{}
			continue
		}
		if previous.length > 0 && next < len(table) {
			table[next] = stretch{previous.start, previous.length + 1}
			next++
		}
		if code >= next {
			return ErrDamaged
		}
		if err := out.room(len(table)); err != nil {
			return err
		}
		start := len(out.data)
		if code < lzwClear {
			out.data = append(out.data, byte(code))
		} else {
			// The last byte of the newest entry is the first that it writes.
			last := table[code].start + table[code].length - 1
			out.data = append(out.data, out.data[table[code].start:last]...)
			out.data = append(out.data, out.data[last])
		}
		previous = stretch{start, len(out.data) - start}
		if next+early >= 1<<width && width < lzwMaxWidth {
			width++
		}
	}
	return nil
}
