package filter

const (
	predictorTIFF = 2

	maxColors  = 32
	maxBits    = 16
	maxColumns = 1 << 20
)

// The filter types of PNG rows.
const (
	pngNone = iota
	pngSub
	pngUp
	pngAverage
	pngPaeth
)

// unpredict reverses a predictor in place and returns the length of the result.
func unpredict(data []byte, spec Spec) (n int, ok bool) {
	if min(spec.Colors, spec.Bits, spec.Columns) < 1 || spec.Colors > maxColors || spec.Bits > maxBits || spec.Columns > maxColumns {
		return 0, false
	}
	pixel := (spec.Colors*spec.Bits + 7) / 8
	width := (spec.Colors*spec.Bits*spec.Columns + 7) / 8
	if spec.Predictor == predictorTIFF {
		if spec.Bits != 8 {
			return 0, false // only pictures use other depths
		}
		for start := 0; start < len(data); start += width {
			unfilterRow(pngSub, data[start:min(start+width, len(data))], nil, pixel)
		}
		return len(data), true
	}
	var above []byte
	for start := 0; start < len(data); start += width + 1 {
		kind := data[start]
		if kind > pngPaeth {
			return n, false
		}
		row := data[n : n+copy(data[n:], data[start+1:min(start+1+width, len(data))])]
		if above == nil {
			unfilterFirstRow(kind, row, pixel)
		} else {
			unfilterRow(kind, row, above, pixel)
		}
		above = row
		n += len(row)
	}
	return n, true
}

// unfilterFirstRow is unfilterRow under a row of zeros.
func unfilterFirstRow(kind byte, row []byte, pixel int) {
	switch kind {
	case pngSub, pngPaeth:
		unfilterRow(pngSub, row, nil, pixel)
	case pngAverage:
		for i := pixel; i < len(row); i++ {
			row[i] += row[i-pixel] / 2
		}
	}
}

func unfilterRow(kind byte, row, above []byte, pixel int) {
	switch kind {
	case pngNone:
	case pngSub:
		for i := pixel; i < len(row); i++ {
			row[i] += row[i-pixel]
		}
	case pngUp:
		for i := range row {
			row[i] += above[i]
		}
	default:
		for i := range row {
			var left, corner int
			if i >= pixel {
				left, corner = int(row[i-pixel]), int(above[i-pixel])
			}
			if kind == pngAverage {
				row[i] += byte((left + int(above[i])) / 2)
			} else {
				row[i] += byte(paeth(left, int(above[i]), corner))
			}
		}
	}
}

func paeth(left, up, corner int) int {
	distance := func(value int) int {
		difference := left + up - corner - value
		return max(difference, -difference)
	}
	switch {
	case distance(left) <= min(distance(up), distance(corner)):
		return left
	case distance(up) <= distance(corner):
		return up
	}
	return corner
}
