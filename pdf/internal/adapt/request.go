package adapt

import (
	"context"
	"errors"
	"fmt"

	"github.com/docread/docread"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
)

// Request checks the size of body, and runs extract with the defaults of req
// filled in, within its time and on its budget. Any error wraps a docread.Code.
func Request(ctx context.Context, body []byte, req docread.PDFRequest,
	extract func(context.Context, docread.PDFRequest, *budget.Budget) error,
) error {
	req.Limits = req.Limits.WithDefaults()
	if req.Limit <= 0 {
		req.Limit = req.Limits.MaxTextBytes
	}
	if int64(len(body)) > req.Limits.MaxInputBytes {
		return docread.CodeInputTooLarge
	}
	ctx, cancel := context.WithTimeout(ctx, req.Limits.Timeout)
	defer cancel()
	b := budget.New(ctx, budget.Limits{
		Memory: req.Limits.MaxMemoryBytes, Unpacked: req.Limits.MaxUncompressedBytes,
		Entries: int64(req.Limits.MaxArchiveEntries), // for a fallback, which gets the context
	})
	defer b.Close()
	return withCode(extract(b.Shared(), req, b))
}

// codes is the one place where the sentinels of the engines get their codes.
var codes = []struct {
	err  error
	code docread.Code
}{
	{context.DeadlineExceeded, docread.CodeTimeout},
	{context.Canceled, docread.CodeCanceled},
	{fault.ErrResource, docread.CodeResourceExceeded},
	{fault.ErrMemory, docread.CodeResourceExceeded},
	{fault.ErrEncrypted, docread.CodeEncrypted},
	{fault.ErrNoTextLayer, docread.CodeNoTextLayer},
	{fault.ErrUnmapped, docread.CodeTextUnmapped},
}

// CodeOf returns the code of the sentinel that err wraps, and none for nil.
func CodeOf(err error) docread.Code {
	if err == nil {
		return ""
	}
	for _, c := range codes {
		if errors.Is(err, c.err) {
			return c.code
		}
	}
	return docread.CodeMalformed
}

// withCode keeps the sentinel in the chain, since it can tell more than the code.
func withCode(err error) error {
	if _, coded := errors.AsType[docread.Code](err); coded || err == nil {
		return err
	}
	return fmt.Errorf("%w: %w", CodeOf(err), err)
}

// Ended returns nil while ctx lives, and then an error that wraps both the
// context's error and its code.
func Ended(ctx context.Context) error { return withCode(ctx.Err()) }
