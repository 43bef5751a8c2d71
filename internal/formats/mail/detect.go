package mail

import (
	"bytes"
	"strings"
)

// Detect returns "message/rfc822" or "multipart/related" (MHTML) if head starts
// such a message, or nothing. With hinted, a type or name says that it does.
//
// Much else looks like a header, so without a hint the fields must have the
// values that mail gives them.
func Detect(head []byte, hinted bool) string {
	if bytes.IndexByte(head, ':') < 0 {
		return ""
	}
	head = bytes.TrimLeft(head, leading)
	if !bytes.Contains(head, []byte("\n")) {
		head = bytes.ReplaceAll(head, []byte("\r"), []byte("\n"))
	}
	var e evidence
	if first, rest, _ := bytes.Cut(head, []byte("\n")); isMailbox(first) || emlxLength(first) > 0 {
		head = rest
		if isEnvelope(first) || len(bytes.TrimSpace(first)) <= len("From -") && isMailbox(first) {
			e.transport++
		}
	}
	e.gather(head)
	switch {
	case !e.isMail() && (!hinted || e.known == 0):
		return ""
	case e.addressed == 0 && (e.isRelated || e.isSavedPage):
		return "multipart/related"
	}
	return "message/rfc822"
}

// evidence is what the fields of a header say for its being mail.
type evidence struct {
	known     int // fields that mail has, whatever their values
	foreign   int // other fields, but for those that start with X-
	transport int // fields that only mail programs write, with fitting values
	addressed int // fields that a saved page lacks
	capitals  int // known fields spelled as mail programs do
	unended   bool

	hasFrom, hasTo, hasSubject, hasDate         bool
	isMIME, isMultipart, isRelated, isSavedPage bool
}

func (e *evidence) gather(head []byte) {
	const long = 2 << 10 // relays can write more fields than any head holds
	e.unended = len(head) > long
	for len(head) > 0 {
		end := fieldEnd(head)
		name := fieldName(head[:end])
		if name == nil {
			e.unended = e.unended && end == len(head)
			if len(bytes.TrimSpace(head[:end])) == 0 || head[0] == '\r' || head[0] == '\n' || e.transport == 0 {
				return
			}
		} else {
			_, value, _ := bytes.Cut(head[:end], []byte(":"))
			e.weigh(string(name), strings.TrimSpace(string(value)))
		}
		head = head[end:]
	}
}

// fieldEnd returns the length of the first line and those folded onto it.
func fieldEnd(p []byte) int {
	end := 0
	for line := range bytes.Lines(p) {
		if end > 0 && !isFolded(line) {
			break
		}
		end += len(line)
	}
	return end
}

func (e *evidence) weigh(name, value string) {
	lower := strings.ToLower(name)
	hasAddress := strings.Contains(value, "@")
	fits := false
	switch lower {
	case "from", "sender":
		e.hasFrom = e.hasFrom || hasAddress
	case "to", "cc", "bcc":
		e.hasTo = e.hasTo || hasAddress
		e.addressed++
	case "subject":
		e.hasSubject = true
	case "date":
		_, e.hasDate = parseDate(value)
	case "received", "x-received":
		fits = strings.Contains(value, ";") || strings.HasPrefix(value, "from ") && strings.Contains(value, "by ")
		e.addressed++
	case "return-path", "delivered-to", "x-original-to", "envelope-to":
		fits = hasAddress || value == "<>"
	case "message-id", "in-reply-to", "references":
		fits = strings.HasPrefix(value, "<") && strings.HasSuffix(value, ">")
	case "dkim-signature", "domainkey-signature", "arc-seal", "arc-message-signature", "arc-authentication-results",
		"authentication-results", "received-spf", "x-google-dkim-signature":
		fits = strings.Contains(value, "=")
	case "x-mailer", "x-mozilla-status", "x-mozilla-status2", "x-unsent", "x-mimeole", "x-uidl", "thread-index":
		fits = true
	case "mime-version":
		e.isMIME = strings.HasPrefix(value, "1.0")
	case "content-type":
		e.isMultipart = strings.HasPrefix(token([]byte(value)), "multipart/") && parameter([]byte(value), "boundary") != ""
		e.isRelated = token([]byte(value)) == "multipart/related"
	case "content-location", "snapshot-content-location":
		e.isSavedPage = true
	case "reply-to", "content-transfer-encoding", "content-disposition", "content-language", "user-agent",
		"organization", "importance", "newsgroups":
	default:
		if !strings.HasPrefix(lower, "x-") {
			e.foreign++
		}
		return
	}
	e.known++
	if name != lower {
		e.capitals++
	}
	if fits {
		e.transport++
	}
}

func (e *evidence) isMail() bool {
	usual := 0
	for _, has := range [...]bool{e.hasFrom, e.hasTo, e.hasSubject, e.hasDate} {
		if has {
			usual++
		}
	}
	personal := e.hasFrom || e.hasTo || e.hasSubject
	switch {
	case e.isMIME && (e.isMultipart || e.isSavedPage || personal):
		return e.capitals > 0 || e.isMultipart
	case e.capitals == 0: // as in YAML
		return false
	case e.transport > 0:
		return e.transport > 1 || e.unended || e.hasFrom || personal && usual > 1
	case e.isMultipart:
		return personal || e.isRelated
	}
	return e.hasFrom && usual >= 3 && (e.foreign == 0 || e.hasDate)
}
