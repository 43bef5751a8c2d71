package mail

import (
	"bufio"
	"bytes"
	"errors"
	"io"
)

// unflowed joins the lines that format=flowed has wrapped (RFC 3676). With
// deleteSpace, the space that marks such a line is not part of the text.
func unflowed(src io.Reader, deleteSpace bool) io.Reader {
	f := &flow{lines: bufio.NewReaderSize(src, maxLine), deleteSpace: deleteSpace}
	return &pull{next: f.next}
}

type flow struct {
	lines       *bufio.Reader
	deleteSpace bool
	flowing     bool // the last line goes on in the next
	midLine     bool // the last line was too long to read at once
	depth       int  // of quotation
}

func (f *flow) next(dst []byte) ([]byte, error) {
	line, err := f.lines.ReadSlice('\n')
	if len(line) == 0 {
		return dst, err
	}
	ended := line[len(line)-1] == '\n'
	if !f.midLine {
		dst, line = f.startLine(dst, line)
	}
	f.midLine = errors.Is(err, bufio.ErrBufferFull)
	if f.midLine {
		return append(dst, line...), nil
	}
	line = withoutEnd(line)
	f.flowing = bytes.HasSuffix(line, []byte(" ")) && !isSignatureMark(line)
	switch {
	case f.flowing && f.deleteSpace:
		dst = append(dst, line[:len(line)-1]...)
	case f.flowing || !ended:
		dst = append(dst, line...)
	default:
		dst = append(append(dst, line...), '\n')
	}
	return dst, err
}

// startLine takes the quotation marks and stuffing off a line, and writes the
// marks unless the line continues the last.
func (f *flow) startLine(dst, line []byte) (written, rest []byte) {
	rest = bytes.TrimLeft(line, ">")
	marks := line[:len(line)-len(rest)]
	rest = bytes.TrimPrefix(rest, []byte(" "))
	content := withoutEnd(rest)
	if f.flowing && (len(marks) != f.depth || len(content) == 0 || isSignatureMark(content)) {
		dst, f.flowing = append(dst, '\n'), false
	}
	f.depth = len(marks)
	if !f.flowing && f.depth > 0 {
		dst = append(dst, marks...)
		if len(content) > 0 {
			dst = append(dst, ' ')
		}
	}
	return dst, rest
}

func isSignatureMark(line []byte) bool { return string(line) == "-- " }
