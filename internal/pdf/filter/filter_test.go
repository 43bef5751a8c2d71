package filter

import (
	"bytes"
	"compress/flate"
	"compress/lzw"
	"compress/zlib"
	"encoding/ascii85"
	"errors"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/pdf/meter"
	"github.com/docread/docread/internal/testing/readtest"
)

func encode(data string, wrap func(io.Writer) io.WriteCloser) string {
	var out bytes.Buffer
	w := wrap(&out)
	_, _ = io.WriteString(w, data)
	_ = w.Close()
	return out.String()
}

func zipped(data string) string {
	return encode(data, func(w io.Writer) io.WriteCloser { return zlib.NewWriter(w) })
}

func named(name string) Spec { return Spec{Name: []byte(name)} }

func predicted(predictor, colors, columns int) Spec {
	return Spec{Name: []byte("Fl"), Predictor: predictor, Colors: colors, Bits: 8, Columns: columns}
}

var decodeCases = []struct {
	name      string
	spec      Spec
	src, want string
	err       error
}{
	{"Flate", named("FlateDecode"), zipped("Alex"), "Alex", nil},
	{"Flate without its checksum", named("Fl"), zipped("Alex")[:len(zipped("Alex"))-4], "Alex", nil},
	{"Flate without its header", named("Fl"), encode("Alex", func(w io.Writer) io.WriteCloser {
		z, _ := flate.NewWriter(w, flate.BestSpeed)
		return z
	}), "Alex", nil},
	{"Flate that was flushed and not closed", named("Fl"), "\x78\x01\x00\x01\x00\xfe\xffA\x00\x00\x00\xff\xff", "A", nil},
	{"Flate cut short", named("Fl"), "\x78\x01\x00\x09\x00\xf6\xffAlex", "Alex", ErrDamaged},
	{"a stream over the limit", named("Fl"), zipped("0123456789abcdefg"), "0123456789abcdef", ErrTooLong},
	{"the start of a long stream", named("Fl"), "\x78\x01\x01\x00\x10\xff\xef" + strings.Repeat("Alex", 1024), "AlexAlexAlexAlex", ErrTooLong},
	{"a short text in a long stream", named("Fl"), "\x78\x01\x00\x02\x00\xfd\xffAl" + strings.Repeat("\x00\x00\x00\xff\xff", 400) + "\x01\x02\x00\xfd\xffex", "Alex", nil},
	{"the LZW example of the specification", named("LZWDecode"), "\x80\x0B\x60\x50\x22\x0C\x0C\x85\x01", "-----A---B", nil},
	{"an LZW code from the future", named("LZW"), "\x80\x7F\xFF", "", ErrDamaged},
	{"ASCII85 with z and a short group", named("A85"), "z6#:+W\nEc1~>junk", "\x00\x00\x00\x00Alexro", nil},
	{"ASCII85 up to a wrong character", named("A85"), "6#:+WEc\x011", "Alex", ErrDamaged},
	{"ASCII85 with z inside a group", named("A85"), "6#:+WEz", "Alex", ErrDamaged},
	{"ASCII85 with a digit left over", named("A85"), "<~6#:+WE~>", "Alex", nil},
	{"a first row that averages", predicted(15, 1, 2), zipped("\x03\x04\x01"), "\x04\x03", nil},
	{"ASCIIHex", named("AHx"), "41 6c6>ff", "Al`", nil},
	{"RunLength", named("RL"), "\x01Al\xfex\x80\x00junk", "Alxxx", nil},
	{"RunLength cut short", named("RL"), "\x05Al", "Al", ErrDamaged},
	{"each PNG row filter", predicted(15, 1, 2), zipped("\x00\x01\x02\x01\x03\x01\x02\x01\x01\x03\x01\x01\x04\x01\x01"), "\x01\x02\x03\x04\x04\x05\x03\x05\x04\x06", nil},
	{"the TIFF predictor", predicted(2, 2, 2), zipped("\x01\x02\x01\x01\x05\x05\x01\x01"), "\x01\x02\x02\x03\x05\x05\x06\x06", nil},
	{"absurd columns", predicted(12, 1, 1<<30), zipped("Alex"), "", ErrDamaged},
	{"a picture's filter", named("DCTDecode"), "Alex", "", ErrDamaged},
}

func TestDecode(t *testing.T) {
	for _, c := range decodeCases {
		t.Run(c.name, func(t *testing.T) {
			got, err := Decode(nil, []byte(c.src), c.spec, 16, newMeter(t, 1<<20))
			if string(got) != c.want || !errors.Is(err, c.err) {
				t.Errorf("got %q, %v; want %q, %v", got, err, c.want, c.err)
			}
		})
	}
}

func TestDecodeUndoesTheStandardLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	data := make([]byte, 200_000)
	for i := range data {
		data[i] = byte(random.IntN(1 + i/10_000))
	}
	for name, wrap := range map[string]func(io.Writer) io.WriteCloser{
		"LZW": func(w io.Writer) io.WriteCloser { return lzw.NewWriter(w, lzw.MSB, 8) },
		"A85": ascii85.NewEncoder,
		"Fl":  func(w io.Writer) io.WriteCloser { return zlib.NewWriter(w) },
	} {
		src, spec := []byte(encode(string(data), wrap)), Spec{Name: []byte(name), LateChange: true}
		if got, err := Decode(nil, src, spec, len(data), newMeter(t, 1<<20)); err != nil || !bytes.Equal(got, data) {
			t.Errorf("%s: got %d bytes, %v", name, len(got), err)
		}
		if _, err := Decode(nil, src, spec, len(data), newMeter(t, 1000)); !errors.Is(err, fault.ErrResource) {
			t.Errorf("%s: over budget, got %v", name, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, c := range decodeCases {
		f.Add(string(c.spec.Name), []byte(c.src), c.spec.Predictor, c.spec.Colors, c.spec.Bits, c.spec.Columns)
	}
	f.Fuzz(func(t *testing.T, name string, src []byte, predictor, colors, bits, columns int) {
		readtest.Cheap(t, func() {
			const limit = 1 << 16
			spec := Spec{Name: []byte(name), Predictor: predictor, Colors: colors, Bits: bits, Columns: columns}
			if got, _ := Decode(nil, src, spec, limit, meter.New(readtest.SmallBudget(t), 0)); len(got) > limit {
				t.Errorf("got %d bytes", len(got))
			}
		})
	})
}

func newMeter(t *testing.T, unpacked int64) *meter.Meter {
	return meter.New(budget.New(t.Context(), budget.Limits{Memory: budget.DefaultMemory, Unpacked: unpacked}), 0)
}
