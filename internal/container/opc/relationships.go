package opc

import (
	"bytes"
	"path"
	"strings"

	"github.com/docread/docread/internal/container/xmlpart"
	"github.com/docread/docread/internal/format/fault"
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
	relationshipOverhead = 128 // bytes that a Relationship costs besides its strings
	indexFrom            = 16  // fewer relationships are quicker to search than to index
)

// Relationships are those of one part. They are read on first use. The zero value has none.
type Relationships struct {
	pkg    *Package
	source string
	loaded bool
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

// Err returns what went wrong in reading the relationships, if they were
// needed. Those before the trouble are kept. To have none is no error.
func (r *Relationships) Err() error { return r.err }

// All returns the relationships in the order written. The caller must not change them.
func (r *Relationships) All() []Relationship {
	if r.loaded || r.pkg == nil {
		return r.all
	}
	r.loaded = true
	folder, name := path.Split(r.source)
	if part := r.pkg.Find(folder + "_rels/" + name + ".rels"); part != nil {
		if err := xmlpart.Scan(part, r.read); err != nil {
			r.err = err
		}
	}
	return r.all
}

func (r *Relationships) read(x *xmlguard.Scanner) {
	held := 0
	for x.NextChild(0); x.NextChild(1); {
		id, kind, target := x.Attr("Id"), x.Attr("Type"), bytes.TrimSpace(x.Attr("Target"))
		kind = kind[bytes.LastIndexByte(kind, '/')+1:]
		if len(target) == 0 || len(target) > maxTarget {
			continue
		}
		if held += len(id) + len(kind) + len(target) + relationshipOverhead; held > maxRelationshipBytes {
			r.err = fault.ErrResource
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
		r.byID = make(map[string]int, len(all))
		for i := len(all) - 1; i >= 0; i-- {
			r.byID[all[i].ID] = i
		}
	}
	i, found := r.byID[string(id)]
	if !found {
		return Relationship{}, false
	}
	return all[i], true
}

// Target returns the part that rel leads to, or nil if it is external or missing.
func (r *Relationships) Target(rel Relationship) *zipguard.File {
	if rel.External {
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
