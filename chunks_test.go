package docread_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"github.com/docread/docread"
	"github.com/docread/docread/extracttest"
)

func TestChunksOfEveryFormatJoinToItsText(t *testing.T) {
	for _, f := range formats {
		body := f.build(numbered("Robin", 400)...)
		for _, style := range styles {
			whole := extract(reader, body, docread.Request{Style: style})
			var joined strings.Builder
			var last docread.Chunk
			for chunk, err := range reader.Chunks(background, bytes.NewReader(body), docread.Request{Style: style, Limit: 500}) {
				obeysTheRules(t, chunk.Result, 500)
				if err != nil || chunk.Offset != joined.Len() || chunk.Metadata != whole.Metadata || chunk.MediaType != whole.MediaType || last.Note != "" {
					t.Fatalf("%s, style %d: got %+v and %v", f.name, style, chunk, err)
				}
				joined.WriteString(chunk.Text)
				last = chunk
			}
			if joined.String() != whole.Text || last.Note != whole.Note {
				t.Errorf("%s, style %d: the chunks are not the whole", f.name, style)
			}
		}
	}
}

func TestAFileWithoutTextIsOneChunk(t *testing.T) {
	for name, body := range map[string][]byte{
		"empty": nil, "a picture": []byte("GIF89a\x01\x00\x01\x00\x00\x00\x00;"), "encrypted": extracttest.PDFWithPassword("secret", "Alex"),
	} {
		want, wantErr := reader.Extract(background, bytes.NewReader(body), docread.Request{})
		count := 0
		for chunk, err := range reader.Chunks(background, bytes.NewReader(body), docread.Request{}) {
			count++
			if !reflect.DeepEqual(chunk.Result, want) || !errors.Is(err, wantErr) {
				t.Errorf("%s: got %+v and %v", name, chunk, err)
			}
		}
		if count != 1 {
			t.Errorf("%s: got %d chunks", name, count)
		}
	}
}

func TestTheLastChunkTellsWhatEndedTheText(t *testing.T) {
	lines, failure := strings.Repeat("Alex rows\n", 5000), errors.New("unplugged")
	for name, c := range map[string]struct {
		limits docread.Limits
		src    io.Reader
		size   int
		code   docread.Code
		err    error
	}{
		"the source fails":   {src: io.MultiReader(strings.NewReader(lines), iotest.ErrReader(failure)), size: len(lines), code: docread.CodeMalformed, err: failure},
		"the text is capped": {limits: docread.Limits{MaxTextBytes: 20_000}, src: strings.NewReader(lines), size: 20_000},
	} {
		var last docread.Chunk
		var lastErr error
		for chunk, err := range reader.WithLimits(c.limits).Chunks(background, c.src, docread.Request{}) {
			if lastErr != nil || last.Truncated {
				t.Fatalf("%s: a chunk follows %+v", name, last)
			}
			last, lastErr = chunk, err
		}
		if last.Offset+len(last.Text) != c.size || last.Code != c.code || last.Note == "" || !errors.Is(lastErr, c.err) {
			t.Errorf("%s: got %+v and %v", name, last, lastErr)
		}
	}
}

// inBubble runs test on a long text that streams and on a PDF, whose pages come from another goroutine.
// Time is fake there, and a goroutine that is left behind fails the test.
func inBubble(t *testing.T, test func(t *testing.T, src io.Reader)) {
	t.Helper()
	for name, body := range map[string][]byte{
		"text": bytes.Repeat([]byte("Alex rows\n"), 100_000), "PDF": extracttest.PDF(numbered("Sam steers the ferry", 1000)...),
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { test(t, iotest.HalfReader(bytes.NewReader(body))) })
		})
	}
}

func TestLeavingTheLoopEndsTheReading(t *testing.T) {
	inBubble(t, func(t *testing.T, src io.Reader) {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		for chunk, err := range reader.Chunks(background, src, docread.Request{}) {
			if rest, _ := io.ReadAll(src); err != nil || chunk.MediaType == "text/plain" && len(rest) < 900_000 {
				t.Errorf("%d bytes are left, with %v", len(rest), err)
			}
			break
		}
	})
}

func TestAPanicInTheLoopIsTheCallers(t *testing.T) {
	inBubble(t, func(t *testing.T, src io.Reader) {
		defer func() {
			if got := recover(); got != "mine" {
				t.Errorf("recovered %v", got)
			}
		}()
		for range reader.Chunks(background, src, docread.Request{}) {
			panic("mine")
		}
	})
}

func TestASlowLoopDoesNotCountAgainstTheTimeout(t *testing.T) {
	inBubble(t, func(t *testing.T, src io.Reader) {
		for _, err := range reader.WithLimits(docread.Limits{Timeout: time.Second}).Chunks(background, src, docread.Request{}) {
			if err != nil {
				t.Fatal(err)
			}
			time.Sleep(time.Hour)
		}
	})
}

func TestCancellingEndsTheChunks(t *testing.T) {
	inBubble(t, func(t *testing.T, src io.Reader) {
		ctx, cancel := context.WithCancel(background)
		defer cancel()
		var last docread.Chunk
		var lastErr error
		for last, lastErr = range reader.Chunks(ctx, src, docread.Request{}) {
			cancel()
		}
		if last.Code != docread.CodeCanceled || !errors.Is(lastErr, context.Canceled) || last.Offset > 200_000 {
			t.Errorf("got %q at %d, and %v", last.Code, last.Offset, lastErr)
		}
	})
}

type slowSource struct{ io.Reader }

func (s slowSource) Read(p []byte) (int, error) {
	time.Sleep(100 * time.Millisecond)
	return s.Reader.Read(p)
}

func TestASlowSourceDoesCountAgainstTheTimeout(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		src := slowSource{strings.NewReader(strings.Repeat("Alex rows\n", 1_000_000))}
		var lastErr error
		for _, lastErr = range reader.WithLimits(docread.Limits{Timeout: time.Second}).Chunks(background, src, docread.Request{}) {
			time.Sleep(time.Minute)
		}
		if !errors.Is(lastErr, docread.CodeTimeout) {
			t.Errorf("got %v", lastErr)
		}
		time.Sleep(time.Second) // for the read that is under way
	})
}

func TestChunksGiveBackWhatTheyList(t *testing.T) {
	page := []byte("<html>" + strings.Repeat("<h2>Stop</h2><p>Alex rows</p>", 20_000))
	small := reader.WithLimits(docread.Limits{MaxMemoryBytes: 2 << 20})
	headings := 0
	for chunk, err := range small.Chunks(background, bytes.NewReader(page), docread.Request{}) {
		if err != nil {
			t.Fatal(err)
		}
		headings += len(chunk.Outline)
	}
	if headings != 20_000 {
		t.Errorf("got %d headings", headings)
	}
}
