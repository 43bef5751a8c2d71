package zipguard

import (
	"bytes"
	"hash/maphash"
	"unicode"
	"unicode/utf8"

	"github.com/docread/docread/internal/format/budget"
)

// An index finds an entry by its name in lower case. It keeps a hash of that and
// no copy, since names can be most of an archive.
type index struct {
	seed          maphash.Seed
	first         map[uint64]*File // of the entries with a name; after a collision, under the next free hash
	wanted, found []byte           // two names in lower case
}

// indexSize is the memory of an entry's places in the maps that index it.
const indexSize = 96

// buildIndex refuses a name that occurs twice, and marks those that differ in case alone.
func (a *Archive) buildIndex() error {
	if !a.budget.Hold(int64(len(a.files)) * indexSize) {
		return a.budget.Err()
	}
	a.index = index{seed: maphash.MakeSeed(), first: make(map[uint64]*File, len(a.files))}
	exact := map[string]bool{} // only the names that differ in case alone
	for _, f := range a.files {
		if !a.budget.Work(budget.Step + len(f.Name)) {
			return a.budget.Err()
		}
		first, hash := a.index.find(f.Name)
		if first == nil {
			a.index.first[hash] = f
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

// find returns the first entry with a name, or else nil and the hash to list one under.
func (x *index) find(name string) (*File, uint64) {
	x.wanted = appendLower(x.wanted[:0], name)
	for hash := maphash.Bytes(x.seed, x.wanted); ; hash++ {
		f := x.first[hash]
		if f == nil || f.Name == name {
			return f, hash
		}
		x.found = appendLower(x.found[:0], f.Name)
		if bytes.Equal(x.found, x.wanted) {
			return f, hash
		}
	}
}

func appendLower(dst []byte, name string) []byte {
	for _, r := range name {
		switch {
		case r >= utf8.RuneSelf:
			dst = utf8.AppendRune(dst, unicode.ToLower(r))
		case 'A' <= r && r <= 'Z':
			dst = append(dst, byte(r)+'a'-'A')
		default:
			dst = append(dst, byte(r))
		}
	}
	return dst
}
