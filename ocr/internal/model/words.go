package model

import (
	"encoding/binary"
	"math/bits"
)

// A WordList is a graph in which each word is a path. The zero value holds no words.
//
// An edge has 64 bits: from the lowest a character, three flags, and the index of the first edge of the node that it leads to.
type WordList struct {
	edges      []byte
	characters int
	width      int // of a character, in bits
}

// A Prefix is a place in a WordList. The zero value is the start of all words.
type Prefix struct {
	node   int32 // -1 if no word goes on from here
	IsWord bool
}

const (
	edgeBytes = 8

	lastOfNode = 1
	endsWord   = 4
	flagBits   = 3
)

func parseWordList(part []byte, characters int) (WordList, error) {
	const magic = 42
	if len(part) == 0 {
		return WordList{}, nil
	}
	c := cursor{part: "word list", rest: part}
	if c.unsigned(2) != magic {
		c.fail(ErrDamaged, "has the wrong signature")
	}
	size := c.number("characters", 1, maxCharacters)
	edges := c.take(edgeBytes * c.number("edges", 0, MaxBytes/edgeBytes))
	return WordList{edges: edges, characters: characters, width: bits.Len(uint(size))}, c.err
}

// Next returns the place after one more character, and whether any word starts so.
func (w *WordList) Next(p Prefix, character int) (Prefix, bool) {
	count := len(w.edges) / edgeBytes
	if p.node < 0 {
		return Prefix{}, false
	}
	// A node has at most two edges for a character: one that ends a word and one that does not.
	for i := int(p.node); i < min(count, int(p.node)+2*w.characters); i++ {
		edge := binary.LittleEndian.Uint64(w.edges[i*edgeBytes:])
		flags, target := edge>>w.width, edge>>(w.width+flagBits)
		if int(edge&(1<<w.width-1)) == character {
			next := Prefix{node: -1, IsWord: flags&endsWord != 0}
			if target > 0 && target < uint64(count) {
				next.node = int32(target)
			}
			return next, true
		}
		if flags&lastOfNode != 0 {
			break
		}
	}
	return Prefix{}, false
}
