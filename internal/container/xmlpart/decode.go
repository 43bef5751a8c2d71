package xmlpart

import (
	"bufio"
	"bytes"
	"io"

	"github.com/docread/docread/internal/shared/charset"
)

// AfterDeclaration is for XML that has been decoded to UTF-8. It drops the declaration,
// which may name the charset that src had, and the blank lines that scripts print before it.
func AfterDeclaration(src io.Reader) io.Reader {
	const longest = 256
	buffered := bufio.NewReaderSize(src, longest)
	head, err := buffered.Peek(longest)
	rest := bytes.TrimLeft(head, "\ufeff \t\r\n")
	if bytes.HasPrefix(rest, []byte("<?xml ")) {
		_, rest, _ = bytes.Cut(rest, []byte("?>"))
	}
	if err != nil {
		src = charset.Failing(err)
	}
	return io.MultiReader(bytes.NewReader(rest), src)
}
