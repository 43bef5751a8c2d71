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

func (s *sieve) meets(other *sieve) bool {
	return s[0]&other[0]|s[1]&other[1]|s[2]&other[2]|s[3]&other[3] != 0
}

func (s *sieve) mayHave(mark uint8) bool { return s[mark/64]&(1<<(mark%64)) != 0 }

// addNames adds all that a selector may call an element by, a star included.
func (s *sieve) addNames(e *Element) {
	s.add(name{kind: anyName}.mark())
	s.add(tagMark(e.Tag))
	if len(e.ID) > 0 {
		s.add(nameMark(e.ID))
	}
	for class, rest := NextWord(e.Classes); len(class) > 0; class, rest = NextWord(rest) {
		s.add(nameMark(class))
	}
}
