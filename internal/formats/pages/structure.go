package pages

import (
	"strings"

	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/layout/flow"
	"github.com/docread/docread/internal/shared/tape"
	"github.com/docread/docread/text"
)

// write gives the text of a page to out. A wrapper around the engine may have changed it, and then its structure is void.
func write(out *text.Builder, page format.Page) {
	if tape.Describes(page.Structure, page.Text) && len(page.Text) <= maxPageText {
		flow.Play(page.Structure, out)
		return
	}
	out.Verbatim([]byte(strings.TrimSpace(page.Text[:min(len(page.Text), maxPageText)])))
}
