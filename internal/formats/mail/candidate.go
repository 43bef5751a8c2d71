package mail

import (
	"bytes"
	"io"
)

// A target takes the parts that make up a body. A nil target wants none.
type target func(Body) error

// A candidate holds back parts that may turn out to be the body. One that is too
// large to hold is the body, and goes on to its target at once.
type candidate struct {
	to     target
	held   []heldBody
	size   int
	chosen bool
}

type heldBody struct {
	Body
	content []byte
}

func (c *candidate) add(b Body) error {
	if c.chosen {
		return c.to(b)
	}
	room := maxHeldRich - c.size
	if b.Format == Plain {
		room = min(room, maxHeldPlain)
	}
	content, err := io.ReadAll(io.LimitReader(b.Content, int64(room)))
	if err == nil && len(content) < room && len(c.held) < maxHeldParts {
		c.held, c.size = append(c.held, heldBody{b, content}), c.size+len(content)
		return nil
	}
	if err := c.choose(); err != nil {
		return err
	}
	b.Content = io.MultiReader(bytes.NewReader(content), b.Content)
	return c.to(b)
}

func (c *candidate) bodies() []Body {
	bodies := make([]Body, len(c.held))
	for i, h := range c.held {
		bodies[i] = h.Body
		bodies[i].Content = bytes.NewReader(h.content)
	}
	return bodies
}

// choose passes on what is held, and all that is added later.
func (c *candidate) choose() error {
	bodies := c.bodies()
	c.held, c.chosen = nil, true
	for _, body := range bodies {
		if err := c.to(body); err != nil {
			return err
		}
	}
	return nil
}

// target returns where the candidate's parts go.
func (c *candidate) target() target {
	if c.to == nil {
		return nil
	}
	return c.add
}
