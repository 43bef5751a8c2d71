package archive

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/docread/docread/internal/detect"
	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/shared/charset"
	"github.com/docread/docread/zipguard"
)

// Tar is the media type of a tar file.
const Tar = "application/x-tar"

// TarSignature tells a tar file by the checksum of its first header.
func TarSignature(head []byte, _ string) string {
	if isTarHeader(head) {
		return Tar
	}
	return ""
}

// ReadTar is Read for a tar file, in one pass. It reads the headers itself,
// because archive/tar imports os/user, which needs cgo.
func ReadTar(env *format.Env, in *format.Input) error {
	return readTar(env, bufio.NewReader(&sticky{src: env.Budget.Reader(in.Reader())}), false)
}

// A tarReader goes through a tar file.
type tarReader struct {
	members
	src     *bufio.Reader
	counted bool // the bytes of src count as unpacked already
	header  tarHeader
	next    tarEntry // what extended headers have said of the next entry
}

func readTar(env *format.Env, src *bufio.Reader, counted bool) error {
	t := &tarReader{members: members{env: env}, src: src, counted: counted}
	var err error
	for err == nil && !env.Out.Done() {
		err = t.readEntry()
	}
	t.list()
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// readHeader returns io.EOF at the end. It goes on past blocks of zeros, since archives get joined.
func (t *tarReader) readHeader() error {
	for ended := false; ; ended = true {
		n, err := charset.Fill(t.src, t.header[:])
		isBlank := len(bytes.TrimLeft(t.header[:n], "\x00")) == 0
		switch {
		case isTarHeader(t.header[:n]):
			return nil
		case err != nil && (isBlank || !errors.Is(err, io.EOF)):
			return err
		case isBlank:
		case ended: // what a tape held before
			return io.EOF
		default:
			return zipguard.ErrInvalid
		}
	}
}

func (t *tarReader) readEntry() error {
	if err := t.readHeader(); err != nil {
		return err
	}
	size, ok := tarNumber(t.header.size())
	if !ok {
		return zipguard.ErrInvalid
	}
	kind := t.header.kind()
	if strings.IndexByte(extendedKinds, kind) >= 0 {
		return t.readExtended(kind, size)
	}
	b := t.env.Budget
	if b.EntriesLeft() == 0 {
		return zipguard.ErrEntries
	}
	b.List(1)
	e := t.header.complete(t.next, size)
	t.next = tarEntry{}
	if !b.Work(nameWork(e.name)+nameWork(e.link)) || !b.Hold(maxDecodedSize*int64(len(e.name)+len(e.link))) {
		return b.Err()
	}
	if err := t.skipSparseMap(); err != nil {
		return err
	}
	content := &tarContent{src: t.src, left: e.size}
	if err := t.write(e, kind, content); err != nil {
		return err
	}
	return t.skip(content.left, e.size)
}

// write gives an entry to the members. Links and devices are only named.
func (t *tarReader) write(e tarEntry, kind byte, content io.Reader) error {
	name := strings.TrimLeft(strings.TrimPrefix(decodeName([]byte(e.name)), "./"), "/")
	switch {
	case kind == kindFolder, kind == kindDump, kind == kindVolume, strings.HasSuffix(name, "/"), name == "":
	case kind == kindHardLink, kind == kindSymbolicLink:
		budget.Append(t.env.Budget, &t.others, other{name: name, kind: "link to " + decodeName([]byte(e.link))})
	case kind == kindCharacterDevice, kind == kindBlockDevice, kind == kindPipe:
		budget.Append(t.env.Budget, &t.others, other{name: name, kind: "device or pipe"})
	case e.isSparse: // its holes can have any size, and it is no document
		t.env.Out.Note("sparse files are not read")
		unread := func(*format.Env) format.Document {
			return format.Document{MediaType: detect.Binary, Err: fault.ErrUnsupported}
		}
		return t.read(format.Attachment{Name: name, Size: e.fullSize, Document: unread})
	default:
		if !t.counted {
			content = &sticky{src: format.Unpacked(t.env.Budget, content)}
		}
		return t.read(format.Attachment{Name: name, Size: e.size, Content: func() (io.Reader, error) { return content, nil }})
	}
	return nil
}

// skip passes what is left of content of the given size, and its padding.
func (t *tarReader) skip(left, size int64) error {
	if t.env.Out.Full() {
		return nil
	}
	_, err := io.Copy(io.Discard, &tarContent{src: t.src, left: left + (-size)&(blockSize-1)})
	return err
}

// skipSparseMap passes the blocks in which GNU's old sparse header goes on.
func (t *tarReader) skipSparseMap() error {
	const inHeader, inBlock = 482, 504 // the flag that another block follows
	var block [blockSize]byte
	for more := t.header.kind() == kindSparse && t.header[inHeader] != 0; more; more = block[inBlock] != 0 {
		if _, err := io.ReadFull(&tarContent{src: t.src, left: blockSize}, block[:]); err != nil {
			return err
		}
	}
	return nil
}

// readExtended reads a header that tells of the next entry.
func (t *tarReader) readExtended(kind byte, size int64) error {
	if size > maxExtended {
		return fault.ErrResource
	}
	data, ok := budget.Make[byte](t.env.Budget, size)
	if !ok {
		return t.env.Budget.Err()
	}
	defer budget.Free(t.env.Budget, &data)
	if _, err := io.ReadFull(&tarContent{src: t.src, left: size}, data); err != nil {
		return err
	}
	switch kind {
	case kindLongName:
		t.next.name = untilNUL(data)
	case kindLongLink:
		t.next.link = untilNUL(data)
	case kindGlobal: // of use for owners and times alone
	default:
		if !t.next.readRecords(data) {
			return zipguard.ErrInvalid
		}
	}
	if max(len(t.next.name), len(t.next.link)) > maxTarName {
		return fault.ErrResource
	}
	return t.skip(0, size)
}

// A tarContent is so many bytes of a tar file, which must be there.
type tarContent struct {
	src  io.Reader
	left int64
}

func (c *tarContent) Read(p []byte) (int, error) {
	if c.left == 0 {
		return 0, io.EOF
	}
	n, err := c.src.Read(p[:min(int64(len(p)), c.left)])
	c.left -= int64(n)
	if errors.Is(err, io.EOF) && c.left > 0 {
		err = zipguard.ErrInvalid
	}
	return n, err
}
