package text

import (
	"bytes"
	"io"
)

// readMarkdown writes a Markdown file as it is, and lists its headings.
func (b *Builder) readMarkdown(src io.Reader) error {
	if m := b.markdown; m != nil {
		m.raw = true
		defer func() { m.raw = false }()
	}
	f := markdownFile{out: b}
	defer f.judgeLine()
	return b.readBlocks(src, f.add)
}

// A markdownFile finds the headings that open with number signs (CommonMark 4.2),
// outside fenced code. A parser would need the whole file in memory.
type markdownFile struct {
	out     *Builder
	begun   bool
	midLine bool
	line    []byte // the start of a line that may be a heading or a fence, until it is judged
	start   int64  // of that line in the text
	fence   []byte // that opened the code at hand, or nothing
}

var opensHeadingOrFence = byteSet("#`~")

func (f *markdownFile) add(p []byte) {
	if !f.begun {
		f.begun, p = true, bytes.TrimPrefix(p, []byte(string(byteOrderMark)))
	}
	written, at := 0, 0
	for line := range bytes.Lines(p) {
		opens := !f.midLine && opensHeadingOrFence[line[0]]
		if opens {
			f.out.Verbatim(p[written : at+1]) // after any separator that is pending
			written, f.start = at+1, f.out.out.position()-1
			if f.out.Full() {
				return
			}
		}
		if opens || len(f.line) > 0 {
			f.line = append(f.line, line[:min(len(line), maxName-len(f.line))]...)
		}
		at += len(line)
		f.midLine = line[len(line)-1] != '\n'
		if !f.midLine || len(f.line) == maxName {
			f.judgeLine()
		}
	}
	f.out.Verbatim(p[written:])
}

func (f *markdownFile) judgeLine() {
	if len(f.line) == 0 {
		return
	}
	line := withoutPartialRune(f.line)
	rest := bytes.TrimLeft(line, string(line[:1]))
	marks := line[:len(line)-len(rest)]
	switch {
	case len(f.fence) > 0:
		if bytes.HasPrefix(marks, f.fence) && len(bytes.TrimSpace(rest)) == 0 {
			f.fence = f.fence[:0]
		}
	case marks[0] == '#':
		f.listHeading(len(marks), rest)
	case len(marks) >= minFence && (marks[0] == '~' || bytes.IndexByte(rest, '`') < 0):
		f.fence = append(f.fence, marks...)
	}
	f.line = f.line[:0]
}

func (f *markdownFile) listHeading(level int, rest []byte) {
	const deepest = 6
	b := f.out
	if level > deepest || !bytes.HasPrefix(rest, space) || b.outline.unwanted || b.sections.muted {
		return
	}
	rest = bytes.TrimRight(rest, " \t\r\n")
	if open := bytes.TrimRight(rest, "#"); bytes.HasSuffix(open, space) {
		rest = open
	}
	if words := b.oneLine(string(rest), maxName); words != "" {
		b.listHeading(&Heading{Level: level, Text: words}, f.start)
	}
}
