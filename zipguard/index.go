package zipguard

import (
	"bytes"
	"hash/maphash"
	"math/bits"
	"unicode"
	"unicode/utf8"

	"github.com/docread/docread/internal/format/budget"
)

// An index finds an entry by its name in lower case. It keeps a hash of that and
// no copy, since names can be most of an archive.
type index struct {
	seed          maphash.Seed
	slots         []slot // a power of two, at most half in use; after a collision an entry takes the next free one
	wanted, found []byte // two names in lower case
}

// A slot has the first entry with a name, or none.
type slot struct {
	hash uint64
	file *File
}

// indexSize is the memory of an entry's slots, and of its place among the names that differ in case alone.
const indexSize = 96

const usualNameSize = 64

// buildIndex refuses a name that occurs twice, and marks those that differ in case alone.
func (a *Archive) buildIndex() error {
	if !a.budget.Hold(int64(len(a.files)) * indexSize) {
		return a.budget.Err()
	}
	a.index = index{seed: maphash.MakeSeed(), slots: make([]slot, 2<<bits.Len(uint(len(a.files))))}
	a.index.wanted = make([]byte, 0, usualNameSize)
	exact := map[string]bool{} // only the names that differ in case alone
	for _, f := range a.files {
		if !a.budget.Work(budget.Step + len(f.Name)) {
			return a.budget.Err()
		}
		place := a.index.find(f.Name)
		first := place.file
		if first == nil {
			place.file = f
			continue
		}
		first.ambiguous, exact[first.Name] = true, true
		if exact[f.Name] && !a.lenient {
			return ErrInvalid
		}
		a.flaws.Repeats = a.flaws.Repeats || exact[f.Name]
		exact[f.Name] = true
	}
	return nil
}

// find returns the slot of a name, which is a free one if no entry has it.
func (x *index) find(name string) *slot {
	x.wanted = appendLower(x.wanted[:0], name)
	hash := maphash.Bytes(x.seed, x.wanted)
	for i := hash; ; i++ {
		s := &x.slots[i&uint64(len(x.slots)-1)]
		if s.file == nil {
			s.hash = hash
			return s
		}
		if s.hash == hash && (s.file.Name == name || x.isWanted(s.file.Name)) {
			return s
		}
	}
}

func (x *index) isWanted(name string) bool {
	x.found = appendLower(x.found[:0], name)
	return bytes.Equal(x.found, x.wanted)
}

func appendLower(dst []byte, name string) []byte {
	dst = append(dst, name...)
	lower := dst[len(dst)-len(name):]
	for i, c := range lower {
		switch {
		case c >= utf8.RuneSelf:
			return appendLowerRunes(dst[:len(dst)-len(name)+i], name[i:])
		case 'A' <= c && c <= 'Z':
			lower[i] += 'a' - 'A'
		}
	}
	return dst
}

func appendLowerRunes(dst []byte, name string) []byte {
	for _, r := range name {
		dst = utf8.AppendRune(dst, unicode.ToLower(r))
	}
	return dst
}
