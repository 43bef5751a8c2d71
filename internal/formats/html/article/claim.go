package article

import "bytes"

// A Claim is what a page says that it is. A later one outweighs an earlier one.
type Claim uint8

// The claims.
const (
	NoClaim     Claim = iota
	Story             // as by a date of publication
	Instruction       // a recipe or a manual, say
	Collection        // of posts, or of facts on a product
)

// ClaimOf returns the claim in the name or the address of a type of schema.org.
func ClaimOf(name []byte) Claim {
	switch string(name[bytes.LastIndexByte(name, '/')+1:]) {
	case "Recipe", "HowTo", "TechArticle", "APIReference", "JobPosting":
		return Instruction
	case "DiscussionForumPosting", "QAPage", "Product":
		return Collection
	}
	return NoClaim
}
