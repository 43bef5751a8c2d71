package docx

import (
	"bytes"
	"path"
	"strings"

	"github.com/docread/docread/internal/detect"
	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/shared/charset"
	"github.com/docread/docread/text"
	"github.com/docread/docread/xmlguard"
	"github.com/docread/docread/zipguard"
)

// chunk reads a w:altChunk, a file that Word shows as if it were part of the
// text. Converters from HTML put the whole document in one.
func (s *story) chunk(x *xmlguard.Scanner) {
	out, direct := s.sink.(*text.Builder)
	if !direct || s.pkg == nil {
		s.out.Note(chunkNotOpened)
		return
	}
	if err := s.pkg.Follow(); err != nil {
		out.Lost(aChunk, err)
		return
	}
	part := s.links.Part(x.Attr("id"))
	if part == nil {
		out.Note(chunkNotOpened)
		return
	}
	s.interrupt()
	out.Paragraph()
	out.Lost(aChunk, readChunk(s.env, part))
	out.SetEmphasis(0)
	out.Paragraph()
}

const (
	aChunk         = "an embedded document"
	chunkNotOpened = aChunk + " not opened"
)

// readChunk leaves unopened a document in an archive of its own, and one in
// Word's XML, whose tags would pass for text.
func readChunk(env *format.Env, part *zipguard.File) error {
	content, err := part.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	in := format.FromPart(env.Budget, content, "")
	in.Inline = true
	head, _ := in.Head(detect.HeadSize) // an entry repeats its error
	extension := strings.ToLower(path.Ext(part.Name))
	in.MediaType = chunkType(extension, head)
	in.Certain = extension == ".txt"
	chunk := env.Open(env, in)
	if chunk.Read == nil || extension == ".xml" && opensWithTag(head) {
		env.Out.Note(chunkNotOpened)
		return nil
	}
	return chunk.Read(env)
}

// chunkType gives the hint for a chunk. It goes by the bytes too, because the
// Open XML SDK names every chunk afchunk.dat.
func chunkType(extension string, head []byte) string {
	switch {
	case extension == ".txt":
		return detect.Plain
	case strings.HasPrefix(extension, ".mht"):
		return detect.MHTML
	case extension == ".xhtml":
		return detect.XHTML
	case strings.HasPrefix(extension, ".htm"), opensWithTag(head):
		return detect.HTML
	}
	return detect.Plain
}

func opensWithTag(head []byte) bool {
	return bytes.HasPrefix(bytes.TrimLeft(charset.Narrow(head, ""), " \t\r\n"), []byte("<"))
}
