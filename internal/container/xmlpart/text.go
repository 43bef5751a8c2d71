package xmlpart

import (
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/shared/runes"
	"github.com/docread/docread/xmlguard"
)

// AppendText is the Scanner's method of that name, but holds dst against b as it grows.
func AppendText(b *budget.Budget, dst []byte, x *xmlguard.Scanner, limit int) []byte {
	for depth := x.Depth(); x.NextIn(depth); {
		if x.Kind() != xmlguard.Text || len(dst) >= limit {
			continue
		}
		text := x.Text()
		if room := limit - len(dst); len(text) > room {
			text, limit = runes.Cut(text, room), 0
		}
		if budget.Grow(b, &dst, len(text)) {
			dst = append(dst, text...)
		}
	}
	return dst
}
