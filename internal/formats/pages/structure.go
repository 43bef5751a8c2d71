package pages

import (
	"strings"

	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/text"
)

// write gives the text of a page to out.
func write(out *text.Builder, page format.Page) {
	out.Verbatim([]byte(strings.TrimSpace(page.Text[:min(len(page.Text), maxPageText)])))
}
