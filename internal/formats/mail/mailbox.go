package mail

import (
	"bytes"
	"cmp"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/shared/charset"
	"github.com/docread/docread/text"
)

// readMailbox writes each message as a section. With describes, the first one gives the metadata.
func readMailbox(env *format.Env, s *scanner, describes bool) error {
	s.mailbox, s.escaped = true, true
	var first error
	for number := 1; len(s.peek()) > 0; number++ {
		s.passLine()
		if env.Out.Section(text.KindMessage, number, "") {
			m := message{env: env, out: env.Out, describes: describes && number == 1, isSection: true}
			first = cmp.Or(first, m.read(s, true))
		} else {
			f := s.readFields()
			s.expectBody(f.length)
			f.free()
		}
		s.skipPart()
	}
	return first
}

func isMailbox(firstLine []byte) bool {
	return bytes.HasPrefix(firstLine, []byte("From ")) && fieldName(firstLine) == nil
}

// startsMessage reports whether the line at the given offset parts two messages.
// Not every program leaves a blank line before it, or escapes its like in a body.
func (s *scanner) startsMessage(offset int) bool {
	if !bytes.HasPrefix(s.unread[offset:], []byte("From ")) {
		return false
	}
	line := s.lineAt(offset)
	name := fieldName(s.lineAt(offset + len(line)))
	if name == nil || !isMailbox(line) {
		return false
	}
	sender := bytes.TrimSpace(line[len("From "):])
	isBare := len(sender) <= len("-") || !bytes.Contains(sender, []byte(" ")) && bytes.ContainsAny(sender, "@-")
	return isEnvelope(line) || isBare && isSureField(name)
}

var weekdays = strings.Fields("mon tue wed thu fri sat sun")

// isEnvelope recognises a line with a sender and a time, such as "From
// alex@example.com Fri Mar  1 14:30:00 2024". List archives put blanks in the sender.
func isEnvelope(line []byte) bool {
	const dateWords = 4 // a month and a day in either order, a clock and a year
	rest, found := bytes.CutPrefix(line, []byte("From "))
	if !found {
		return false
	}
	words := strings.Fields(strings.ToLower(string(rest)))
	day := slices.IndexFunc(words, func(w string) bool { return slices.Contains(weekdays, strings.TrimSuffix(w, ",")) })
	if day >= 0 && day+1 < len(words) && slices.Contains(weekdays, words[day+1]) {
		day++ // the first was the sender
	}
	if day < 0 || len(words) <= day+dateWords {
		return false
	}
	date := words[day+1:][:dateWords]
	return (slices.Contains(months, date[0]) || slices.Contains(months, date[1])) && strings.Contains(date[2]+date[3], ":")
}

// expectBody takes the Content-Length of a message in a mailbox, within which
// no other starts. Many are wrong, so it counts only if its end is in sight and fits.
func (s *scanner) expectBody(declared []byte) {
	length, err := strconv.Atoi(string(bytes.TrimSpace(declared)))
	if !s.mailbox || err != nil || length <= 0 || length > bufferSize-2*maxLine {
		return
	}
	if s.err == nil && len(s.unread) < length+2*maxLine {
		s.fill()
	}
	if length > len(s.unread) {
		return
	}
	after := s.unread[length:min(length+len("\r\n\r\n"), len(s.unread))]
	next := length + len(after) - len(bytes.TrimLeft(after, "\r\n"))
	if next == len(s.unread) || s.startsMessage(next) {
		s.bodyEnd = s.offset() + int64(length)
	}
}

// unescaped takes off the ">" that a mailbox puts before a line like its separator.
func unescaped(line []byte) []byte {
	if line[0] == '>' && bytes.HasPrefix(bytes.TrimLeft(line, ">"), []byte("From ")) {
		return line[1:]
	}
	return line
}

// emlxLength returns the length that Apple Mail writes on a line before a message, or 0.
func emlxLength(firstLine []byte) int64 {
	const lengthBits = 40
	length, err := strconv.ParseUint(string(bytes.TrimSpace(firstLine)), 10, lengthBits)
	if err != nil {
		return 0
	}
	return int64(length)
}

// cutTrailer ends the source at the property list that follows Apple Mail's
// message. If the length was too short, that is found at the start of a later line.
func (s *scanner) cutTrailer() {
	at := max(s.trailer-s.offset(), 0)
	if at < int64(len(s.unread)) && bytes.HasPrefix(s.unread[at:], []byte("<?xml")) {
		s.filled -= int64(len(s.unread)) - at
		s.unread, s.src, s.err = s.unread[:at], charset.Failing(io.EOF), io.EOF
	}
}
