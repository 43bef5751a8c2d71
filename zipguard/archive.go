// Package zipguard reads zip archives from strangers.
//
// It counts entries before it allocates them, refuses a name that occurs twice,
// and charges every byte it inflates to one budget for the whole archive, so
// neither a bomb nor overlapping or reopened entries can cost more than the
// caller allows.
package zipguard

import (
	"context"
	"errors"
	"io"
	"strings"

	"github.com/docread/docread/internal/format/budget"
)

// The errors of an Archive, besides those of its context and its source.
var (
	ErrInvalid = errors.New("zipguard: invalid archive")
	ErrEntries = errors.New("zipguard: too many entries")
	ErrSize    = errors.New("zipguard: too large when inflated")
)

// Limits bound one Archive. Zero allows nothing.
type Limits struct {
	MaxEntries           int
	MaxUncompressedBytes int64 // over all reads of all entries
}

// An Archive is an open zip file. It is not safe for concurrent use, but
// several of its entries may be open at once.
type Archive struct {
	budgetLink
	budget   *budget.Budget
	src      io.ReaderAt
	size     int64
	limits   Limits
	inflated int64
	consumed int64 // stored bytes read
	files    []*File
	index    index
	twins    [twinSlots]twin
	lenient  bool // opened by Salvage
	flaws    Flaws
}

// budgetLink lets the readers of this module find an Archive's budget.
type budgetLink = budget.Link

// A File is an entry of an Archive.
type File struct {
	// Name has slashes between folders and none at its start. It is not
	// cleaned further, so it is not safe as a path on disk.
	Name string
	// Size is the inflated size that the entry declares.
	Size int64

	archive    *Archive
	offset     int64 // of the local header
	compressed int64
	crc        uint32
	flags      uint16
	method     uint16
	ambiguous  bool // a later entry has the same name in another letter case
}

// Open reads the directory of the archive of the given size in src. It returns
// ErrEntries or ErrInvalid, or the error of src or ctx. Reading entries fails once ctx is done.
func Open(ctx context.Context, src io.ReaderAt, size int64, limits Limits) (*Archive, error) {
	return open(ctx, &Archive{src: src, size: size, limits: limits})
}

func open(ctx context.Context, a *Archive) (*Archive, error) {
	a.budget = budget.From(ctx, budget.Unlimited)
	a.budgetLink = a.budget.Link()
	a.limits.MaxEntries = min(a.limits.MaxEntries, a.budget.EntriesLeft())
	if err := a.readDirectory(); err != nil {
		return nil, err
	}
	if err := a.buildIndex(); err != nil {
		return nil, err
	}
	// Outside a Reader's call, limits alone bound the directory, and what is read
	// from the entries has the default limit on memory.
	a.budget = budget.From(ctx, budget.DefaultMemory)
	a.budgetLink = a.budget.Link()
	return a, nil
}

// Files returns the entries other than folders, in the directory's order. The
// caller must not change them.
func (a *Archive) Files() []*File { return a.files }

// Find returns the entry of the given name, whatever its letter case and its
// slashes, or nil if there is none. Where two entries match, opening the result
// gives ErrInvalid.
func (a *Archive) Find(name string) *File {
	if len(a.files) == 0 {
		return nil
	}
	a.budget.Work(budget.Step + len(name))
	f := a.index.find(normalize(name)).file
	if f != nil && f.ambiguous {
		return &File{Name: name}
	}
	return f
}

// Afford returns ErrSize if the declared sizes of files are more than the
// budget has left. It lets a reader refuse a set of parts before inflating any.
// Nil files count as empty.
func (a *Archive) Afford(files ...*File) error {
	left := a.left()
	for _, f := range files {
		if f == nil {
			continue
		}
		if f.Size > left {
			return ErrSize
		}
		left -= f.Size
	}
	return nil
}

// left returns the bytes that both the archive's limit and the call's allow.
func (a *Archive) left() int64 {
	return min(a.limits.MaxUncompressedBytes-a.inflated, a.budget.UnpackedLeft())
}

// Inflated returns the bytes that have been charged to the budget.
func (a *Archive) Inflated() int64 { return a.inflated }

func normalize(name string) string {
	if name != "" && name[0] != '.' && name[0] != '/' && !strings.Contains(name, `\`) {
		return name
	}
	return strings.TrimLeft(strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "./"), "/")
}

// readAt fills p. A range outside the archive is ErrInvalid.
func (a *Archive) readAt(p []byte, offset int64) error {
	if offset < 0 || offset > a.size-int64(len(p)) {
		return ErrInvalid
	}
	n, err := a.src.ReadAt(p, offset)
	switch {
	case n == len(p):
		return nil
	case err == nil, errors.Is(err, io.EOF):
		return ErrInvalid
	}
	return err
}
