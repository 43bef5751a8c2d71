package charset

import "bytes"

// InXML returns the label in the XML declaration that head starts with, or nothing.
func InXML(head []byte) string {
	declaration, found := bytes.CutPrefix(bytes.TrimSpace(head), []byte("<?xml"))
	if !found {
		return ""
	}
	declaration, _, _ = bytes.Cut(declaration, []byte(">"))
	return valueOf(declaration, "encoding")
}

// InHTML returns the label in the first meta tag of head that has one, or else
// that of its XML declaration, or nothing.
func InHTML(head []byte) string {
	for rest := lowerASCII(head); ; {
		i := bytes.IndexByte(rest, '<')
		if i < 0 {
			return InXML(head)
		}
		rest = rest[i+1:]
		switch {
		case bytes.HasPrefix(rest, []byte("!--")):
			_, rest, _ = bytes.Cut(rest, []byte("-->"))
		case bytes.HasPrefix(rest, []byte("script")) && !bytes.HasSuffix(untilTagEnd(rest), []byte("/")):
			_, rest, _ = bytes.Cut(rest, []byte("</script"))
		case bytes.HasPrefix(rest, []byte("meta")):
			tag := untilTagEnd(rest)
			rest = rest[len(tag):]
			before, _, _ := bytes.Cut(tag, []byte("charset"))
			isProse := bytes.Contains(before, []byte("content")) && !bytes.Contains(tag, []byte("http-equiv"))
			if label := valueOf(tag, "charset"); label != "" && !isProse {
				return label
			}
		}
	}
}

func untilTagEnd(p []byte) []byte {
	tag, _, _ := bytes.Cut(p, []byte(">"))
	return tag
}

func lowerASCII(p []byte) []byte {
	lower := bytes.Clone(p)
	for i, c := range lower {
		if c-'A' < 26 {
			lower[i] += 'a' - 'A'
		}
	}
	return lower
}

// InType returns the charset parameter of a media type, or nothing.
func InType(mediaType string) string { return valueOf(bytes.ToLower([]byte(mediaType)), "charset") }

func valueOf(p []byte, key string) string {
	_, value, _ := bytes.Cut(p, []byte(key))
	value, found := bytes.CutPrefix(bytes.TrimSpace(value), []byte("="))
	if !found {
		return ""
	}
	value = bytes.TrimLeft(value, " \t\r\n\"'")
	if end := bytes.IndexAny(value, " \t\r\n\"';,/?"); end >= 0 {
		value = value[:end]
	}
	return string(value)
}
