package docread_test

import (
	"strings"
	"testing"

	"github.com/docread/docread"
)

// The rate is of text given, since the files' own sizes depend on their compression.
func benchmark(b *testing.B, body []byte, req docread.Request) {
	b.SetBytes(int64(len(extract(reader, body, req).Text)))
	b.ReportAllocs()
	for b.Loop() {
		extract(reader, body, req)
	}
}

func BenchmarkSmall(b *testing.B) {
	for _, f := range formats {
		b.Run(f.name, func(b *testing.B) { benchmark(b, f.build(numbered("Robin", 20)...), docread.Request{}) })
	}
}

// BenchmarkLarge has each format's styles side by side, to show what Markdown costs over plain text.
func BenchmarkLarge(b *testing.B) {
	csv := format{name: "csv", build: grouped(func(rows ...[]string) (body []byte) {
		for _, row := range rows {
			body = append(body, strings.Join(row, ",")+"\n"...)
		}
		return body
	}, 5)}
	for _, f := range append([]format{csv}, formats...) {
		for i, name := range []string{"plain", "markdown", "source"} {
			b.Run(f.name+"/"+name, func(b *testing.B) {
				benchmark(b, f.build(numbered("Robin", 20_000)...), docread.Request{Name: "large." + f.name, Style: styles[i]})
			})
		}
	}
}

// BenchmarkShared shows with -cpu 1,2 how one Reader scales.
func BenchmarkShared(b *testing.B) {
	var bodies [][]byte
	for _, f := range formats {
		bodies = append(bodies, f.build(numbered("Robin", 500)...))
	}
	b.ReportAllocs()
	b.ResetTimer()
	b.RunParallel(func(pb *testing.PB) {
		for i := 0; pb.Next(); i++ {
			reader.Read(background, "", "", bodies[i%len(bodies)], 1<<20)
		}
	})
}
