package archive

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/bzip2"
	"errors"
	"io"
	"path"
	"strings"

	"github.com/klauspost/compress/gzip"

	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/zipguard"
)

// The media types of compressed files, also where they hold a tar.
const (
	Gzip  = "application/gzip"
	Bzip2 = "application/x-bzip2"
)

const gzipMagic = "\x1f\x8b\x08"

// GzipSignature tells gzip by its first bytes.
func GzipSignature(head []byte, _ string) string {
	if bytes.HasPrefix(head, []byte(gzipMagic)) {
		return Gzip
	}
	return ""
}

// Bzip2Signature tells bzip2 by its first bytes, and by those of a block or of the end after them.
func Bzip2Signature(head []byte, _ string) string {
	const block, end = "1AY&SY", "\x17\x72\x45\x38\x50\x90"
	if len(head) >= 10 && string(head[:3]) == "BZh" && (string(head[4:10]) == block || string(head[4:10]) == end) {
		return Bzip2
	}
	return ""
}

// ReadGzip reads the tar or the one file that is compressed in a gzip file, in one pass.
func ReadGzip(env *format.Env, in *format.Input) error {
	src := &source{src: env.Budget.Reader(in.Reader())}
	members := &gzipMembers{budget: env.Budget, src: bufio.NewReader(src)}
	if err := members.next(); err != nil {
		return src.explain(err)
	}
	name := cmp.Or(storedName(members.current.Name), innerName(in.Name))
	err := readCompressed(env, &decompressed{src: members, source: src}, name)
	if members.hasTrailer {
		env.Out.Note("bytes after the end of the compressed data are left out")
	}
	return err
}

// ReadBzip2 is ReadGzip for bzip2.
func ReadBzip2(env *format.Env, in *format.Input) error {
	// The decoder's table follows the digit after "BZh". A further stream can raise it to that of 9.
	const memoryPerLevel, highest = 400_000, 9
	head, _ := in.Head(len("BZh9")) // an error comes again
	if len(head) == len("BZh9") && !env.Budget.Hold(memoryPerLevel*int64(min(head[3]-'0', highest))) {
		return env.Budget.Err()
	}
	src := &source{src: env.Budget.Reader(in.Reader())}
	return readCompressed(env, &decompressed{src: bzip2.NewReader(src), source: src}, innerName(in.Name))
}

func readCompressed(env *format.Env, content io.Reader, name string) error {
	unpacked := bufio.NewReader(&sticky{src: format.Unpacked(env.Budget, content)})
	if head, _ := unpacked.Peek(blockSize); isTarHeader(head) { // an error comes again
		return readTar(env, unpacked, true)
	}
	if env.Budget.EntriesLeft() == 0 {
		return zipguard.ErrEntries
	}
	env.Budget.List(1)
	m := members{env: env}
	err := m.read(format.Attachment{Name: name, Size: -1, Content: func() (io.Reader, error) { return unpacked, nil }})
	if _, headErr := unpacked.Peek(1); err != nil && headErr != nil && m.sections == 0 {
		return err // a name alone is no text
	}
	m.lose(err)
	m.list()
	return nil
}

// innerName returns the name of a compressed file without the ending that says so.
func innerName(name string) string {
	name = name[strings.LastIndexAny(name, `/\`)+1:]
	switch extension := path.Ext(name); strings.ToLower(extension) {
	case ".gz", ".gzip", ".bz2", ".bz", ".tgz", ".tbz2":
		name = strings.TrimSuffix(name, extension)
	}
	return cmp.Or(name, "content")
}

// storedName undoes gzip's reading of a name as Latin-1, since programs write their system's bytes.
func storedName(name string) string {
	var written []byte
	for _, r := range name {
		written = append(written, byte(r))
	}
	return decodeName(written)
}

// gzipMembers joins the members of a gzip file, after which tapes and servers leave padding.
type gzipMembers struct {
	budget     *budget.Budget
	src        *bufio.Reader
	current    gzip.Reader
	hasTrailer bool
}

func (g *gzipMembers) next() error {
	const resetWork = 4 << 10
	if !g.budget.Work(resetWork) {
		return g.budget.Err()
	}
	err := g.current.Reset(g.src)
	g.current.Multistream(false)
	return err
}

func (g *gzipMembers) Read(p []byte) (int, error) {
	for {
		n, err := g.current.Read(p)
		if !errors.Is(err, io.EOF) {
			return n, err
		}
		if head, _ := g.src.Peek(len(gzipMagic)); string(head) != gzipMagic { // the source keeps its error
			g.hasTrailer = len(bytes.Trim(head, "\x00\r\n")) > 0
			return n, io.EOF
		}
		if err := g.next(); err != nil || n > 0 {
			return n, err
		}
	}
}

// A source keeps the error of a compressed file's own reader.
type source struct {
	src io.Reader
	err error
}

func (s *source) Read(p []byte) (int, error) {
	n, err := s.src.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		s.err = err
	}
	return n, err
}

// explain returns the cause of a decoder's error: that of the source, or else damage.
func (s *source) explain(err error) error {
	if errors.Is(err, io.EOF) {
		return cmp.Or(s.err, io.EOF)
	}
	return cmp.Or(s.err, zipguard.ErrInvalid)
}

// decompressed gives a decoder's bytes, and the causes of its errors.
type decompressed struct {
	src    io.Reader
	source *source
}

func (d *decompressed) Read(p []byte) (int, error) {
	n, err := d.src.Read(p)
	if err != nil {
		err = d.source.explain(err)
	}
	return n, err
}

// A sticky reader repeats its error, as the content of a member must.
type sticky struct {
	src io.Reader
	err error
}

func (s *sticky) Read(p []byte) (n int, _ error) {
	if s.err == nil {
		n, s.err = s.src.Read(p)
	}
	return n, s.err
}
