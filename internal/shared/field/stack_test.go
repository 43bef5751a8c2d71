package field

import (
	"strings"
	"testing"

	"github.com/docread/docread/internal/format/budget"
)

// follow plays a text in which braces enclose a field and a bar ends its code. It
// returns the text that shows, with each change of the link in angle brackets.
func follow(s *Stack[struct{}], source string) string {
	var shown strings.Builder
	for _, c := range source {
		switch {
		case c == '{':
			s.Begin(struct{}{})
		case c == '|':
			if _, meaning := s.EndCode(); meaning.Link != "" {
				s.LeadTo(meaning.Link)
				shown.WriteString("<" + s.Link + ">")
			}
		case c == '}':
			if s.End() {
				shown.WriteString("<" + s.Link + ">")
			}
		case s.InCode():
			s.AddCode([]byte(string(c)))
		case !s.Hiding():
			shown.WriteRune(c)
		}
	}
	return shown.String()
}

func TestStack(t *testing.T) {
	const start = "HYPERLINK x"
	for _, c := range []struct{ name, source, want string }{
		{"results show and codes do not", "a{REF x|b}{XE y}c", "abc"},
		{"a page number hides the fields within it", "{PAGE|1{REF x|2}}a", "a"},
		{"a link goes on after one within it", "{HYPERLINK x|a{HYPERLINK y|b}c{REF z|d}}e", "<x>a<y>b<x>cd<>e"},
		{"a result within a code is part of it", "{HYPERLINK {REF z|x}y|a}", "<xy>a<>"},
		{"stray marks do nothing", "}|a{REF x|b|c}}d", "abcd"},
		{"deep fields hide nothing after their end", strings.Repeat("{", 2*maxDepth) + "x" + strings.Repeat("}", 2*maxDepth) + "a", "a"},
		{
			"a long code is cut between characters", "{" + start + strings.Repeat("é", MaxCode) + "|a}",
			"<x" + strings.Repeat("é", (MaxCode-len(start))/2) + ">a<>",
		},
		{"a field may stay open", "{HYPERLINK x|a{REF", "<x>a"},
	} {
		b := budget.From(t.Context(), budget.DefaultMemory)
		s := NewStack[struct{}](b)
		if got := follow(&s, c.source); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
		s.Free()
		if b.Held() != 0 || s.Hiding() || s.Link != "" {
			t.Errorf("%s: %d bytes and %+v are left", c.name, b.Held(), s)
		}
	}
}

func TestStackIsHeld(t *testing.T) {
	long := strings.Repeat("x", 2000)
	for _, c := range []struct {
		name, source string
		refused      bool
	}{
		{"open codes", strings.Repeat("{"+long, 20), true},
		{"open links", strings.Repeat("{HYPERLINK "+long+"|", 20), true},
		{"closed links", strings.Repeat("{HYPERLINK "+long+"|}", 20), false},
	} {
		b := budget.From(t.Context(), 16<<10)
		s := NewStack[struct{}](b)
		follow(&s, c.source)
		if refused := b.Err() != nil; refused != c.refused {
			t.Errorf("%s: got %v", c.name, b.Err())
		}
	}
}

func TestFormValue(t *testing.T) {
	const undefined = 25
	var entries Entries
	for _, name := range []string{"Alex", "Sam", "Robin"} {
		entries.Add(budget.From(t.Context(), budget.DefaultMemory), []byte(name))
	}
	for _, c := range []struct {
		name           string
		kind           FormKind
		preset, result int
		want           string
	}{
		{"a box shows its result", CheckBox, 1, 0, "☐"},
		{"a box without one shows its default", CheckBox, 1, undefined, "☒"},
		{"a list shows its result", DropDown, 0, 2, "Robin"},
		{"a list without one shows its default", DropDown, 0, undefined, "Alex"},
		{"a result past the list shows nothing", DropDown, 0, 3, ""},
		{"nor does a negative one", DropDown, 0, -1, ""},
		{"a text input has no value", TextInput, 1, 1, ""},
	} {
		form := Form{Kind: c.kind, Default: c.preset}
		form.SetStoredResult(c.result)
		if got := form.Value(entries.At); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
