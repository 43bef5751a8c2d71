package html_test

import (
	"context"
	"fmt"
	"strings"

	"github.com/docread/docread/html"
	"github.com/docread/docread/text"
)

func ExampleRead() {
	out := text.NewBuilder(context.Background(), text.Options{Style: text.StyleMarkdown})
	page := `<h1>Ferries</h1><p>See the <a href="/times">timetable</a>.<script>track()</script>`
	if err := html.Read(out, strings.NewReader(page), html.Options{}); err != nil {
		fmt.Println(err)
	}
	fmt.Println(out.Finish().Text)
	// Output:
	// # Ferries
	//
	// See the [timetable](/times).
}
