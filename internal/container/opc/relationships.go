package opc

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/docread/docread/internal/container/xmlpart"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/xmlguard"
	"github.com/docread/docread/zipguard"
)

// A Relationship leads from a part to another part or to a URL.
type Relationship struct {
	ID string
	// Kind is the last segment of the type, such as "worksheet" or "styles",
	// which Strict and transitional packages share.
	Kind     string
	Target   string // as written
	External bool
}

const (
	indexFrom      = 16  // fewer relationships are quicker to search than to index
	usualSize      = 140 // bytes of XML for one relationship
	indexEntrySize = 64  // bytes, with the room that a map leaves free
)

// Relationships are those of one part. They are read on first use, and held
// against the package's budget until Free. The zero value has none.
type Relationships struct {
	pkg    *Package
	source string
	memory *budget.Budget // a scope; nil until they are read
	all    []Relationship
	byID   map[string]int
	err    error
}

// Relationships returns the relationships of source, or those of the package
// itself if source is nil.
func (p *Package) Relationships(source *zipguard.File) *Relationships {
	r := &Relationships{pkg: p}
	if source != nil {
		r.source = source.Name
	}
	return r
}

// Free gives back the memory of r, which then has no relationships and keeps
// its Err. A reader calls it for each part that it has finished.
func (r *Relationships) Free() {
	if r.memory != nil {
		r.memory.ReleaseAll()
	}
	*r = Relationships{err: r.err}
}

// Err returns what went wrong in reading the relationships, if they were
// needed. Those before the trouble are kept. To have none is no error.
func (r *Relationships) Err() error { return r.err }

// All returns the relationships in the order written. The caller must not change them.
func (r *Relationships) All() []Relationship {
	if r.memory != nil || r.pkg == nil {
		return r.all
	}
	r.memory = budget.Of(r.pkg).Scope()
	folder, name := path.Split(r.source)
	if part := r.pkg.Find(folder + "_rels/" + name + ".rels"); part != nil {
		budget.Grow(r.memory, &r.all, int(min(part.Size/usualSize, indexFrom)))
		if err := xmlpart.Scan(part, r.read); err != nil {
			r.err = err
		}
	}
	return r.all
}

func (r *Relationships) read(x *xmlguard.Scanner) {
	for x.NextChild(0); x.NextChild(1); {
		id, kind, target := x.Attr("Id"), x.Attr("Type"), bytes.TrimSpace(x.Attr("Target"))
		kind = kind[bytes.LastIndexByte(kind, '/')+1:]
		if len(target) == 0 || len(target) > maxTarget {
			continue
		}
		if !budget.Grow(r.memory, &r.all, 1) || !r.memory.Hold(int64(len(id)+len(kind)+len(target))) {
			r.err = r.memory.Err()
			return
		}
		joined := string(id) + string(kind) + string(target) // one allocation for the three
		r.all = append(r.all, Relationship{
			ID:       joined[:len(id)],
			Kind:     joined[len(id) : len(id)+len(kind)],
			Target:   joined[len(id)+len(kind):],
			External: string(x.Attr("TargetMode")) == "External",
		})
	}
}

// Get returns the first relationship with the given ID.
func (r *Relationships) Get(id []byte) (Relationship, bool) {
	if len(id) == 0 {
		return Relationship{}, false
	}
	all := r.All()
	if len(all) < indexFrom {
		for _, rel := range all {
			if rel.ID == string(id) {
				return rel, true
			}
		}
		return Relationship{}, false
	}
	if r.byID == nil {
		r.index()
	}
	i, found := r.byID[string(id)]
	if !found {
		return Relationship{}, false
	}
	return all[i], true
}

func (r *Relationships) index() {
	if !r.memory.Hold(int64(len(r.all)) * indexEntrySize) {
		return
	}
	r.byID = make(map[string]int, len(r.all))
	for i, rel := range slices.Backward(r.all) {
		if !r.memory.Work(budget.Step + len(rel.ID)) {
			return
		}
		r.byID[rel.ID] = i
	}
}

// Target returns the part that rel leads to, or nil if it is external or missing.
func (r *Relationships) Target(rel Relationship) *zipguard.File {
	if rel.External || r.pkg == nil {
		return nil
	}
	return r.pkg.Resolve(r.source, rel.Target)
}

// Part returns the part that the relationship with the given ID leads to, or nil.
func (r *Relationships) Part(id []byte) *zipguard.File {
	rel, _ := r.Get(id)
	return r.Target(rel)
}

// URL returns the target of the external relationship with the given ID, or "".
func (r *Relationships) URL(id []byte) string {
	if rel, _ := r.Get(id); rel.External {
		return rel.Target
	}
	return ""
}

// Find returns the part that the first relationship of a kind leads to. Failing
// that it returns the part at usual, a target such as "styles.xml" that may be
// empty, or else nil.
func (r *Relationships) Find(kind, usual string) *zipguard.File {
	if r.pkg == nil || !budget.Of(r.pkg).Work(budget.Step*len(r.All())) {
		return nil
	}
	tries := 0
	for _, rel := range r.All() {
		if tries < maxTries && strings.EqualFold(rel.Kind, kind) {
			tries++
			if part := r.Target(rel); part != nil {
				return part
			}
		}
	}
	return r.pkg.Resolve(r.source, usual)
}
