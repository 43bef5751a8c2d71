// Package html reads HTML and XHTML from a stream of tokens. The public package
// of the same name says what it gives.
package html

import (
	"bufio"
	"io"
	"sync"

	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/shared/charset"
	"github.com/docread/docread/text"
)

// Options say what is known of a page from outside it.
type Options struct {
	// Charset is the label that a header declares. Only a byte order mark
	// overrules it. If it is empty, a meta tag or detection decides.
	Charset string
	// XHTML makes CDATA sections count as text.
	XHTML bool
	// SkipTitle leaves out the title element, which a book or a mail does not show.
	SkipTitle bool
}

var buffers = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, 32<<10) }}

// Read writes the text of the page in src to out, and reads no further than
// out needs. No markup is an error; Read returns only the error of src or of the budget.
func Read(env *format.Env, src io.Reader, o Options) error {
	out := env.Out
	if out.Style() == text.StyleSource {
		return text.Read(out, src, "text/html;charset="+o.Charset)
	}
	buffered := buffers.Get().(*bufio.Reader)
	defer buffers.Put(buffered)
	defer buffered.Reset(nil)
	source := &watched{src: src, env: env}
	buffered.Reset(source)
	decoded := charset.NewReader(buffered, o.Charset, charset.InHTML)

	memory := env.Budget.Scope()
	defer memory.ReleaseAll()
	p := page{
		out: out, memory: memory, tokens: newTokens(memory, decoded, o.XHTML),
		skipTitle: o.SkipTitle, markdown: out.Style() == text.StyleMarkdown,
	}
	out.Paragraph()
	err := p.read()
	p.closeAll()
	if source.left {
		out.Done() // so that the Builder tells of the context's end
	}
	out.Note(decoded.Note())
	return err
}

// A watched source ends when the Builder is full or the context has ended, though
// not before its first read: what has already arrived is worth having.
type watched struct {
	src   io.Reader
	env   *format.Env
	begun bool
	left  bool // before its end
}

func (w *watched) Read(p []byte) (int, error) {
	// Overdue comes first because Done would make the Builder drop the text that has
	// arrived. Done then puts the budget's next look far enough off to write it after a stall.
	if w.begun && (w.env.Budget.Overdue() || w.env.Out.Done()) {
		w.left = true
		return 0, io.EOF
	}
	w.begun = true
	return w.src.Read(p)
}
