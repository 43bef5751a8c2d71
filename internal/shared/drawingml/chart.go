package drawingml

import (
	"bytes"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/shared/tape"
	"github.com/docread/docread/xmlguard"
)

// A chart writes titles, series names and labels. Every series repeats the
// categories, so each is written once.
type chart struct {
	*Reader
	memory  *budget.Budget // a scope, which holds seen
	seen    map[string]bool
	scratch []byte

	categories tape.Tape // wait for the names of all series
}

func (r *Reader) chart(x *xmlguard.Scanner) {
	c := chart{Reader: r, memory: budget.Of(r.Out).Scope(), categories: tape.New(r.Sink)}
	c.children(x)
	c.categories.Flush()
	c.categories.Free()
	c.memory.ReleaseAll()
	r.Sink.Paragraph()
}

func (c *chart) children(x *xmlguard.Scanner) {
	for depth := x.Depth(); !c.Out.Full() && x.NextChild(depth); {
		switch string(x.Name()) {
		case "val", "yVal", "bubbleSize", "numRef", "numLit", "numDim", "errBars":
		case "spPr", "txPr", "extLst", "pivotFmts", "printSettings":
		case "rich":
			c.textBody(x)
		case "tx":
			c.Sink.Paragraph()
			c.children(x)
		case "cat", "xVal", "strDim":
			c.putOff(x)
		case "v":
			c.label(x)
		case "lvl":
			c.level(x)
		case "userShapes":
			c.follow("a chart", x.PrefixedAttr("id"), (*Reader).Children)
		case "AlternateContent":
			if Choose(x) {
				c.children(x)
			}
		default:
			c.children(x)
		}
	}
}

func (c *chart) putOff(x *xmlguard.Scanner) {
	sink := c.Sink
	c.Sink = &c.categories
	c.Sink.Paragraph()
	c.children(x)
	c.Sink = sink
	if c.categories.Spilled() {
		c.categories.Flush()
	}
}

// level reads one level of categories. Newer kinds of chart have no v within a point.
func (c *chart) level(x *xmlguard.Scanner) {
	c.Sink.Paragraph()
	for depth := x.Depth(); !c.Out.Full() && x.NextChild(depth); {
		c.label(x)
	}
}

func (c *chart) label(x *xmlguard.Scanner) {
	c.scratch = x.AppendText(c.scratch[:0], maxLabel)
	label := bytes.TrimSpace(c.scratch)
	if len(label) == 0 || c.seen[string(label)] {
		return
	}
	budget.Put(c.memory, &c.seen, c.memory.String(label), true)
	c.Sink.Text(label)
	c.Sink.Tab()
}
