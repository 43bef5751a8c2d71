package xlsb

import (
	"github.com/docread/docread/internal/container/oleobject"
	"github.com/docread/docread/internal/container/opc"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/zipguard"
)

// DeclareObjects tells rels the class of each object on the sheet in part.
func DeclareObjects(b *budget.Budget, part *zipguard.File, rels *opc.Relationships) {
	r := &reader{budget: b.Scope()}
	defer r.budget.ReleaseAll()
	in := r.open(part)
	defer in.close()
	for in.next() {
		if in.kind == brtOleObject {
			rels.DeclareObject(r.object(in))
		}
	}
}

// object reads a BrtOleObject. A linked one has no relationship.
func (r *reader) object(in *records) (id, progID []byte) {
	const fLinked = 1 << 0
	fields := records{budget: r.budget, data: in.data} // damage here costs no cell
	fields.take(8)                                     // dwAspect and dwOleUpdate
	fields.take(4)                                     // shapeId
	flags := fields.uint16()
	r.id, r.value = r.id[:0], fields.appendString(r.value[:0])
	if flags&fLinked == 0 {
		r.id = fields.appendString(r.id)
	}
	return r.id, r.value[:min(len(r.value), oleobject.MaxProgID)]
}
