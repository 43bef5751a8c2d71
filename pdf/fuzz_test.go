package pdf_test

import (
	"bytes"
	"errors"
	"hash/crc32"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/docread/docread"
	"github.com/docread/docread/extracttest"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/pdf/precheck"
	"github.com/docread/docread/internal/testing/readtest"
	"github.com/docread/docread/pdf"
)

func smallLimits() docread.Limits {
	return docread.Limits{MaxUncompressedBytes: 4 << 20, MaxMemoryBytes: readtest.SmallMemory, Timeout: readtest.SmallTimeout()}
}

// checkFile reads body without any recover, under small limits and under one
// that stops it at a point which varies with the file.
func checkFile(t *testing.T, body []byte) {
	limits := smallLimits()
	readtest.Cheap(t, func() { checkPages(t, body, limits) })
	limits.MaxMemoryBytes = 1 + int64(crc32.ChecksumIEEE(body)%(64<<10))
	checkPages(t, body, limits)
}

func checkPages(t *testing.T, body []byte, limits docread.Limits) {
	const limit = 1 << 16
	var last docread.PDFPage
	e := pdf.New(nil)
	err := e.ExtractPages(t.Context(), body, docread.PDFRequest{Limit: limit, Limits: limits}, func(page docread.PDFPage) bool {
		control := strings.ContainsFunc(page.Text, func(r rune) bool { return r < ' ' && r != '\t' && r != '\n' })
		if page.Number != last.Number+1 || page.Number > page.Total || len(page.Text) > limit ||
			!utf8.ValidString(page.Text) || control || page.Text == "" && page.Code == "" {
			t.Errorf("after page %d: %+v", last.Number, page)
		}
		last = page
		return page.Number < 100
	})
	if _, ok := errors.AsType[docread.Code](err); err != nil && !ok {
		t.Errorf("error without a code: %v", err)
	}
	if err != nil || last.Number < 2 {
		return
	}
	req := docread.PDFRequest{First: last.Number, Last: last.Number, Limit: limit, Limits: limits}
	var alone docread.PDFPage
	err = e.ExtractPages(t.Context(), body, req, func(page docread.PDFPage) bool {
		alone = page
		return true
	})
	if alone.Text != last.Text && !errors.Is(err, docread.CodeTimeout) && !errors.Is(err, fault.ErrMemory) {
		t.Errorf("page %d is %q alone and %q after the others", last.Number, alone.Text, last.Text)
	}
}

func FuzzFile(f *testing.F) {
	for _, c := range structureCases(f) {
		f.Add(c.body)
	}
	for name, body := range extracttest.PDFsWithoutEnd() {
		if len(body) < 1<<14 && name != "form-fan-out" { // which would use the fuzzer's time up
			f.Add(body)
		}
	}
	f.Add(extracttest.PDFWithPassword("", "Alex"))
	f.Add(withFiles("", stream("", "for Sam")))
	f.Add(file("", objects{1: catalog("/Metadata 9 0 R"), 9: stream("", xmp)}))
	f.Fuzz(func(t *testing.T, body []byte) {
		checkFile(t, body)
		checkInPlace(t, body)
		readtest.Cheap(t, func() {
			got, _ := docread.New(pdf.New(nil)).WithLimits(smallLimits()).Extract(t.Context(), bytes.NewReader(body), docread.Request{Attachments: true})
			if strings.Contains(got.Note, fault.ErrPanic.Error()) {
				t.Error(got.Note)
			}
		})
		readtest.Cheap(t, func() { _ = precheck.Check(body, "", readtest.SmallBudget(t)) })
	})
}

// FuzzContent runs the interpreter and the layout, with a simple font, a composite one and a form.
func FuzzContent(f *testing.F) {
	for _, c := range slices.Concat(allPageCases(), tableCases, rowCases) {
		f.Add(c.content)
	}
	f.Fuzz(func(t *testing.T, content string) {
		checkFile(t, file(content, objects{6: unicodeFont[6], 7: form("", at(72, 700, "form")), 8: "<</ActualText(actual)>>"}))
	})
}

// FuzzObject changes one object, or the data of one stream, of a file that is otherwise valid.
func FuzzObject(f *testing.F) {
	cases := allPageCases()
	for i, c := range cases {
		for num, object := range c.changes {
			if _, data, isStream := strings.Cut(object, "stream\n"); isStream {
				object = strings.TrimSuffix(data, "\nendstream")
			}
			f.Add(uint8(i), uint8(num), object)
		}
	}
	f.Fuzz(func(t *testing.T, index, num uint8, object string) {
		c := cases[int(index)%len(cases)]
		all := onePage(c.content, c.changes)
		if keys, _, isStream := strings.Cut(all[int(num)], "/Length"); isStream {
			object = stream(strings.TrimPrefix(keys, "<<"), object)
		}
		all[max(int(num), 1)] = object
		checkFile(t, extracttest.PDFFromObjects(all))
	})
}
