package model

import (
	"encoding/binary"
	"fmt"
)

// A cursor reads the little-endian values of one part. After its first error it reads zeros.
type cursor struct {
	part string
	rest []byte
	err  error
}

func (c *cursor) fail(kind error, format string, args ...any) {
	if c.err == nil {
		c.err = fmt.Errorf("%w: its %s %s", kind, c.part, fmt.Sprintf(format, args...))
	}
}

// take returns the next n bytes, or none.
func (c *cursor) take(n int) []byte {
	if n < 0 || n > len(c.rest) {
		c.fail(ErrDamaged, "is cut short")
	}
	if c.err != nil {
		return nil
	}
	taken := c.rest[:n]
	c.rest = c.rest[n:]
	return taken
}

func (c *cursor) unsigned(size int) uint64 {
	var value [8]byte
	copy(value[:], c.take(size))
	return binary.LittleEndian.Uint64(value[:])
}

func (c *cursor) byte() byte     { return byte(c.unsigned(1)) }
func (c *cursor) int32() int     { return int(int32(c.unsigned(4))) }
func (c *cursor) uint64() uint64 { return c.unsigned(8) }
func (c *cursor) string() []byte { return c.take(c.int32()) }

// number reads a count or an index that must lie within bounds. It is 0 after an error.
func (c *cursor) number(what string, least, most int) int {
	n := c.int32()
	if n < least || n > most {
		c.fail(ErrDamaged, "gives %d for %s, not %d to %d", n, what, least, most)
	}
	if c.err != nil {
		return 0
	}
	return n
}
