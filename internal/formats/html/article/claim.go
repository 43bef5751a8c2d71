package article

import "bytes"

// A Claim is what a page says that it is. A later one outweighs an earlier one.
type Claim uint8

// The claims.
const (
	NoClaim     Claim = iota
	MaybeStory        // by what publishing programs say of every page, so it takes a byline too
	Story             // as by a date of publication
	Instruction       // a recipe or a manual, say
	Collection        // of posts, or of facts on a product
)

// claims are those of schema.org's types.
var claims = map[string]Claim{
	"Recipe": Instruction, "HowTo": Instruction, "TechArticle": Instruction, "APIReference": Instruction, "JobPosting": Instruction,
	"DiscussionForumPosting": Collection, "QAPage": Collection, "Product": Collection,
}

// ClaimOf returns the claim in the name or the address of a type of schema.org.
func ClaimOf(name []byte) Claim { return claims[string(name[bytes.LastIndexByte(name, '/')+1:])] }

// MayRaise reports whether JSON names a type that outweighs c. It costs far less than parsing.
func (c Claim) MayRaise(script []byte) bool {
	for name, claim := range claims {
		if claim > c && bytes.Contains(script, []byte(name+`"`)) {
			return true
		}
	}
	return false
}
