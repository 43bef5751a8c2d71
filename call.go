package docread

import (
	"context"

	"github.com/docread/docread/internal/detect"
	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/registry"
	"github.com/docread/docread/text"
)

// A call is the state of one Read or Extract.
type call struct {
	reader   *Reader
	limits   Limits
	req      Request
	typeOnly bool // no text is wanted

	ctx    context.Context
	cancel context.CancelFunc
	budget *budget.Budget
}

func (r *Reader) newCall(ctx context.Context, req Request) *call {
	c := &call{reader: r, limits: r.limits.WithDefaults(), req: req}
	c.ctx, c.cancel = context.WithTimeout(ctx, c.limits.Timeout)
	c.budget = budget.New(c.ctx, budget.Limits{
		Memory: c.limits.MaxMemoryBytes, Unpacked: c.limits.MaxUncompressedBytes, Entries: int64(c.limits.MaxArchiveEntries),
	})
	return c
}

func (c *call) close() {
	c.cancel()
	c.budget.Close()
}

// run goes the one way that data flows: bytes, detection, guard, format reader, Builder, Result.
func (c *call) run(in *format.Input) Result {
	in.MediaType, in.Name = c.req.MediaType, c.req.Name
	options := text.Options{Style: c.req.Style, Section: c.req.Section, Offset: c.req.Offset, Limit: c.req.Limit, MaxBytes: c.limits.MaxTextBytes}
	env := registry.NewEnv(text.NewBuilder(c.budget.Context(), options))
	env.Options, env.PDF = options, c.reader.engine()

	result := Result{Form: FormOpaque, MediaType: detect.Binary}
	err := fault.Recover(func() error {
		document := env.Open(env, in)
		result.MediaType, result.Extractor = document.MediaType, registry.Version(document.MediaType, env.PDF)
		if document.Read == nil || c.typeOnly {
			return document.Err
		}
		return document.Read(env)
	})
	if err == nil && in.Interrupted() {
		err = c.ctx.Err()
	}
	switch {
	case c.typeOnly:
		result.Note = "nothing was read: the limit allows no text"
	case err == nil && detect.IsPicture(result.MediaType):
		result.Form = FormImage
	default:
		result.conclude(c.ctx, env.Out, err)
	}
	return result
}
