package doctype_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/docread/docread/extracttest"
	"github.com/docread/docread/internal/container/doctype"
	"github.com/docread/docread/internal/testing/readtest"
	"github.com/docread/docread/xmlguard"
	"github.com/docread/docread/zipguard"
)

func TestScan(t *testing.T) {
	body := strings.Repeat("Alex ", 500)
	for _, tt := range []struct {
		name, prolog string
		err          error
	}{
		{"none", "", nil},
		{"a public identifier", "\ufeff<?xml version=\"1.0\"?>\n<!-- c -->\n<!DOCTYPE ncx PUBLIC \"-//NISO//DTD ncx//EN\"\n 'ncx.dtd'>\n", nil},
		{"an empty subset", "<!DOCTYPE ncx []>", nil},
		{"another root is refused", "<!DOCTYPE html>", xmlguard.ErrDoctype},
		{"an entity is refused", `<!DOCTYPE ncx [<!ENTITY e "x">]>`, xmlguard.ErrDoctype},
		{"a second declaration is refused", "<!DOCTYPE ncx><!DOCTYPE ncx>", xmlguard.ErrDoctype},
	} {
		t.Run(tt.name, func(t *testing.T) {
			file := extracttest.Zip(extracttest.Part{Name: "a", Body: tt.prolog + "<ncx>" + body + "</ncx>"})
			archive, err := zipguard.Open(t.Context(), bytes.NewReader(file), int64(len(file)), readtest.ZipLimits)
			if err != nil {
				t.Fatal(err)
			}
			var got []byte
			err = doctype.Scan(archive.Find("a"), "ncx", func(x *xmlguard.Scanner) {
				if x.NextChild(0) {
					got = x.AppendText(nil, len(body))
				}
			})
			if !errors.Is(err, tt.err) || err == nil && string(got) != body {
				t.Errorf("got %d bytes, %v; want %v", len(got), err, tt.err)
			}
		})
	}
}
