package mail

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/docread/docread/internal/format/budget"
)

// fields are those of a part's header that matter, as they are written.
type fields struct {
	subject, from, sender, to, cc, date            []byte
	contentType, disposition, encoding, id, source []byte
	length                                         []byte

	// memory holds the fields, and all else that lasts as long as their part.
	memory *budget.Budget
}

// free gives back the memory of the part.
func (f *fields) free() { f.memory.ReleaseAll() }

// find returns where the named field goes and how long it may be, or nil.
func (f *fields) find(name []byte) (value *[]byte, limit int) {
	switch string(bytes.ToLower(name)) {
	case "subject":
		return &f.subject, maxField
	case "from":
		return &f.from, maxField
	case "sender":
		return &f.sender, maxField
	case "to":
		return &f.to, maxField
	case "cc":
		return &f.cc, maxField
	case "date":
		return &f.date, maxParameter
	case "content-type":
		return &f.contentType, maxParameter
	case "content-disposition":
		return &f.disposition, maxParameter
	case "content-transfer-encoding":
		return &f.encoding, maxParameter
	case "content-length":
		return &f.length, maxParameter
	case "content-id":
		return &f.id, maxParameter
	case "content-location":
		return &f.source, maxParameter
	}
	return nil, 0
}

// fieldName returns the name of the field that line starts, or nil.
func fieldName(line []byte) []byte {
	name, _, found := bytes.Cut(line, []byte(":"))
	name = bytes.TrimRight(name, " \t")
	isForeign := func(c byte) bool { return c <= ' ' || c > '~' || c == '<' || c == '"' }
	if !found || len(name) == 0 || slices.ContainsFunc(name, isForeign) {
		return nil
	}
	return name
}

func isFolded(line []byte) bool { return len(line) > 0 && (line[0] == ' ' || line[0] == '\t') }

// readFields reads a header (RFC 5322), which a blank line ends, or else the
// first line of text. The caller frees it.
func (s *scanner) readFields() *fields {
	var (
		f       = fields{memory: s.budget.Scope()}
		checked = semicolons{}
		value   *[]byte
		limit   int
		started bool
	)
	for line := s.peek(); !s.endsPart(line); line = s.peek() {
		content := withoutEnd(line)
		name := fieldName(content)
		switch {
		case s.midLine, started && isFolded(content):
		case len(content) == 0:
			s.pass(line)
			return &f
		case name != nil:
			_, content, _ = bytes.Cut(content, []byte(":"))
			value, limit = f.find(name)
			if value == nil || len(*value) == 0 {
				break
			}
			if value == &f.to || value == &f.cc {
				content = append([]byte(","), content...)
			} else {
				value = nil // the first counts
			}
		case started && (s.isFieldAfter(line) || value != nil && checked.ends(value)):
			content = append([]byte(" "), content...) // folded without a blank
		default:
			return &f
		}
		started = true
		if value != nil {
			budget.Append(f.memory, value, content[:min(len(content), limit-len(*value))]...)
		}
		s.pass(line)
	}
	return &f
}

// semicolons has the length at which each growing value was last seen to end in
// a semicolon, so that the blanks after it are not searched again for every line.
type semicolons map[*[]byte]int

// ends reports whether a semicolon is the last of value, but for blanks.
func (s semicolons) ends(value *[]byte) bool {
	added := bytes.TrimSpace((*value)[s[value]:])
	if len(added) == 0 && s[value] > 0 || bytes.HasSuffix(added, []byte(";")) {
		s[value] = len(*value)
		return true
	}
	return false
}

// isFieldAfter reports whether a field that is surely one follows line.
func (s *scanner) isFieldAfter(line []byte) bool {
	return isSureField(fieldName(s.lineAt(len(line))))
}

// isSureField tells the name of a field from a word before a colon.
func isSureField(name []byte) bool {
	known, _ := new(fields).find(name)
	return known != nil || bytes.Contains(name, []byte("-")) || string(name) == "Received"
}

// token returns the start of a structured value in lower case, without its parameters.
func token(value []byte) string {
	s := strings.TrimLeft(string(value), " \t\"'")
	if end := strings.IndexAny(s, " \t;,(\"'"); end >= 0 {
		s = s[:end]
	}
	return strings.ToLower(s)
}

// eachParameter calls do for each name=value in s. It does without the
// semicolons and quotes that mailers forget.
func eachParameter(s string, do func(name, value string)) {
	for {
		before, rest, found := strings.Cut(s, "=")
		if !found {
			return
		}
		before = strings.TrimRight(before, " \t")
		name := strings.ToLower(before[strings.LastIndexAny(before, "; \t")+1:])
		var value string
		rest = strings.TrimLeft(rest, " \t")
		if strings.HasPrefix(rest, `"`) {
			value, s = cutQuoted(rest[1:])
		} else if strings.HasSuffix(name, "name") {
			value, s, _ = strings.Cut(rest, ";")
		} else if end := strings.IndexAny(rest, "; \t"); end >= 0 {
			value, s = rest[:end], rest[end:]
		} else {
			value, s = rest, ""
		}
		do(name, value)
	}
}

// cutQuoted splits s at the quote that ends it. A backslash before anything but
// a quote or backslash is part of a Windows path.
func cutQuoted(s string) (value, rest string) {
	var out []byte
	for i := 0; i < len(s); i++ {
		if s[i] == '"' {
			return string(out), s[i+1:]
		}
		if s[i] == '\\' && i+1 < len(s) && (s[i+1] == '"' || s[i+1] == '\\') {
			i++
		}
		out = append(out, s[i])
	}
	return string(out), ""
}

// parameter returns the named parameter of a value, joining and decoding the
// sections of RFC 2231.
func parameter(value []byte, name string) string {
	type section struct {
		number  int
		text    string
		encoded bool
	}
	if bytes.IndexByte(value, '=') < 0 {
		return ""
	}
	var simple string
	var sections []section
	eachParameter(string(value), func(key, text string) {
		suffix, isSection := strings.CutPrefix(key, name+"*")
		if key == name && simple == "" {
			simple = text
		} else if isSection {
			number, _ := strconv.Atoi(strings.TrimSuffix(suffix, "*"))
			sections = append(sections, section{number, text, strings.HasSuffix(key, "*")})
		}
	})
	slices.SortStableFunc(sections, func(a, b section) int { return cmp.Compare(a.number, b.number) })
	var joined []byte
	var label string
	for i, s := range sections {
		if !s.encoded {
			joined = append(joined, s.text...)
			continue
		}
		if pieces := strings.SplitN(s.text, "'", 3); i == 0 && len(pieces) == 3 {
			label, s.text = pieces[0], pieces[2] // a language stands between them
		}
		joined = unescape(joined, []byte(s.text), '%')
	}
	if len(joined) == 0 {
		return strings.TrimSpace(simple)
	}
	return ToUTF8(joined, label)
}
