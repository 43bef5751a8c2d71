package opc

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/docread/docread/extracttest"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/xmlguard"
	"github.com/docread/docread/zipguard"
)

const memory = 1 << 20

func open(t *testing.T, rels string) *Package {
	t.Helper()
	return openWithin(t.Context(), t, rels)
}

func openWithin(ctx context.Context, t *testing.T, rels string) *Package {
	t.Helper()
	parts := []extracttest.Part{{Name: "a/_rels/main.xml.rels", Body: "<Relationships>" + rels + "</Relationships>"}}
	for _, name := range []string{"a/main.xml", "a/b/c.xml", "a/two words.xml", "a/caf%C3%A9.xml", "top.xml"} {
		parts = append(parts, extracttest.Part{Name: name})
	}
	file := extracttest.Zip(parts...)
	b := budget.New(ctx, budget.Limits{Memory: memory, Unpacked: budget.Unlimited, Entries: budget.Unlimited})
	archive, err := zipguard.Open(b.Context(), bytes.NewReader(file), int64(len(file)), zipguard.Limits{MaxEntries: 10, MaxUncompressedBytes: 64 << 20})
	if err != nil {
		t.Fatal(err)
	}
	return New(archive)
}

func nameOf(part *zipguard.File) string {
	if part == nil {
		return ""
	}
	return part.Name
}

func TestResolve(t *testing.T) {
	pkg := open(t, "")
	for _, c := range []struct{ name, target, want string }{
		{"relative", "./b/c.xml", "a/b/c.xml"},
		{"absolute, in another case", "/A/B/C.XML", "a/b/c.xml"},
		{"absolute without its slash", "a/b/c.xml", "a/b/c.xml"},
		{"with backslashes", `b\c.xml`, "a/b/c.xml"},
		{"climbing stops at the root", "../../../top.xml", "top.xml"},
		{"escaped in the target", "two%20words.xml", "a/two words.xml"},
		{"escaped in the archive", "café.xml", "a/caf%C3%A9.xml"},
		{"a bad escape", "%zz", ""},
		{"empty", "", ""},
	} {
		if got := nameOf(pkg.Resolve("a/main.xml", c.target)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestRelationships(t *testing.T) {
	const listed = `<R Id="s" Type="http://example.com/styles" Target="b/c.xml"/><R Id="s" Target="/top.xml"/>` +
		`<R Id="l" Type="link" Target="/top.xml" TargetMode="External"/>`
	for _, padding := range []int{0, indexFrom} {
		pkg := open(t, strings.Repeat(`<R Id="x" Target="x"/>`, padding)+listed)
		rels := pkg.Relationships(pkg.Find("a/main.xml"))
		got := fmt.Sprintf("%q", []string{
			nameOf(rels.Part([]byte("s"))), nameOf(rels.Part([]byte("l"))), nameOf(rels.Part([]byte("none"))),
			rels.URL([]byte("l")), rels.URL([]byte("s")), nameOf(rels.Find("styles", "main.xml")), nameOf(rels.Find("link", "main.xml")),
		})
		if want := `["a/b/c.xml" "" "" "/top.xml" "" "a/b/c.xml" "a/main.xml"]`; got != want || rels.Err() != nil {
			t.Errorf("got %s and %v, want %s", got, rels.Err(), want)
		}
	}
}

func TestRelationshipsBeforeTroubleAreKept(t *testing.T) {
	for want, trouble := range map[error]string{
		xmlguard.ErrInvalid: "<",
		fault.ErrMemory:     strings.Repeat(`<R Target="x"/>`, memory/32),
	} {
		pkg := open(t, `<R Id="s" Target="b/c.xml"/>`+trouble)
		rels := pkg.Relationships(pkg.Find("a/main.xml"))
		if all := rels.All(); len(all) == 0 || all[0].ID != "s" || !errors.Is(rels.Err(), want) {
			t.Errorf("got %v, want %v and the first relationship", rels.Err(), want)
		}
	}
}

func TestFreeGivesAllMemoryBack(t *testing.T) {
	pkg := open(t, strings.Repeat(`<R Id="s" Target="b/c.xml"/>`, indexFrom))
	b, id := budget.Of(pkg), []byte("s")
	before := b.Held()
	rels := pkg.Relationships(pkg.Find("a/main.xml"))
	if rels.Part(id) == nil || b.Held() == before {
		t.Error("nothing is held")
	}
	rels.Free()
	if rels.Part(id) != nil || rels.Find("styles", "main.xml") != nil || b.Held() != before {
		t.Errorf("%d bytes are still held", b.Held()-before)
	}
}

func TestResolvingLongNamesEndsWithTheContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	pkg := openWithin(ctx, t, "")
	cancel()
	if pkg.Resolve(strings.Repeat("a/", 30_000), "/top.xml") != nil || !errors.Is(budget.Of(pkg).Err(), context.Canceled) {
		t.Error("the work was not charged")
	}
}
