// Package precheck walks the structure of a PDF within a budget, on behalf of
// a reader that has no bounds of its own. Where the pure-Go engine repairs or
// skips, it refuses.
package precheck

import (
	"errors"
	"fmt"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/pdf/content"
	"github.com/docread/docread/internal/pdf/file"
	"github.com/docread/docread/internal/pdf/filter"
	"github.com/docread/docread/internal/pdf/syntax"
)

const (
	maxNesting     = 100      // of arrays and dictionaries
	maxChain       = 64       // of /Parent or /Extends
	maxObjects     = 1 << 21  // by number, which such a reader allocates for
	maxStreamBytes = 32 << 20 // of a content stream or a CMap
	maxStringBytes = 1 << 20
	maxOperands    = 1 << 18 // between two operators, or in one object
	maxColumns     = 1 << 16 // of a predictor
)

// Check returns nil if body is sound enough for such a reader. Its error is that
// of b, or wraps a sentinel of package fault. What it holds is released with b.
func Check(body []byte, password string, b *budget.Budget) error {
	doc, err := file.Open(body, password, b)
	if err != nil {
		return err
	}
	c := checker{Document: doc}
	for _, step := range []func(){c.checkTrailers, c.checkObjects, c.checkPages} {
		if !doc.Repaired {
			step()
		}
	}
	if b.Err() == nil && doc.Repaired {
		return fmt.Errorf("pdf: damaged or cyclic structure: %w", fault.ErrMalformed)
	}
	return b.Err()
}

type checker struct {
	*file.Document
	checked map[uint32]bool // CMaps
}

func (c *checker) require(sound bool) { c.Repaired = c.Repaired || !sound }

func (c *checker) checkTrailers() {
	if c.HighestObject() > maxObjects {
		c.Meter.Exceed("too many objects")
	}
	for _, trailer := range c.Trailers {
		if trailer.Get("Size").Int(0) > maxObjects {
			c.Meter.Exceed("too many objects")
		}
		fields := 0
		for range c.Elements(trailer.Raw("W")) {
			fields++
		}
		c.require(fields <= 3)
		c.checkPredictor(trailer)
		for _, value := range trailer.All {
			c.checkValue(value)
		}
	}
}

func (c *checker) checkObjects() {
	for ref := range c.Objects {
		if c.Repaired || c.Meter.Err() != nil {
			return
		}
		c.TrimCache()
		o := c.Resolve(ref)
		c.checkValue(o)
		dict := c.Dict(o)
		if dict.IsStream() {
			c.require(dict.Get("Length").Kind == syntax.Number)
			c.checkPredictor(dict)
		}
		if dict.Get("Type").Is("ObjStm") {
			c.require(!c.Packed(ref) && !c.Packed(dict.Raw("Length")))
			c.checkChain(dict, "Extends")
		}
		if cmap := dict.Raw("ToUnicode"); cmap.Kind == syntax.Ref && !c.checked[cmap.Num] {
			budget.Put(c.Meter.Budget, &c.checked, cmap.Num, true)
			c.checkStreams(cmap)
		}
	}
}

func (c *checker) checkPredictor(stream file.Dict) {
	for parameters := range c.OneOrMany(stream.Raw("DecodeParms")) {
		c.require(c.Dict(parameters).Get("Columns").Int(0) <= maxColumns)
	}
}

func (c *checker) checkValue(o syntax.Object) {
	if o.Kind != syntax.Array && o.Kind != syntax.Dict {
		c.checkSize(len(o.Raw), 0, 0)
		return
	}
	c.checkTokens(&syntax.Lexer{Data: o.Raw}, 1)
}

// checkTokens reads the rest of an array or dictionary, or from depth 0 a whole stream.
func (c *checker) checkTokens(l *syntax.Lexer, depth int) {
	nested, operands := depth > 0, 0
	for !nested || depth > 0 {
		start := l.Pos
		t := l.Next()
		if !c.Meter.Work(l.Pos-start+1) || t.Kind == syntax.Null {
			break
		}
		operands++
		switch {
		case t.Kind == syntax.Array, t.Kind == syntax.Dict:
			depth++
		case t.Kind == syntax.ArrayEnd, t.Kind == syntax.DictEnd:
			depth = max(depth-1, 0)
		case t.Kind == syntax.Keyword && depth == 0:
			operands = 0
		}
		c.checkSize(t.End-t.Start, depth, operands)
	}
	c.require(!l.Unclosed && (!nested || depth == 0))
}

func (c *checker) checkSize(length, depth, operands int) {
	if length > maxStringBytes || depth > maxNesting || operands > maxOperands {
		c.Meter.Exceed("object too large or nested too deeply")
	}
}

func (c *checker) checkChain(dict file.Dict, key string) {
	for range maxChain {
		dict = dict.Dict(key)
		if !dict.Exists() {
			return
		}
	}
	c.require(false)
}

// checkStreams reads a stream, or an array of them as one.
func (c *checker) checkStreams(streams syntax.Object) {
	buffer := c.NewBuffer()
	defer buffer.Release()
	var joined []byte
	for o := range c.OneOrMany(streams) {
		data, err := c.StreamPrefix(c.Dict(o), buffer, max(maxStreamBytes-len(joined), 0))
		if errors.Is(err, filter.ErrTooLong) {
			c.Meter.Exceed("stream too long")
			return
		}
		joined = buffer.Join(joined, data)
	}
	c.checkTokens(&syntax.Lexer{Data: joined}, 0)
}

func (c *checker) checkPages() {
	reader := content.NewReader(c.Document)
	for number := 1; number <= c.Pages() && !c.Repaired && c.Meter.Err() == nil; number++ {
		page := c.Page(number)
		c.require(page.Exists())
		c.checkChain(page.Dict, "Parent")
		c.checkStreams(page.Raw("Contents"))
		// Running the page finds the cycles and the cost of its forms and fonts.
		if reader.Page(number).Text != "" {
			c.Meter.EarnPage()
		}
	}
}
