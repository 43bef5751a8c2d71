package css

import "golang.org/x/net/html/atom"

// A sieve knows most of the names that a map lacks, which spares hashing them.
// Of the elements of a page, few have a rule.
type sieve [4]uint64

func tagMark(tag atom.Atom) uint8 { return uint8(tag>>8) ^ uint8(tag<<4) }

// nameMark takes a name that is not empty.
func nameMark(name []byte) uint8 {
	return uint8(len(name))*37 + name[0]*11 + name[len(name)/2]*5 + name[len(name)-1]
}

func (s *sieve) add(mark uint8) { s[mark/64] |= 1 << (mark % 64) }

func (s *sieve) mayHave(mark uint8) bool { return s[mark/64]&(1<<(mark%64)) != 0 }
