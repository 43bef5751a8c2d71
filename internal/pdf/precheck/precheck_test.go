package precheck

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"strings"
	"testing"

	"github.com/docread/docread/extracttest"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
)

func changed(changes map[int]string) []byte {
	objects := map[int]string{
		1: "<</Type/Catalog/Pages 2 0 R>>",
		2: "<</Type/Pages/Kids[3 0 R]/Count 1>>",
		3: "<</Type/Page/Parent 2 0 R/Contents 4 0 R>>",
		4: extracttest.PDFStream("", "BT(Alex)Tj ET"),
	}
	maps.Copy(objects, changes)
	return extracttest.PDFFromObjects(objects)
}

func newBudget(ctx context.Context, unpacked int64) *budget.Budget {
	return budget.New(ctx, budget.Limits{Memory: budget.DefaultMemory, Unpacked: unpacked})
}

func TestCheck(t *testing.T) {
	content := func(data string) []byte { return changed(map[int]string{4: extracttest.PDFStream("", data)}) }
	tests := []struct {
		name string
		body []byte
		want error
	}{
		{"an ordinary file passes", extracttest.PDF("Alex", "", "Ζωή"), nil},
		{"so does one without a user password", extracttest.PDFWithPassword("", "Alex"), nil},
		{"so does a reference to nothing", changed(map[int]string{3: "<</Type/Page/Parent 2 0 R/Annots[9 0 R]>>"}), nil},
		{"a password", extracttest.PDFWithPassword("x", "Alex"), fault.ErrEncrypted},
		{"a file that needs repair", bytes.ReplaceAll(changed(nil), []byte("startxref"), nil), fault.ErrMalformed},
		{"a wrong length", changed(map[int]string{4: "<</Length 1>>stream\nBT ET\nendstream"}), fault.ErrMalformed},
		{"an open hexadecimal string", content("<41"), fault.ErrMalformed},
		{"an object stream that extends itself", changed(map[int]string{5: extracttest.PDFStream("/Type/ObjStm/Extends 5 0 R", "")}), fault.ErrMalformed},
		{"huge predictor rows", changed(map[int]string{5: extracttest.PDFStream("/DecodeParms<</Columns 2000000000>>", "")}), fault.ErrMalformed},
		{"a long string", content("(" + strings.Repeat("a", maxStringBytes+1) + ")Tj"), fault.ErrResource},
		{"deep content", content(strings.Repeat("[", maxNesting+1)), fault.ErrResource},
		{"operands without end", content(strings.Repeat("1 ", maxOperands+1)), fault.ErrResource},
		{"an inflating stream", extracttest.PDFInflating(2 << 20), fault.ErrResource},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if err := Check(test.body, "", newBudget(t.Context(), 1<<20)); !errors.Is(err, test.want) {
				t.Errorf("got %v, want %v", err, test.want)
			}
		})
	}
}

func TestCheckRefusesFilesWithoutEnd(t *testing.T) {
	for name, body := range extracttest.PDFsWithoutEnd() {
		t.Run(name, func(t *testing.T) {
			if Check(body, "", newBudget(t.Context(), 512<<20)) == nil {
				t.Error("not refused")
			}
		})
	}
}

func TestCheckWatchesTheContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Check(changed(nil), "", newBudget(ctx, 1<<20)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
