package mail

import (
	"bytes"
	"io"
	"strings"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/shared/charset"
)

// A target takes the parts that make up a body. A nil target wants none.
type target func(Body) error

// A candidate holds back parts that may turn out to be the body. One that is too
// large to hold is the body, and goes on to its target at once.
type candidate struct {
	to     target
	memory *budget.Budget // a scope of its own
	held   []heldBody
	size   int
	chosen bool
}

// A heldBody has its content in blocks, so that it is never copied to grow.
type heldBody struct {
	Body
	blocks [][]byte
}

// newCandidate returns an empty candidate, which must be chosen or dropped.
func (m *message) newCandidate(to target) *candidate {
	return &candidate{to: to, memory: m.env.Budget.Scope()}
}

func (c *candidate) add(b Body) error {
	if c.chosen {
		return c.to(b)
	}
	room := maxHeldRich - c.size
	if b.Format == Plain {
		room = min(room, maxHeldPlain)
	}
	// The reader has buffers, and the label is a part of a longer string.
	h := heldBody{Body: b}
	h.Content, h.Charset = nil, strings.Clone(b.Charset)
	size, whole := h.load(c.memory, b.Content, room)
	if whole && len(c.held) < maxHeldParts {
		c.size += size
		if !c.memory.Hold(int64(len(h.Charset))) || !budget.Append(c.memory, &c.held, h) {
			return c.memory.Err()
		}
		return nil
	}
	b.Content = io.MultiReader(h.body().Content, b.Content)
	return c.choose(b)
}

// load reads src, and reports whether it ended in fewer than limit bytes.
func (h *heldBody) load(memory *budget.Budget, src io.Reader, limit int) (size int, whole bool) {
	const smallestBlock, largestBlock = 512, 16 << 10
	for size < limit {
		block, ok := budget.Make[byte](memory, min(max(size, smallestBlock), largestBlock, limit-size))
		if !ok {
			break
		}
		n, err := charset.Fill(src, block)
		size += n
		if !budget.Append(memory, &h.blocks, block[:n]) || err != nil {
			return size, err == io.EOF && size < limit //nolint:errorlint // a wrapped io.EOF is a failure
		}
	}
	return size, false
}

func (h *heldBody) body() Body {
	readers := make([]io.Reader, len(h.blocks))
	for i, block := range h.blocks {
		readers[i] = bytes.NewReader(block)
	}
	b := h.Body
	b.Content = io.MultiReader(readers...)
	return b
}

func (c *candidate) bodies() []Body {
	bodies := make([]Body, len(c.held))
	for i := range c.held {
		bodies[i] = c.held[i].body()
	}
	return bodies
}

// choose passes on what is held, then the given bodies, and all that is added later.
func (c *candidate) choose(further ...Body) error {
	defer c.drop()
	c.chosen = true
	for _, body := range append(c.bodies(), further...) {
		if err := c.to(body); err != nil {
			return err
		}
	}
	return nil
}

// drop forgets what is held.
func (c *candidate) drop() {
	c.held = nil
	c.memory.ReleaseAll()
}

// target returns where the candidate's parts go.
func (c *candidate) target() target {
	if c.to == nil {
		return nil
	}
	return c.add
}
