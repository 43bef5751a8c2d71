package drawingml

import (
	"cmp"
	"slices"

	"github.com/docread/docread/internal/container/xmlpart"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/xmlguard"
)

// A diagram is the data part of SmartArt. Its drawing part repeats the text and is not read.
type diagram struct {
	points []*point
	byID   map[string]*point
	held   int
}

type point struct {
	text     []byte
	children []child
	isRoot   bool
	written  bool
}

type child struct {
	*point
	order int
}

// diagram writes the points as the nested list that their author typed. The
// part has them in the order of their making.
func (r *Reader) diagram(x *xmlguard.Scanner) {
	d := diagram{byID: map[string]*point{}}
	for d.held <= maxDiagramBytes && x.Next() {
		if x.Kind() != xmlguard.Start {
			continue
		}
		switch string(x.Name()) {
		case "pt":
			d.readPoint(x)
		case "cxn":
			d.readConnection(x)
		}
	}
	for _, p := range d.points {
		if p.isRoot {
			r.writePoints(p, -1)
		}
	}
	for _, p := range d.points {
		r.writePoints(p, 0)
	}
	if d.held > maxDiagramBytes {
		r.Out.Lost("a diagram", fault.ErrResource)
	}
}

func (d *diagram) readPoint(x *xmlguard.Scanner) {
	kind := x.Attr("type")
	if string(kind) == "pres" { // a shape that presents other points
		return
	}
	id, p := string(x.Attr("modelId")), &point{isRoot: string(kind) == "doc"}
	for depth := x.Depth(); len(p.text) < maxDiagramBytes-d.held && x.NextIn(depth); {
		if x.Kind() != xmlguard.Start {
			continue
		}
		switch name := string(x.Name()); {
		case name == "t" && x.Depth() > depth+1:
			p.text = x.AppendText(p.text, maxDiagramBytes-d.held)
		case (name == "p" || name == "br") && len(p.text) > 0:
			p.text = append(p.text, '\n')
		}
	}
	d.points, d.byID[id] = append(d.points, p), p
	d.held += len(id) + len(p.text) + 2*entryOverhead
}

func (d *diagram) readConnection(x *xmlguard.Scanner) {
	if kind := x.Attr("type"); kind != nil && string(kind) != "parOf" {
		return
	}
	from, to := d.byID[string(x.Attr("srcId"))], d.byID[string(x.Attr("destId"))]
	if from != nil && to != nil {
		from.children = append(from.children, child{to, xmlpart.Int(x.Attr("srcOrd"), 0)})
		d.held += entryOverhead
	}
}

// writePoints writes what is not yet written of the tree under root, whose depth is given.
func (r *Reader) writePoints(root *point, depth int) {
	type visit struct {
		*point
		depth int
	}
	for stack := []visit{{root, depth}}; len(stack) > 0; {
		v := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; v.written {
			continue
		}
		v.written = true
		if len(v.text) > 0 {
			r.Sink.Item(v.depth, "")
			r.Sink.Text(v.text)
		}
		slices.SortStableFunc(v.children, func(a, b child) int { return cmp.Compare(a.order, b.order) })
		for _, c := range slices.Backward(v.children) {
			stack = append(stack, visit{c.point, v.depth + 1})
		}
	}
}
