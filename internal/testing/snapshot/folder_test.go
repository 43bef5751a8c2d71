package snapshot

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/docread/docread"
)

func newFolder(t *testing.T, released string, snapshots map[string]string) folder {
	t.Helper()
	path := t.TempDir()
	snapshots[releasedFile] = released
	for name, content := range snapshots {
		if err := os.WriteFile(filepath.Join(path, name), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	f, err := openFolder(path)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// readingsOf gives the plain and the Markdown style, and applies change to the latter alone.
func readingsOf(version string, change func(*docread.Result)) []reading {
	result := docread.Result{Form: docread.FormText, Text: "Alex", MediaType: "text/plain", Extractor: version}
	plain := newReading("plain", result)
	if change != nil {
		change(&result)
	}
	return []reading{plain, newReading("markdown", result)}
}

func TestTheVersionRule(t *testing.T) {
	var (
		text     = func(r *docread.Result) { r.Text = "Sam" }
		form     = func(r *docread.Result) { r.Form = docread.FormOpaque }
		code     = func(r *docread.Result) { r.Code = docread.CodeMalformed }
		sections = func(r *docread.Result) { r.Sections = []docread.Section{{Number: 1}} }
		note     = func(r *docread.Result) { r.Note = "reworded" }
		moved    = func(r *docread.Result) { r.Text, r.MediaType, r.Extractor = "Sam", "text/html", "b/2" }
	)
	under := func(version string) string { return format(readingsOf(version, nil)) }
	for _, tt := range []struct {
		name              string
		recorded, version string
		change            func(*docread.Result)
		compared, updated error
	}{
		{"the same result passes", under("a/1"), "a/1", nil, nil, nil},
		{"a new snapshot needs no version", "", "a/1", nil, errMissing, nil},
		{"a note needs no version", under("a/1"), "a/1", note, errDiffers, nil},
		{"text needs a version", under("a/1"), "a/1", text, errReleased, errReleased},
		{"a form needs a version", under("a/1"), "a/1", form, errReleased, errReleased},
		{"a code needs a version", under("a/1"), "a/1", code, errReleased, errReleased},
		{"sections need a version", under("a/1"), "a/1", sections, errReleased, errReleased},
		{"a raised version records a change", under("a/1"), "a/2", text, errDiffers, nil},
		{"a raised version alone is a difference", under("a/1"), "a/2", nil, errDiffers, nil},
		{"a version rises once per release", under("a/2"), "a/2", text, errDiffers, nil},
		{"going back to the released version is refused", under("a/2"), "a/1", text, errReleased, errReleased},
		{"released engines together need a version", under("a/1+b/1"), "a/1+b/1", text, errReleased, errReleased},
		{"a raised fallback is a new version", under("a/1+b/1"), "a/1+b/2", text, errDiffers, nil},
		{"a move to another type needs a version of the old type", under("a/1"), "a/1", moved, errReleased, errReleased},
		{"a file that had no extractor needs no version", under(""), "a/1", text, errDiffers, nil},
		{"a damaged snapshot is not written over", "Alex\n", "a/1", nil, errDamaged, errDamaged},
		{"nor is one that was cut short", under("a/1")[:len(under("a/1"))-42], "a/1", nil, errDamaged, errDamaged},
	} {
		t.Run(tt.name, func(t *testing.T) {
			snapshots := map[string]string{}
			if tt.recorded != "" {
				snapshots["memo.txt"] = tt.recorded
			}
			f, readings := newFolder(t, "a/1\nb/1\n", snapshots), readingsOf(tt.version, tt.change)
			version := func(mediaType string) (string, bool) {
				return map[string]string{"text/plain": tt.version, "text/html": "b/2"}[mediaType], true
			}
			for _, update := range []bool{false, true} {
				wantErr, want := tt.compared, tt.recorded
				if update {
					wantErr = tt.updated
				}
				if wantErr == nil {
					want = format(readings)
				}
				if err := f.check("memo", readings, version, update); !errors.Is(err, wantErr) {
					t.Errorf("update=%t: got %v, want %v", update, err, wantErr)
				}
				if got, _ := os.ReadFile(filepath.Join(f.path, "memo.txt")); string(got) != want {
					t.Errorf("update=%t: the snapshot is %q, want %q", update, got, want)
				}
			}
		})
	}
}

func TestAudit(t *testing.T) {
	for _, tt := range []struct {
		name, released, recorded, fixture string
		want                              error
	}{
		{"a snapshot with its fixture passes", "a/1", "a/1", "memo", nil},
		{"a later version covers its extractor", "a/1", "a/2", "memo", nil},
		{"a snapshot without a fixture fails", "", "a/1", "letter", errStale},
		{"a released extractor without a snapshot fails", "a/1 b/1", "a/1", "memo", errUncovered},
		{"being a fallback covers no extractor", "a/1 b/1", "a/1+b/1", "memo", errUncovered},
	} {
		t.Run(tt.name, func(t *testing.T) {
			f := newFolder(t, tt.released, map[string]string{"memo.txt": format(readingsOf(tt.recorded, nil))})
			if err := f.audit([]string{tt.fixture}); !errors.Is(err, tt.want) {
				t.Errorf("got %v, want %v", err, tt.want)
			}
		})
	}
}

func TestATextMayLookLikeASnapshot(t *testing.T) {
	want := readingsOf("a/1", func(r *docread.Result) { r.Text = format(readingsOf("b/1", nil)) })
	got, err := parse(format(want))
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestFieldsShowOnlyWithAValue(t *testing.T) {
	type later struct {
		Title   string
		Authors []string
		Labels  map[string]string
		Pages   []docread.Section
		Cover   *docread.Section
	}
	value := later{Authors: []string{}, Labels: map[string]string{}, Pages: []docread.Section{{Number: 1}}, Cover: &docread.Section{Name: "Sam"}}
	want := []string{"Pages: {Number: 1}", `Cover: {Name: "Sam"}`}
	if got := describeFields(reflect.ValueOf(value)); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestADiffShowsChangedLinesUnderTheirStyle(t *testing.T) {
	const start = "======== plain\nAlex\n======== markdown\n"
	const want = "======== markdown\n-   4 \"Sam\"\n+   4 \"Sam\\t\"\n+   6 \"Alex\"\n"
	if got := diff(start+"Sam\nRobin", start+"Sam\t\nRobin\nAlex"); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
