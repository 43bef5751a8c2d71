package main

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"regexp"
	"strings"
	"time"
	"unicode"
)

const (
	extension        = ".pdf"
	unknownExtension = ".bin" // of a file that is no PDF, if its name does not say what else
)

var (
	placeholder    = regexp.MustCompile(`\{([^{}:]*)(?::([^{}]*))?\}`)
	dateParts      = map[string]string{"": time.DateOnly, "yyyy": "2006", "mm": "01", "dd": "02"}
	plainExtension = regexp.MustCompile(`^\.[0-9A-Za-z]{1,10}$`)
	// deviceName matches what Windows reserves in every folder.
	deviceName = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d) *(\.|$)`)
)

// A template has a pattern for each folder and, last, one for the file. It is
// split before any value is filled in, so no value can add or leave a folder.
type template []string

func parseTemplate(text string, fields map[string]field) (template, error) {
	t := template(strings.Split(trimExtension(text), "/"))
	for _, segment := range t {
		for _, match := range placeholder.FindAllStringSubmatch(segment, -1) {
			f, declared := fields[match[1]]
			if !declared {
				return nil, fmt.Errorf("%s is not a declared field", match[0])
			}
			if match[2] != "" && (!f.isDay() || dateParts[match[2]] == "") {
				return nil, fmt.Errorf("%s: only a date has parts, and they are yyyy, mm and dd", match[0])
			}
		}
		literal := placeholder.ReplaceAllString(segment, "x")
		if strings.ContainsAny(literal, "{}") {
			return nil, errors.New("a brace is not matched")
		}
		if literal == "" || cleanSegment(literal) != literal {
			return nil, fmt.Errorf("%q cannot name a folder or a file beneath files/", segment)
		}
	}
	return t, nil
}

// render returns a key beneath files/.
func (t template) render(fields map[string]field, v values) (string, error) {
	segments := make([]string, len(t))
	for i, pattern := range t {
		var err error
		filled := placeholder.ReplaceAllStringFunc(pattern, func(text string) string {
			match := placeholder.FindStringSubmatch(text)
			value, problem := fill(fields, v, match[1], match[2])
			err = cmp.Or(err, problem)
			return value
		})
		if err != nil {
			return "", err
		}
		segments[i] = cleanSegment(filled)
		if segments[i] == "" {
			return "", fmt.Errorf("%s gives an empty name", pattern)
		}
	}
	key := filesPrefix + strings.Join(segments, "/") + extension
	if len(key) > maxKeyBytes {
		return "", fmt.Errorf("the path is over %d bytes", maxKeyBytes)
	}
	return key, nil
}

// fill returns what the placeholder {name:part} stands for.
func fill(fields map[string]field, v values, name, part string) (string, error) {
	value, set := v[name]
	if !set {
		return "", fmt.Errorf("the field %s is not set", name)
	}
	if !fields[name].isDay() {
		return value, nil
	}
	day, ok := fields[name].day(value)
	if !ok {
		return "", fmt.Errorf("%s: %q is not a date that can be read; 2024-01-31 is one", name, value)
	}
	return day.Format(dateParts[part]), nil
}

// cleanSegment makes any text one visible name that common file systems accept,
// or "". It never ends in the extension, so no folder takes a file's name.
func cleanSegment(text string) string {
	name := oneLine(strings.Map(func(r rune) rune {
		switch {
		case strings.ContainsRune(`/\:*?"<>|`, r):
			return '-'
		case unicode.Is(unicode.Bidi_Control, r):
			return -1
		}
		return r
	}, text))
	name = strings.ToValidUTF8(name[:min(len(name), maxSegmentBytes)], "")
	name = strings.Trim(name, ". ")
	if stem := trimExtension(name); stem != name {
		name = stem + "-" + name[len(stem)+1:]
	}
	if deviceName.MatchString(name) {
		name = "_" + name
	}
	return name
}

func trimExtension(name string) string {
	if ext := path.Ext(name); strings.EqualFold(ext, extension) {
		return strings.TrimSuffix(name, ext)
	}
	return name
}

// extension is that of d's name beneath files/. A file that is no PDF keeps its own.
func (d *document) extension() string {
	if d.status != statusPending {
		return path.Ext(d.key)
	}
	if !strings.HasPrefix(d.reason, notAPDF) {
		return extension
	}
	if own := path.Ext(d.key); plainExtension.MatchString(own) && !strings.EqualFold(own, extension) {
		return own
	}
	return unknownExtension
}

// pendingKey keeps the name that a file had in the inbox.
func pendingKey(inboxKey string) string {
	base := path.Base(inboxKey)
	stem := trimExtension(base)
	if name := cleanSegment(stem); name != "" {
		return pendingPrefix + name + base[len(stem):]
	}
	return pendingPrefix + "unnamed" + base[len(stem):]
}

// numbered returns key for 1, and for 2 a key such as "files/a (2).pdf".
func numbered(key string, n int) string {
	if n == 1 {
		return key
	}
	ext := path.Ext(key)
	return fmt.Sprintf("%s (%d)%s", strings.TrimSuffix(key, ext), n, ext)
}

// oneLine turns each run of spaces and control characters into one space.
func oneLine(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	return strings.Join(words, " ")
}
