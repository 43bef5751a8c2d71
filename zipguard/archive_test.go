package zipguard_test

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/docread/docread/extracttest"
	"github.com/docread/docread/internal/testing/readtest"
	"github.com/docread/docread/zipguard"
)

var limits = zipguard.Limits{MaxEntries: 10, MaxUncompressedBytes: 1000}

func open(body []byte, limits zipguard.Limits) (*zipguard.Archive, error) {
	return zipguard.Open(context.Background(), bytes.NewReader(body), int64(len(body)), limits)
}

func content(f *zipguard.File) (string, error) {
	r, err := f.Open()
	if err != nil {
		return "", err
	}
	defer r.Close()
	all, err := io.ReadAll(r)
	return string(all), err
}

func named(names ...string) []byte {
	var parts []extracttest.Part
	for _, name := range names {
		parts = append(parts, extracttest.Part{Name: name, Body: "content"})
	}
	return extracttest.Zip(parts...)
}

var archives = []struct {
	name     string
	body     []byte
	want     string // of a/b.xml
	err      error
	inflated int64
}{
	{"a plain entry", named("a/b.xml"), "content", nil, 7},
	{"case and backslashes do not matter", named(`\A\B.xml`), "content", nil, 7},
	{"bytes before the archive", append([]byte("#!stub\n"), named("a/b.xml")...), "content", nil, 7},
	{"bytes after the archive", append(named("a/b.xml"), "\r\n"...), "content", nil, 7},
	{"other names may differ in case alone", named("a/b.xml", "README", "readme"), "content", nil, 7},
	{"a name that two entries match", named("a/b.xml", "a/B.xml"), "", zipguard.ErrInvalid, 0},
	{"a name twice", named("a/b.xml", "c", "C", "c"), "", zipguard.ErrInvalid, 0},
	{"a missing entry", named("c"), "", zipguard.ErrInvalid, 0},
	{"cut short", named("a/b.xml")[:90], "", zipguard.ErrInvalid, 0},
	{"too many entries", extracttest.WithEmptyParts(named("a/b.xml"), 10), "", zipguard.ErrEntries, 0},
	{"a bomb inflates no byte", extracttest.Zip(extracttest.Part{Name: "a/b.xml", Body: strings.Repeat("x", 1001)}), "", zipguard.ErrSize, 0},
	{"longer than it declares", extracttest.WithDeclaredSize(named("a/b.xml"), "a/b.xml", 3), "con", zipguard.ErrInvalid, 3},
	{"encrypted", extracttest.WithEncryptionFlag(named("a/b.xml"), "a/b.xml"), "", zipguard.ErrInvalid, 0},
	{"an unknown method", extracttest.WithMethod(named("a/b.xml"), "a/b.xml", 77), "", zipguard.ErrInvalid, 0},
	{"a wrong checksum", bytes.Replace(bytes.ReplaceAll(named("mimetype"), []byte("mimetype"), []byte("/a/b.xml")), []byte("con"), []byte("pa-"), 1), "pa-tent", zipguard.ErrInvalid, 7},
}

func TestArchives(t *testing.T) {
	for _, c := range archives {
		got, inflated := "", int64(0)
		a, err := open(c.body, limits)
		if err == nil {
			got, err = content(a.Find("a/b.xml"))
			inflated = a.Inflated()
		}
		if got != c.want || !errors.Is(err, c.err) || inflated != c.inflated {
			t.Errorf("%s: got %q, %v, %d bytes inflated", c.name, got, err, inflated)
		}
	}
}

func TestEveryReadIsCharged(t *testing.T) {
	a, err := open(named("a"), zipguard.Limits{MaxEntries: 1, MaxUncompressedBytes: 17})
	if err != nil {
		t.Fatal(err)
	}
	f := a.Files()[0]
	if err := a.Afford(f, nil, f, f); !errors.Is(err, zipguard.ErrSize) {
		t.Errorf("three times its size is afforded: %v", err)
	}
	early, _ := f.Open()
	for i, want := range []error{nil, nil, zipguard.ErrSize} {
		if _, err := content(f); !errors.Is(err, want) {
			t.Errorf("read %d: %v", i+1, err)
		}
	}
	if got, err := io.ReadAll(early); string(got) != "con" || !errors.Is(err, zipguard.ErrSize) {
		t.Errorf("an entry opened earlier gives %q, %v", got, err)
	}
}

func TestEntriesWithOneChecksumAreEachReadAsStored(t *testing.T) {
	cases := []struct {
		name, stored string
		size         uint64
		want         string
		err          error
	}{
		{"the first", "Alex", 4, "Alex", nil},
		{"the second", "Alex", 4, "Alex", nil},
		{"the third", "Alex", 4, "Alex", nil},
		{"one that declares less", "Alex", 3, "Ale", zipguard.ErrInvalid},
		{"one with other bytes", "Robi", 4, "Robi", zipguard.ErrInvalid},
		{"one after that", "Alex", 4, "Alex", nil},
	}
	var body bytes.Buffer
	w := zip.NewWriter(&body)
	for _, c := range cases {
		block := "\x01\x04\x00\xfb\xff" + c.stored // the last, of four bytes as they are
		raw, _ := w.CreateRaw(&zip.FileHeader{
			Name: c.name, Method: zip.Deflate, CRC32: crc32.ChecksumIEEE([]byte("Alex")), CompressedSize64: uint64(len(block)), UncompressedSize64: c.size,
		})
		_, _ = io.WriteString(raw, block)
	}
	w.Close()
	a, err := open(body.Bytes(), limits)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		before := a.Inflated()
		got, err := content(a.Find(c.name))
		if charged := a.Inflated() - before; got != c.want || !errors.Is(err, c.err) || charged != int64(len(c.want)) {
			t.Errorf("%s: got %q, %v, for %d bytes", c.name, got, err, charged)
		}
	}
}

func TestBlocksThatGiveNothingAreCharged(t *testing.T) {
	var body bytes.Buffer
	w := zip.NewWriter(&body)
	blocks := strings.Repeat("\x00\x00\x00\xff\xff", 40_000) + "\x03\x00"
	raw, _ := w.CreateRaw(&zip.FileHeader{Name: "a", Method: zip.Deflate, CompressedSize64: uint64(len(blocks))})
	_, _ = io.WriteString(raw, blocks)
	w.Close()
	a, err := open(body.Bytes(), limits)
	reads := 0
	for ; err == nil && reads < 100; reads++ {
		_, err = content(a.Find("a"))
	}
	if !errors.Is(err, zipguard.ErrSize) || reads < 3 {
		t.Errorf("got %v after %d reads", err, reads)
	}
}

func TestZip64AndAWrappedCount(t *testing.T) {
	const entries = 1<<16 + 2
	body := extracttest.WithEmptyParts(named("a"), entries-1)
	if a, err := open(body, zipguard.Limits{MaxEntries: entries}); err != nil || len(a.Files()) != entries {
		t.Fatal(err)
	}
	end64 := body[bytes.LastIndex(body, []byte("PK\x06\x06")):]
	wrapped := fmt.Sprintf("%sPK\x05\x06\x00\x00\x00\x00\x02\x00\x02\x00%s%s\x00\x00", body[:len(body)-len(end64)], end64[40:44], end64[48:52])
	if _, err := open([]byte(wrapped), zipguard.Limits{MaxEntries: 50_000}); !errors.Is(err, zipguard.ErrEntries) {
		t.Errorf("a count of 2 hides the entries: %v", err)
	}
}

func TestReadingStopsWithTheContext(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	body := named("a")
	a, err := zipguard.Open(ctx, bytes.NewReader(body), int64(len(body)), limits)
	if cancel(); err == nil {
		_, err = content(a.Find("a"))
	}
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func FuzzArchive(f *testing.F) {
	for _, c := range archives {
		f.Add(c.body)
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		readtest.Cheap(t, func() {
			a, err := open(body, limits)
			if err != nil {
				return
			}
			total := 0
			for _, file := range a.Files() {
				got, err := content(file)
				if total += len(got); int64(len(got)) > file.Size || err != nil && !errors.Is(err, zipguard.ErrInvalid) && !errors.Is(err, zipguard.ErrSize) {
					t.Fatalf("%d bytes of %d, %v", len(got), file.Size, err)
				}
			}
			if len(a.Files()) > limits.MaxEntries || int64(total) != a.Inflated() || a.Inflated() > limits.MaxUncompressedBytes {
				t.Fatalf("%d entries gave %d bytes, and %d were charged", len(a.Files()), total, a.Inflated())
			}
		})
	})
}

func BenchmarkInflate(b *testing.B) {
	var part strings.Builder
	for i := range 100_000 {
		fmt.Fprintf(&part, `<c r="A%d" t="s"><v>%d</v></c>`, i, i*i%9973)
	}
	body := extracttest.Zip(extracttest.Part{Name: "a", Body: part.String()})
	b.SetBytes(int64(part.Len()))
	b.ReportAllocs()
	for b.Loop() {
		a, _ := open(body, readtest.ZipLimits)
		r, _ := a.Find("a").Open()
		if _, err := io.Copy(io.Discard, r); err != nil {
			b.Fatal(err)
		}
		r.Close()
	}
}

func ExampleOpen() {
	upload := extracttest.Zip(extracttest.Part{Name: "note.txt", Body: "Meet at seven.\n"}, extracttest.Part{Name: "bomb", Body: strings.Repeat("0", 1<<20)})
	archive, err := zipguard.Open(context.Background(), bytes.NewReader(upload), int64(len(upload)), zipguard.Limits{MaxEntries: 10, MaxUncompressedBytes: 1000})
	if err != nil {
		fmt.Println(err)
		return
	}
	for _, file := range archive.Files() {
		content, err := file.Open()
		if err == nil {
			_, err = io.Copy(os.Stdout, content)
			content.Close()
		}
		if err != nil {
			fmt.Println(err)
		}
	}
	// Output:
	// Meet at seven.
	// zipguard: too large when inflated
}

func TestOnlySalvageReadsAnArchiveThatIsCutShort(t *testing.T) {
	whole := extracttest.Zip(extracttest.Part{Name: "a", Body: "Alex"}, extracttest.Part{Name: "b", Body: strings.Repeat("Sam ", 3000)})
	found := 0
	for size := range len(whole) {
		if _, err := open(whole[:size], limits); !errors.Is(err, zipguard.ErrInvalid) {
			t.Fatalf("Open of %d bytes: %v", size, err)
		}
		a, err := zipguard.Salvage(t.Context(), bytes.NewReader(whole), int64(size), zipguard.Limits{MaxEntries: 2, MaxUncompressedBytes: 1 << 20})
		if found == 0 && errors.Is(err, zipguard.ErrInvalid) {
			continue
		}
		if err != nil || !a.Flaws().Cut || len(a.Files()) < found {
			t.Fatalf("%d bytes: %v", size, err)
		}
		found = len(a.Files())
		if got, err := content(a.Files()[found-1]); err != nil || len(got) == 0 {
			t.Fatalf("%d bytes: the last entry gives %v", size, err)
		}
	}
	if found != 2 {
		t.Errorf("%d entries were found", found)
	}
}
