package ppt_test

import (
	"testing"

	"github.com/docread/docread/extracttest"
	"github.com/docread/docread/internal/container/officecrypt"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/text"
)

const password = "Zoë"

func TestEveryExampleReadsAlikeWithAPassword(t *testing.T) {
	for _, e := range examples {
		want := render(e.file.Bytes(), text.StyleMarkdown).Text
		got := format.WithPassword(password).Render(extracttest.OLEWithPassword(e.file.Streams(), password), text.Options{Style: text.StyleMarkdown})
		if got.Text != want || got.Err != nil {
			t.Errorf("%s: got %q, %v\nwant %q", e.name, got.Text, got.Err, want)
		}
	}
}

func TestPasswords(t *testing.T) {
	streams := deck{Slides: []slide{{Title: "Plan"}}}.Streams()
	tests := []struct {
		name, given, text string
		file              []byte
		err               error
	}{
		{"the default opens unasked", "", "Plan", extracttest.OLEWithPassword(streams, officecrypt.PowerPointDefault), nil},
		{"none leaves it closed", "", "", extracttest.OLEWithPassword(streams, password), fault.ErrEncrypted},
		{"a wrong one leaves it closed", "Zoe", "", extracttest.OLEWithPassword(streams, password), fault.ErrWrongPassword},
		{"a file without its header stays closed", password, "", deck{Encrypted: true}.Bytes(), fault.ErrEncrypted},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) { format.WithPassword(test.given).CheckOutcome(t, test.file, test.text, test.err) })
	}
}
