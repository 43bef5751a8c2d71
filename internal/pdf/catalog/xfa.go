package catalog

import (
	"bytes"
	"cmp"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/pdf/file"
	"github.com/docread/docread/internal/pdf/syntax"
	"github.com/docread/docread/xmlguard"
)

const maxFieldDepth = 64 // bounds recursion

// An XFA is what the pages of a file lack of its XFA form (ISO 32000-2, annex K).
type XFA struct {
	// Values has a line for each filled field, with its name. The document's Meter holds it.
	Values string
	// Note is empty if the pages lack nothing.
	Note string
}

// ReadXFA reads the data of a dynamic form, whose pages are only a placeholder,
// or of a static one whose fields were left empty.
func ReadXFA(doc *file.Document) XFA {
	form := doc.Catalog.Dict("AcroForm")
	if !form.Has("XFA") {
		return XFA{}
	}
	fields := fieldWalk{doc: doc, memory: doc.Meter.Scope()}
	defer fields.memory.ReleaseAll()
	fields.visit(form.Raw("Fields"), 0)
	dynamic := doc.Catalog.Get("NeedsRendering").Bool(false) || !fields.found
	if !dynamic && fields.filled {
		return XFA{}
	}
	values, err := readDatasets(doc, form.Get("XFA"))
	switch {
	case err != nil:
		return XFA{values, "this is an XFA form, whose data could not be read in full"}
	case dynamic:
		return XFA{values, "this is an XFA form: any filled values follow the last page, and the form's own wording is left out"}
	case values != "":
		return XFA{values, "the filled values of this XFA form follow the last page"}
	}
	return XFA{}
}

// A fieldWalk looks for a field that is filled.
type fieldWalk struct {
	doc           *file.Document
	memory        *budget.Budget
	seen          map[uint32]bool
	found, filled bool
}

func (w *fieldWalk) visit(fields syntax.Object, depth int) {
	for o := range w.doc.Elements(fields) {
		if w.filled || depth == maxFieldDepth {
			return
		}
		if o.Kind != syntax.Ref || w.seen[o.Num] || !budget.Put(w.memory, &w.seen, o.Num, true) {
			continue
		}
		field := w.doc.Dict(o)
		w.found, w.filled = true, textOf(w.doc, field.Get("V")) != ""
		w.visit(field.Raw("Kids"), depth+1)
	}
}

// readDatasets finds the data in one stream, or in a list of named packets.
func readDatasets(doc *file.Document, packets syntax.Object) (string, error) {
	stream, wanted := doc.Dict(packets), false
	for o := range doc.Elements(packets) {
		if wanted {
			stream = doc.Dict(o)
			break
		}
		wanted = textOf(doc, o) == "datasets"
	}
	if !stream.Exists() {
		return "", nil
	}
	buffer := doc.NewBuffer()
	defer buffer.Release()
	data, err := doc.Stream(stream, buffer)
	x := xmlguard.NewScanner(doc.Meter.Reader(bytes.NewReader(data)))
	defer x.Close()
	v := valueWriter{x: x, memory: doc.Meter.Scope()}
	defer v.memory.ReleaseAll()
	for x.Next() {
		if x.Kind() == xmlguard.Start && string(x.Name()) == "datasets" {
			v.datasets()
			break
		}
	}
	return doc.Meter.String(bytes.TrimSpace(v.lines)), cmp.Or(err, x.Err())
}

// A valueWriter turns the elements that hold text into lines.
type valueWriter struct {
	x                  *xmlguard.Scanner
	memory             *budget.Budget
	lines, name, value []byte
	picture            bool // the value is one, in base64
}

func (v *valueWriter) datasets() {
	for depth := v.x.Depth(); v.x.NextChild(depth); {
		if string(v.x.Name()) == "data" {
			v.data()
		}
	}
}

func (v *valueWriter) data() {
	x, richDepth := v.x, 0
	for depth := x.Depth(); x.NextIn(depth); {
		switch {
		case x.Kind() == xmlguard.Text:
			budget.Append(v.memory, &v.value, x.Text()...)
		case richDepth > 0:
			if name := string(x.Name()); name == "p" || name == "br" || name == "li" {
				budget.Append(v.memory, &v.value, ' ')
			}
			if x.Kind() == xmlguard.End && x.Depth() == richDepth {
				richDepth = 0
			}
		case x.Kind() == xmlguard.End:
			v.flush()
		case string(x.Name()) == "body" && v.isXHTML():
			richDepth = x.Depth()
		default:
			v.flush()
			v.name, v.picture = v.name[:0], bytes.HasPrefix(x.Attr("contentType"), []byte("image/"))
			budget.Append(v.memory, &v.name, x.Name()...)
		}
	}
}

// isXHTML tells the body of a field's rich text, which names the version of its writer, from a field called "body".
func (v *valueWriter) isXHTML() bool {
	return v.x.Attr("APIVersion") != nil || v.x.Attr("spec") != nil || v.x.Attr("style") != nil
}

func (v *valueWriter) flush() {
	value := bytes.TrimSpace(v.value)
	if len(value) > 0 && !v.picture && v.memory.Work(len(v.name)) && budget.Grow(v.memory, &v.lines, len(v.name)+len(value)+len(": \n")) {
		v.lines = append(append(v.lines, v.name...), ": "...)
		v.lines = append(append(v.lines, value...), '\n')
	}
	v.value = v.value[:0]
}
