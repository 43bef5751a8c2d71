package msg

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"

	"github.com/docread/docread/internal/format/fault"
)

// Compressed RTF, from [MS-OXRTFCP].
const (
	compressedHeaderSize = 16
	compressionOffset    = 8
	dictionarySize       = 4096
	minMatch             = 2

	initialDictionary = `{\rtf1\ansi\mac\deff0\deftab720{\fonttbl;}{\f0\fnil \froman \fswiss \fmodern \fscript ` +
		`\fdecor MS Sans SerifSymbolArialTimes New RomanCourier{\colortbl\red0\green0\blue0` + "\r\n" +
		`\par \pard\plain\f0\fs20\b\i\u\tab\tx`
)

// decompress returns the RTF in src, and charges for what it expands. The sizes
// and the checksum in the header are ignored: producers get them wrong, and the
// RTF shows whether it is whole.
func decompress(src io.Reader, charge func(int64) error) (io.Reader, error) {
	buffered := bufio.NewReader(src)
	header, err := buffered.Peek(compressedHeaderSize)
	if errors.Is(err, io.EOF) {
		err = fault.ErrMalformed
	}
	if err != nil {
		return nil, err
	}
	compression := string(header[compressionOffset:][:len("LZFu")])
	_, _ = buffered.Discard(compressedHeaderSize) // they have been peeked
	switch compression {
	case "MELA":
		return buffered, nil
	case "LZFu":
		e := &expander{src: buffered, charge: charge}
		e.write = copy(e.dictionary[:], initialDictionary)
		return e, nil
	}
	return nil, fault.ErrMalformed
}

type expander struct {
	src        *bufio.Reader
	charge     func(int64) error
	dictionary [dictionarySize]byte
	write      int
	read, left int  // of the match being copied
	flags      uint // a bit for each token to come, under a leading one
	err        error
}

func (e *expander) Read(p []byte) (int, error) {
	n := 0
	for n < len(p) && e.err == nil {
		if e.left == 0 {
			e.err = e.token()
			continue
		}
		p[n] = e.dictionary[e.read]
		e.dictionary[e.write] = p[n]
		e.read, e.write = (e.read+1)%dictionarySize, (e.write+1)%dictionarySize
		n, e.left = n+1, e.left-1
	}
	if err := e.charge(int64(n)); err != nil {
		return 0, err
	}
	return n, e.err
}

// token reads the next literal or reference, either of which sets up a match.
func (e *expander) token() error {
	if e.flags <= 1 {
		control, err := e.src.ReadByte()
		e.flags = 1<<8 | uint(control)
		return err
	}
	isReference := e.flags&1 != 0
	e.flags >>= 1
	first, err := e.src.ReadByte()
	if err != nil || !isReference {
		e.dictionary[e.write], e.read, e.left = first, e.write, 1
		return err
	}
	second, err := e.src.ReadByte()
	reference := int(binary.BigEndian.Uint16([]byte{first, second}))
	e.read, e.left = reference>>4, reference&0x0f+minMatch
	if err == nil && e.read == e.write {
		return io.EOF
	}
	return err
}
