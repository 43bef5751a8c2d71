package registry

import (
	"testing"

	"github.com/docread/docread/extracttest"
	"github.com/docread/docread/internal/container/opc"
	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/formats/docx"
	"github.com/docread/docread/internal/testing/opctest"
	"github.com/docread/docread/zipguard"
)

func chunk(target, content string) []byte {
	return extracttest.Word{
		Body:    `<w:p><w:r><w:t>before</w:t></w:r></w:p><w:altChunk r:id="c"/><w:p><w:r><w:t>after</w:t></w:r></w:p>`,
		Related: []extracttest.RelatedPart{{ID: "c", Kind: "aFChunk", Target: target, Body: content}},
	}.Zip()
}

func TestWordChunksGoThroughTheDispatcher(t *testing.T) {
	const unopened = "an embedded document not opened"
	opctest.Reader(func(env *format.Env, pkg *opc.Package, main *zipguard.File) error {
		return docx.Read(NewEnv(env.Out), pkg, main)
	}).Check(t, []opctest.Case{
		{Name: "a chunk of HTML is read in place", File: chunk("a.html", "<p>Sam <b>wrote</b></p>"), Plain: "before\nSam wrote\nafter"},
		{Name: "a chunk's title is not shown", File: chunk("a.htm", "<title>X</title>Sam"), Plain: "before\nSam\nafter"},
		{Name: "HTML is known by its bytes", File: chunk("afchunk.dat", "\ufeff<html><p>Sam</p>"), Plain: "before\nSam\nafter"},
		{Name: "RTF is known by its bytes", File: chunk("afchunk.dat", `{\rtf1 Sam}`), Plain: "before\nSam\nafter"},
		{Name: "text is known by its bytes", File: chunk("afchunk.dat", "Sam"), Plain: "before\nSam\nafter"},
		{Name: "a chunk of RTF is read in place", File: chunk("a.rtf", `{\rtf1 Sam}`), Plain: "before\nSam\nafter"},
		{Name: "a chunk of text is read in place", File: chunk("a.txt", "Sam"), Plain: "before\nSam\nafter"},
		{
			Name:  "a web archive is read in place",
			File:  chunk("a.mht", "MIME-Version: 1.0\nContent-Type: multipart/related; boundary=b\n\n--b\nContent-Type: text/html\n\n<p>Sam</p>\n--b--\n"),
			Plain: "before\nSam\nafter",
		},
		{Name: "a chunk in an archive is named in the note", File: chunk("a.docx", string(extracttest.DOCX("X"))), Plain: "before\nafter", Note: unopened},
		{Name: "a chunk of text keeps its tags", File: chunk("a.txt", "<html>Sam"), Plain: "before\n<html>Sam\nafter"},
		{Name: "a chunk of text is no table or code", File: chunk("afchunk.dat", `{"a": 1}`), Plain: "before\n{\"a\": 1}\nafter", Markdown: "before\n\n{\"a\": 1}\n\nafter"},
		{Name: "UTF-16 is known by its bytes", File: chunk("afchunk.dat", "\xff\xfe<\x00p\x00>\x00S\x00a\x00m\x00"), Plain: "before\nSam\nafter"},
		{Name: "a chunk of Word's XML is named in the note", File: chunk("a.xml", "<w:wordDocument/>"), Plain: "before\nafter", Note: unopened},
		{Name: "a PDF is named in the note", File: chunk("afchunk.dat", string(extracttest.PDF("X"))), Plain: "before\nafter", Note: unopened},
	})
}
