package table

// An edge is an x at which words start, on lines that follow each other.
type edge struct {
	x     int32   // in parts of a point
	y     float32 // of the last word
	end   float32 // where the first ends
	first int32   // the first word there that follows a narrow gap, or 0
}

// markFlush finds cells that nearly touch or overlap the one before, as a text does after a number in a
// spreadsheet. They start exactly under a word that plainly starts a cell. After a space character it takes two of them.
func (f *finder) markFlush() {
	const perPoint = 4
	var edges [251]edge // by x; a prime, since columns are often evenly spaced
	for i := 1; i < len(f.Words); i++ {
		before, w := &f.Words[i-1], &f.Words[i]
		x := int32(w.X0*perPoint + 0.5)
		e := &edges[uint32(x)%uint32(len(edges))]
		near := e.x == x && e.y > w.Y && e.y-w.Y < maxAlignedLeading*w.Size
		switch wide := w.X0-before.X1 > fixedGap*w.Size; {
		case w.stretched:
		case abs(before.Y-w.Y) > sameLine*w.Size || w.X0 < before.X0:
			if near {
				e.y, w.flush = w.Y, true
			}
		case wide && !near:
			*e = edge{x: x, y: w.Y, end: w.X1}
		case wide:
			e.y = w.Y
		case abs(w.X1-e.end) < 0.1*w.Size, w.Traits&(Spaced|Figure) == Spaced|Figure:
			// The end of a cell that is set flush right.
		case near && e.first > 0:
			e.y, w.flush, f.Words[e.first].flush = w.Y, true, true
		case near:
			e.y, e.first, w.flush = w.Y, int32(i), w.Traits&Spaced == 0
		}
	}
}

// markStretched finds justified lines with wide spaces: several words in a row, drawn with one gap between
// them, most of which start with a small letter. Their widths differ, so equal gaps are no sign of columns.
func (f *finder) markStretched() {
	const minGaps, slack = 3, 0.05
	for start := 1; start < len(f.Words); start++ {
		gap := f.Words[start].X0 - f.Words[start-1].X1
		if gap < narrowGap*f.Words[start].Size {
			continue
		}
		end, lower, uneven := start, 0, 0
		for ; end < len(f.Words); end++ {
			a, b := &f.Words[end-1], &f.Words[end]
			if a.Y != b.Y || b.Traits&(Apart|FixedPitch) != 0 || abs(b.X0-a.X1-gap) > slack*b.Size {
				break
			}
			if b.Traits&Lower != 0 {
				lower++
			}
			if abs(a.X1-a.X0-(b.X1-b.X0)) > slack*b.Size {
				uneven++
			}
		}
		for i := start; i < end && uneven >= minGaps && 2*lower > end-start; i++ {
			f.Words[i].stretched = true
		}
		start = max(start, end-1)
	}
}
