package msg

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/docread/docread/extracttest"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/testing/oletest"
	"github.com/docread/docread/internal/testing/readtest"
	"github.com/docread/docread/text"
)

// inEach returns the same stream in each of many recipients or attachments.
func inEach(prefix string, count int, stream part) []part {
	parts := make([]part, count)
	for i := range parts {
		parts[i] = part{Name: fmt.Sprintf("%s#%08X/%s", prefix, i, stream.Name), Body: stream.Body}
	}
	return parts
}

func TestMemory(t *testing.T) {
	name := strings.Repeat("Robin", 2000)
	message := func(more ...part) []byte { return extracttest.MSG(draft{Subject: "a", Text: "b"}, more...) }
	for _, c := range []struct {
		name, want string
		file       []byte
		err        error
	}{
		{"a long list of recipients is held", "", extracttest.MSG(draft{To: slices.Repeat([]string{name}, 100)}), fault.ErrMemory},
		{"a long table is held", "Subject: a\nb", message(inEach(attachmentPrefix, 1, part{Name: tableName, Body: strings.Repeat(name, 100)})...), fault.ErrMemory},
		{"decoding is held", "Subject: a\nb", message(inEach(attachmentPrefix, 1, property("3001001E", strings.Repeat(name, 20)))...), fault.ErrMemory},
		{"names are given back", "Subject: a\nb", message(inEach(attachmentPrefix, 100, property("3001001E", name))...), nil},
		{"tables are given back", "Subject: a\nb", message(inEach(recipientPrefix, 100, part{Name: tableName, Body: name})...), nil},
	} {
		got := readtest.RenderWithin(768<<10, text.Options{}, readerWithin(readtest.ZipLimits, c.file))
		if got.Text != c.want || !errors.Is(got.Err, c.err) {
			t.Errorf("%s: got %.40q, %v", c.name, got.Text, got.Err)
		}
	}
}

func TestAStoppedBudgetOpensNoMoreObjects(t *testing.T) {
	file := extracttest.OLE(inEach(attachmentPrefix, 10, property("3001001E", "a"))...)
	readtest.Render(text.Options{}, func(_ context.Context, out *text.Builder) error {
		f, err := oletest.Open(out, file, readtest.ZipLimits)
		if err != nil {
			t.Fatal(err)
		}
		m, opened := message{env: readtest.Env(out), file: f}, 0
		m.root.storage = f.Root()
		for range m.objects(m.storages(attachmentPrefix)) {
			opened++
			m.env.Budget.Stop(context.Canceled)
		}
		if opened != 1 {
			t.Errorf("opened %d", opened)
		}
		return nil
	})
}

func TestUTF16Strings(t *testing.T) {
	for written, want := range map[string]string{"a\x00\x00\x00b": "a", "a\x00b": "a\ufffd", "\x3d\xd8\x0a\xde": "😊", "\x3d\xd8a\x00": "\ufffda"} {
		if got := decode([]byte(written), utf16Label); got != want {
			t.Errorf("%q: got %q, want %q", written, got, want)
		}
	}
}
