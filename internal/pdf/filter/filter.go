// Package filter decodes the stream filters that can hold text (ISO 32000-2, 7.4).
package filter

import (
	"bytes"
	"errors"
	"io"
	"sync"

	"github.com/klauspost/compress/flate"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/pdf/meter"
	"github.com/docread/docread/internal/pdf/syntax"
)

// chunkBytes is how much a filter writes between two charges to the budget.
const chunkBytes = 32 << 10

// Overrun is more than a filter writes, and charges, beyond its limit.
const Overrun = 2 * chunkBytes

// What was decoded before one of these errors is returned with it.
var (
	ErrDamaged = errors.New("pdf: damaged stream")
	ErrTooLong = errors.New("pdf: stream too long")
)

// A Spec is a filter with its parameters.
type Spec struct {
	Name                             []byte
	Predictor, Colors, Bits, Columns int
	// LateChange is set when EarlyChange is 0.
	LateChange bool
}

// An output is the growing result of one filter.
type output struct {
	data    []byte
	end     int // the length at which to stop
	charged int
	meter   *meter.Meter
}

// Reserve is budget.Grow for a stream that is of no use beyond most bytes. It
// doubles the buffer, since smaller steps leave several times its size as garbage.
func Reserve(b *budget.Budget, data *[]byte, n, most int) bool {
	have := len(*data)
	if cap(*data)-have >= n {
		return true
	}
	larger, ok := budget.Make[byte](b, max(int64(have)+int64(n), min(2*int64(have), int64(most)+int64(n), b.Room())))
	if !ok {
		return false
	}
	copy(larger, *data)
	budget.Free(b, data)
	*data = larger[:have]
	return true
}

func (o *output) reserve(n int) bool {
	return cap(o.data)-len(o.data) >= n || Reserve(o.meter.Budget, &o.data, n, o.end+chunkBytes)
}

// check charges what has been written and says why to stop, if it is time.
func (o *output) check() error {
	written := len(o.data) - o.charged
	o.charged = len(o.data)
	switch {
	case !o.meter.Inflate(written):
		return o.meter.Err()
	case len(o.data) > o.end:
		return ErrTooLong
	}
	return nil
}

// room is check and reserve for filters that write a few bytes at a time.
func (o *output) room(n int) error {
	if !o.reserve(n) {
		return o.meter.Err()
	}
	if len(o.data)-o.charged < chunkBytes && len(o.data) <= o.end {
		return nil
	}
	return o.check()
}

// Decode appends to dst at most limit bytes of what src decodes to. The capacity
// of dst and of the result is held by m.
func Decode(dst, src []byte, spec Spec, limit int, m *meter.Meter) ([]byte, error) {
	if !m.Work(len(src)) {
		return dst, m.Err()
	}
	out := output{data: dst, end: len(dst) + limit, charged: len(dst), meter: m}
	var err error
	predicted := false
	switch string(spec.Name) {
	case "FlateDecode", "Fl":
		err, predicted = inflate(&out, src), true
	case "LZWDecode", "LZW":
		err, predicted = decodeLZW(&out, src, spec.LateChange), true
	case "ASCII85Decode", "A85":
		err = decodeASCII85(&out, src)
	case "ASCIIHexDecode", "AHx":
		digits, _, _ := bytes.Cut(src, []byte(">"))
		if out.reserve(len(digits)/2 + 1) {
			out.data = syntax.AppendString(out.data, syntax.HexString, digits)
		}
	case "RunLengthDecode", "RL":
		err = decodeRunLength(&out, src)
	default:
		return dst, ErrDamaged
	}
	if stop := out.check(); stop != nil {
		err = stop
	}
	data := out.data[:min(len(out.data), out.end)]
	if predicted && spec.Predictor > 1 {
		n, ok := unpredict(data[len(dst):], spec)
		data = data[:len(dst)+n]
		if !ok && err == nil {
			err = ErrDamaged
		}
	}
	return data, err
}

type inflater struct {
	source bytes.Reader
	reader io.Reader
}

var inflaters = sync.Pool{New: func() any {
	z := new(inflater)
	z.reader = flate.NewReader(&z.source)
	return z
}}

func hasZlibHeader(src []byte) bool {
	const deflate = 8
	return len(src) >= 2 && src[0]&0x0F == deflate && (int(src[0])<<8|int(src[1]))%31 == 0
}

// inflate ignores the checksum, as viewers do: many producers get it wrong.
func inflate(out *output, src []byte) error {
	if trimmed := src[syntax.SkipSpace(src, 0):]; hasZlibHeader(trimmed) {
		src = trimmed[2:]
	} else if len(trimmed) == 0 {
		return nil
	}
	// The decompressor fills its window before it gives anything, so it gets no more than a short prefix should need.
	const shortPrefix, slack = 16 << 10, 1 << 10
	if start := len(out.data); out.end-start < shortPrefix && len(src) > out.end-start+slack {
		if err := inflateRaw(out, src[:out.end-start+slack]); len(out.data) > out.end || out.meter.Err() != nil {
			return err
		}
		out.data, out.charged = out.data[:start], start
	}
	return inflateRaw(out, src)
}

func inflateRaw(out *output, src []byte) error {
	z := inflaters.Get().(*inflater)
	defer func() {
		z.source.Reset(nil)
		inflaters.Put(z)
	}()
	z.source.Reset(src)
	if z.reader.(flate.Resetter).Reset(&z.source, nil) != nil {
		return ErrDamaged
	}
	for {
		if !out.reserve(chunkBytes) {
			return out.meter.Err()
		}
		n, err := z.reader.Read(out.data[len(out.data) : len(out.data)+chunkBytes])
		out.data = out.data[:len(out.data)+n]
		if stop := out.check(); stop != nil {
			return stop
		}
		switch {
		case err == nil:
		case errors.Is(err, io.EOF), endsWithFlush(src) && z.source.Len() == 0:
			return nil
		default:
			return ErrDamaged
		}
	}
}

// endsWithFlush recognises a stream that was flushed but never closed.
func endsWithFlush(src []byte) bool {
	return bytes.HasSuffix(bytes.TrimRight(src, "\r\n"), []byte{0, 0, 0xFF, 0xFF})
}

func decodeRunLength(out *output, src []byte) error {
	const endOfData = 128
	for len(src) > 1 && src[0] != endOfData {
		if err := out.room(endOfData); err != nil {
			return err
		}
		length := int(src[0])
		if length > endOfData {
			for range 257 - length {
				out.data = append(out.data, src[1])
			}
			src = src[2:]
			continue
		}
		if length+2 > len(src) {
			out.data = append(out.data, src[1:]...)
			return ErrDamaged
		}
		out.data = append(out.data, src[1:length+2]...)
		src = src[length+2:]
	}
	return nil
}
