package pages

import (
	"math"
	"strings"
	"unicode/utf8"

	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/text"
)

// readUnpaged asks for just over the bytes wanted, and for more if cleaning shrinks them.
func readUnpaged(env *format.Env, body []byte) error {
	ctx, wanted := env.Budget.Shared(), env.Options
	end := wanted.MaxBytes
	if offset := max(wanted.Offset, 0); wanted.Limit > 0 && wanted.Limit < end-offset {
		end = offset + wanted.Limit
	}
	for ask := min(end, math.MaxInt-utf8.UTFMax) + utf8.UTFMax; ; ask *= 2 {
		var got string
		err := Supervise(ctx, extractorGrace, func() (err error) {
			got, err = env.PDF.Text(ctx, body, ask)
			return err
		})
		if err != nil {
			return err
		}
		if strings.TrimSpace(got) == "" && len(got) <= ask-utf8.UTFMax {
			if env.OCR != nil {
				env.Out.Note(noPictures)
			}
			return fault.ErrNoTextLayer
		}
		raw := []byte(got[:min(len(got), ask)])
		if isLongerThan(env, raw, end) || len(got) <= ask-utf8.UTFMax || ask/2 > wanted.MaxBytes || ask > math.MaxInt/2 {
			env.Out.Verbatim(raw)
			return nil
		}
	}
}

// isLongerThan reports whether raw has more than size bytes once it is cleaned. It keeps only the last of them.
func isLongerThan(env *format.Env, raw []byte, size int) bool {
	probe := text.NewBuilder(env.Budget.Context(), text.Options{Offset: size - 1, Limit: 1, MaxBytes: math.MaxInt})
	probe.Verbatim(raw)
	return probe.Finish().Truncated
}
