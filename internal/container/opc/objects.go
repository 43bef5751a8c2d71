package opc

import (
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/zipguard"
)

// DeclareObject keeps the name of the class that a part gives the object which it
// embeds by the relationship with the given ID. It reports whether the object is there.
func (r *Relationships) DeclareObject(id, progID []byte) bool {
	part := r.Part(id)
	if part == nil {
		return false
	}
	if _, known := r.pkg.progIDs[part]; !known {
		b := budget.Of(r.pkg)
		budget.Put(b, &r.pkg.progIDs, part, b.String(progID))
	}
	return true
}

// ProgID returns what DeclareObject has kept for an embedded part, and whether it was called for it.
func (p *Package) ProgID(part *zipguard.File) (progID string, declared bool) {
	progID, declared = p.progIDs[part]
	return progID, declared
}
