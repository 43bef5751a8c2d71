package pages

import (
	"bytes"
	"regexp"
	"sync"

	"github.com/docread/docread/internal/detect"
)

// Signature tells a PDF by its first bytes.
func Signature(head []byte, hint string) string {
	if isPDF(head, hint == detect.PDF) {
		return detect.PDF
	}
	return ""
}

var pdfStart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^%PDF-\d\.\d[^\r\n]{0,16}\s+(%[^\r\n]*\s+)*\d+\s+\d+\s+obj`)
})

// isPDF reports whether head is a PDF, perhaps with a few bytes before its
// header, and not a text that speaks of one.
func isPDF(head []byte, hinted bool) bool {
	const signature = "%PDF-"
	at := bytes.Index(head[:min(len(head), detect.HeadSize)], []byte(signature))
	switch {
	case at < 0:
		return false
	case len(bytes.TrimLeft(head[:at], "\ufeff \t\r\n\x00")) == 0:
		line, _, _ := bytes.Cut(head[at:], []byte("\n"))
		isProse := bytes.Count(line, []byte(" ")) > 3 && !bytes.Contains(head, []byte(" obj")) && detect.CountControls(head) == 0
		return hinted || !isProse
	case !pdfStart().Match(head[at:]):
		return false
	case hinted:
		return true
	case len(head) < detect.HeadSize:
		return bytes.HasSuffix(bytes.TrimRight(head, " \t\r\n\x00"), []byte("%%EOF")) || detect.CountControls(head[at:]) > 0
	}
	const maxLead = 1024 // as viewers allow
	return at <= maxLead && !bytes.Contains(head[:at], []byte("```")) && !bytes.Contains(head[:at], []byte("ustar"))
}
