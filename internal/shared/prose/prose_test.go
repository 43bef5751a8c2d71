package prose_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/docread/docread"
	"github.com/docread/docread/extracttest"
	"github.com/docread/docread/internal/shared/prose"
)

func TestRoleOf(t *testing.T) {
	for _, c := range []struct {
		name, style string
		want        prose.Role
	}{
		{"a heading as Word names it", "heading 2", prose.Role{Level: 2}},
		{"as an identifier", "Heading9", prose.Role{Level: 9}},
		{"as OpenDocument escapes it", "Heading_20_3", prose.Role{Level: 3}},
		{"with aliases", "Heading 1,H1", prose.Role{Level: 1}},
		{"a title is a heading", "Title", prose.Role{Level: 1}},
		{"a subtitle is none", "Subtitle", prose.Role{Level: prose.BodyLevel}},
		{"code", "Preformatted_20_Text", prose.Role{Code: true}},
		{"a heading's character style means nothing", "Heading 1 Char", prose.Role{}},
		{"nor does a long name", strings.Repeat("Title", 20), prose.Role{}},
	} {
		if got := prose.RoleOf([]byte(c.style)); got != c.want {
			t.Errorf("%s: got %+v, want %+v", c.name, got, c.want)
		}
	}
}

func asDOCX() []byte {
	run := func(s string) string { return `<w:r><w:t xml:space="preserve">` + s + `</w:t></w:r>` }
	styled := func(style, content string) string {
		return `<w:p><w:pPr><w:pStyle w:val="` + style + `"/></w:pPr>` + content + `</w:p>`
	}
	note := func(kind, s string) string {
		return `<w:` + kind + ` w:id="2"><w:p><w:r><w:` + kind + `Ref/></w:r>` + run(" "+s) + `</w:p></w:` + kind + `>`
	}
	return extracttest.Word{
		Body: styled("Title", run("Plan")) +
			`<w:p>` + run("Run ") + `<w:r><w:rPr><w:rStyle w:val="SourceText"/></w:rPr><w:t>make</w:t></w:r>` +
			`<w:r><w:endnoteReference w:id="2"/></w:r>` + run(" now") + `<w:r><w:footnoteReference w:id="2"/></w:r></w:p>` +
			styled("SourceCode", run("a")) + styled("SourceCode", "") + styled("SourceCode", run("b")) + `<w:p/>` + styled("SourceCode", run("c")),
		Footnotes: note("footnote", "Alex"),
		Endnotes:  note("endnote", "Sam"),
		Headers:   []string{`<w:p>` + run("Top") + `</w:p>`, `<w:p>` + run("Top ") + `</w:p>`},
		Footers:   []string{`<w:p>` + run("Foot") + `</w:p>`},
	}.Zip()
}

func asRTF() []byte {
	return []byte(`{\rtf1{\stylesheet{\s1 Title;}{\s2 Source Code;}{\*\cs3 Source Text;}}` +
		`{\footer Foot\par}{\header Top\par}{\headerf Top \par}\s1 Plan\par` +
		`\pard Run {\cs3 make}\chftn{\footnote\ftnalt\chftn\~ Sam} now\chftn{\footnote\chftn\tab Alex}\par` +
		`\s2 a\par\par b\par\pard\par\s2 c\par}`)
}

func asODT() []byte {
	style := func(family, name string) string {
		return `<style:style style:family="` + family + `" style:name="` + name + `"/>`
	}
	styled := func(style, s string) string { return `<text:p text:style-name="` + style + `">` + s + `</text:p>` }
	note := func(class, s string) string {
		return `<text:note text:note-class="` + class + `"><text:note-citation>1</text:note-citation>` +
			`<text:note-body><text:p>` + s + `</text:p></text:note-body></text:note>`
	}
	const code = "Source_20_Code"
	return extracttest.ODF{
		Type:   "text",
		Styles: style("paragraph", "Title") + style("paragraph", code) + style("text", "Source_20_Text"),
		MasterPages: `<style:master-page><style:footer><text:p>Foot</text:p></style:footer></style:master-page>` +
			`<style:master-page><style:header><text:p>Top</text:p></style:header><style:header-first><text:p>Top </text:p></style:header-first></style:master-page>`,
		Body: styled("Title", "Plan") +
			`<text:p>Run <text:span text:style-name="Source_20_Text">make</text:span>` + note("endnote", "Sam") + " now" + note("footnote", "Alex") + `</text:p>` +
			styled(code, "a") + styled(code, "") + styled(code, "b") + `<text:p/>` + styled(code, "c"),
	}.Zip()
}

func TestOneDocumentReadsAlike(t *testing.T) {
	wants := map[docread.Style]string{
		docread.StylePlain: "Plan\nRun make now\na\nb\nc\nAlex\nSam\nTop\nFoot",
		docread.StyleMarkdown: "# Plan\n\nRun `make`\\[i\\] now\\[1\\]\n\n```\na\nb\n```\n\n```\nc\n```\n\n" +
			"\\[1\\] Alex\n\n\\[i\\] Sam\n\nTop\n\nFoot",
	}
	for format, file := range map[string][]byte{"DOCX": asDOCX(), "RTF": asRTF(), "ODT": asODT()} {
		for style, want := range wants {
			got, err := docread.New(nil).Extract(t.Context(), bytes.NewReader(file), docread.Request{Style: style})
			if got.Text != want || err != nil {
				t.Errorf("%s: got %q, %v\nwant %q", format, got.Text, err, want)
			}
		}
	}
}
