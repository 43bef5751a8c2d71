package format

import (
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/text"
)

// An Env is all that a reader is given besides its file.
type Env struct {
	Out    *text.Builder
	Budget *budget.Budget // the one that Out charges
	// Options are those that Out was made with, as far as they are known.
	Options text.Options
	// Open is the dispatcher. It finds the type and the reader of a file, or of
	// a file within the one being read. The Document's Read goes through Run.
	Open func(env *Env, in *Input) Document
	// PDF is the caller's engine, or nil.
	PDF *PDFEngine
	// OCR is the caller's too, or nil.
	OCR *OCR

	// Password and Article are those of the caller's Request.
	Password string
	Article  bool

	// InCoroutine tells that Out may switch to the caller, so no other goroutine may write to it.
	InCoroutine bool

	// Meta takes what the file says of itself.
	Meta *Metadata

	Nest  *Nest
	depth int // of the documents around this one
}

// DefaultDepth is the limit on documents within documents where the caller names none.
const DefaultDepth = 3

// NewEnv returns the Env for reading into out, which lists attachments and knows nothing of their types.
func NewEnv(out *text.Builder) *Env {
	return &Env{Out: out, Budget: budget.Of(out), Meta: new(Metadata), Nest: &Nest{
		MaxDepth: DefaultDepth,
		TypeOf:   func(declared, _ string) string { return declared },
		Version:  func(string) string { return "" },
		Explain:  error.Error,
	}}
}

// Into returns a copy of e that writes to out, which is an Aside of e.Out.
func (e *Env) Into(out *text.Builder) *Env {
	c := *e
	c.Out = out
	return &c
}

// Run calls read, and then gives back the memory that it still holds.
func (e *Env) Run(read func(env *Env) error) error {
	defer e.Budget.ReleaseTo(e.Budget.Held())
	return read(e)
}
