package opctest

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/docread/docread/extracttest"
	"github.com/docread/docread/internal/testing/readtest"
)

// Fuzz is a fuzz target whose bytes take the place of one part of file.
func (read Reader) Fuzz(f *testing.F, file []byte) {
	parts := extracttest.Unzip(file)
	for i, part := range parts {
		f.Add(uint8(i), part.Body)
	}
	f.Fuzz(func(t *testing.T, which uint8, body string) {
		part := extracttest.Part{Name: parts[int(which)%len(parts)].Name, Body: body}
		readtest.Invariants(t, read.Of(extracttest.WithParts(file, part)))
	})
}

var tags = regexp.MustCompile(`<[^?][^>]*>`)

// CheckRearranged reads variants of file in which elements of the named part are
// copied to random places. Unlike most of a fuzzer's inputs they are well-formed.
func (read Reader) CheckRearranged(t *testing.T, file []byte, name string, variants int) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	for _, part := range extracttest.Unzip(file) {
		for i := 0; part.Name == name && i < variants; i++ {
			body := part.Body
			for range 8 {
				body = copyElement(random, body)
			}
			readtest.Invariants(t, read.Of(extracttest.WithParts(file, extracttest.Part{Name: name, Body: body})))
		}
	}
}

func copyElement(random *rand.Rand, markup string) string {
	var elements []string
	var open, places []int
	for _, at := range tags.FindAllStringIndex(markup, -1) {
		switch tag := markup[at[0]:at[1]]; {
		case strings.HasPrefix(tag, "</"):
			elements = append(elements, markup[open[len(open)-1]:at[1]])
			open = open[:len(open)-1]
		case strings.HasSuffix(tag, "/>"):
			elements = append(elements, tag)
		default:
			open = append(open, at[0])
		}
		if len(open) > 0 {
			places = append(places, at[1])
		}
	}
	place := places[random.IntN(len(places))]
	return markup[:place] + elements[random.IntN(len(elements))] + markup[place:]
}
