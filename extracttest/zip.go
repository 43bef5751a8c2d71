package extracttest

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"encoding/xml"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"strings"
)

// A Part is a named member of a container.
type Part struct{ Name, Body string }

// Zip builds an archive of the parts, in order. A name may occur twice. Parts
// are deflated, except one named "mimetype", as OpenDocument and EPUB require.
func Zip(parts ...Part) []byte {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, part := range parts {
		header := &zip.FileHeader{Name: part.Name, Method: zip.Deflate}
		if part.Name == "mimetype" || part.Body == "" {
			header.Method = zip.Store
		}
		create, body := w.CreateHeader, []byte(part.Body)
		if header.Method == zip.Deflate && len(body) <= smallPart {
			header.CRC32, header.UncompressedSize64 = crc32.ChecksumIEEE(body), uint64(len(body))
			create, body = w.CreateRaw, rawBlock(body)
			header.CompressedSize64, header.ReaderVersion = uint64(len(body)), 20
			header.Flags = flagUTF8
		}
		content, err := create(header)
		check(err)
		_, err = content.Write(body)
		check(err)
	}
	check(w.Close())
	return out.Bytes()
}

const (
	// A part up to this size is not worth starting a compressor for, which would
	// take most of a fuzz target's time.
	smallPart = 8 << 10
	flagUTF8  = 1 << 11
)

// rawBlock returns a deflate stream of one block that is not compressed (RFC 1951, section 3.2.4).
func rawBlock(p []byte) []byte {
	n := uint16(len(p))
	return append([]byte{1, byte(n), byte(n >> 8), byte(^n), byte(^n >> 8)}, p...)
}

// Unzip returns the parts of an archive that a builder made.
func Unzip(archive []byte) []Part {
	r, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	check(err)
	parts := make([]Part, len(r.File))
	for i, f := range r.File {
		content, err := f.Open()
		check(err)
		body, err := io.ReadAll(content)
		check(err)
		parts[i] = Part{f.Name, string(body)}
	}
	return parts
}

// WithParts returns archive with each of parts in the place of the part of its
// name, or at the end if there is none.
func WithParts(archive []byte, parts ...Part) []byte {
	all := Unzip(archive)
	for _, part := range parts {
		if i := slices.IndexFunc(all, func(p Part) bool { return p.Name == part.Name }); i >= 0 {
			all[i] = part
		} else {
			all = append(all, part)
		}
	}
	return Zip(all...)
}

// WithEmptyParts returns archive with n more parts, all empty.
func WithEmptyParts(archive []byte, n int) []byte {
	all := Unzip(archive)
	for i := range n {
		all = append(all, Part{Name: fmt.Sprintf("empty/%d", i)})
	}
	return Zip(all...)
}

// WithDoctype returns archive with a declaration, such as "<!DOCTYPE d>", before
// the root element of the named XML part.
func WithDoctype(archive []byte, name, declaration string) []byte {
	for _, part := range Unzip(archive) {
		if part.Name != name {
			continue
		}
		at := 0
		if strings.HasPrefix(part.Body, "<?xml") {
			at = strings.Index(part.Body, ">") + 1
		}
		return WithParts(archive, Part{name, part.Body[:at] + declaration + part.Body[at:]})
	}
	panic("extracttest: no part named " + name)
}

// WithDeclaredSize returns archive with the named part claiming to inflate to size bytes.
func WithDeclaredSize(archive []byte, name string, size uint32) []byte {
	return withField(archive, name, 24, binary.LittleEndian.AppendUint32(nil, size))
}

// WithEncryptionFlag returns archive with the named part marked as encrypted.
func WithEncryptionFlag(archive []byte, name string) []byte {
	return withField(archive, name, 8, []byte{1, 0})
}

// WithMethod returns archive with the named part claiming another compression method.
func WithMethod(archive []byte, name string, method uint16) []byte {
	return withField(archive, name, 10, binary.LittleEndian.AppendUint16(nil, method))
}

// withField overwrites a field of the named part's directory record.
func withField(archive []byte, name string, offset int, value []byte) []byte {
	const signature, nameLength, nameOffset = "PK\x01\x02", 28, 46
	for end := len(archive); end > 0; {
		end = bytes.LastIndex(archive[:end], []byte(signature))
		if end < 0 {
			break
		}
		record := archive[end:]
		if int(binary.LittleEndian.Uint16(record[nameLength:])) == len(name) && bytes.HasPrefix(record[nameOffset:], []byte(name)) {
			changed := bytes.Clone(archive)
			copy(changed[end+offset:], value)
			return changed
		}
	}
	panic("extracttest: no part named " + name)
}

// escapeXML returns s as XML character data or an attribute value.
func escapeXML(s string) string {
	var out strings.Builder
	check(xml.EscapeText(&out, []byte(s)))
	return out.String()
}

func check(err error) {
	if err != nil {
		panic("extracttest: " + err.Error())
	}
}
