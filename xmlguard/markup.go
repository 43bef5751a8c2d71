package xmlguard

import (
	"bytes"
	"slices"
	"strings"
)

// scanDeclaration scans what starts with "<!".
func (s *Scanner) scanDeclaration() bool {
	const comment, cdata, longest = "<!--", "<![CDATA[", len("<!NOTATION")
	rest := s.buf[s.pos:]
	switch {
	case bytes.HasPrefix(rest, []byte(comment)):
		s.pos += len(comment)
		return s.skipComment()
	case bytes.HasPrefix(rest, []byte(cdata)) && s.depth > 0:
		s.pos, s.inCDATA = s.pos+len(cdata), true
		return true
	}
	word := strings.ToUpper(string(rest[len("<!"):min(len(rest), longest)]))
	for _, keyword := range []string{"DOCTYPE", "ENTITY", "ELEMENT", "ATTLIST", "NOTATION"} {
		if strings.HasPrefix(word, keyword) {
			return s.fail(ErrDoctype)
		}
	}
	if len(rest) < longest {
		return false
	}
	return s.fail(ErrInvalid)
}

// skipComment passes over a comment of any length.
func (s *Scanner) skipComment() bool {
	const end = "-->"
	for s.err == nil {
		rest := s.buf[s.pos:]
		i := bytes.Index(rest, []byte("--"))
		if i >= 0 && i+len(end) <= len(rest) {
			if rest[i+2] != '>' {
				return s.fail(ErrInvalid)
			}
			s.pos += i + len(end)
			return true
		}
		s.pos += max(len(rest)-len("--"), 0)
		s.fill()
		if s.Err() == nil && s.err != nil {
			s.err = ErrInvalid
		}
	}
	return false
}

// usualDeclarations need no parsing.
var usualDeclarations = [...]string{`<?xml version="1.0" encoding="UTF-8" standalone="yes"?>`, `<?xml version="1.0" encoding="UTF-8"?>`}

// scanInstruction scans what starts with "<?".
func (s *Scanner) scanInstruction() bool {
	for _, usual := range usualDeclarations {
		if rest := s.buf[s.pos:]; string(rest[:min(len(rest), len(usual))]) == usual {
			s.pos += len(usual)
			return true
		}
	}
	start := s.pos + len("<?")
	_, end := s.scanName(start)
	if end < 0 {
		return false
	}
	content, _, closed := bytes.Cut(s.buf[end:], []byte("?>"))
	if !closed {
		return false
	}
	if string(s.buf[start:end]) == "xml" {
		if !declaresOnly(content, "version", "1.0") || !declaresOnly(content, "encoding", "utf-8", "utf-16", "utf-16le", "utf-16be") {
			return s.fail(ErrInvalid)
		}
	}
	s.pos = end + len(content) + len("?>")
	return true
}

// declaresOnly reports whether the XML declaration gives key no value but those allowed.
func declaresOnly(declaration []byte, key string, allowed ...string) bool {
	for {
		_, rest, found := bytes.Cut(declaration, []byte(key))
		if !found {
			return true
		}
		declaration = rest
		rest, found = bytes.CutPrefix(rest[skip(rest, 0, isSpace):], []byte("="))
		rest = rest[skip(rest, 0, isSpace):]
		if !found || len(rest) == 0 || rest[0] != '"' && rest[0] != '\'' {
			continue
		}
		value, _, _ := bytes.Cut(rest[1:], rest[:1])
		if !slices.ContainsFunc(allowed, func(name string) bool { return bytes.EqualFold(value, []byte(name)) }) {
			return false
		}
	}
}
