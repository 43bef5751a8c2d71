// Package opc finds the parts of an Office Open XML package, as the Open
// Packaging Conventions (ECMA-376 part 2) lay them out.
package opc

import (
	"bytes"
	"net/url"
	"path"
	"strings"

	"github.com/docread/docread/internal/container/xmlpart"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/xmlguard"
	"github.com/docread/docread/zipguard"
)

// The fixed bounds, which limit what one reference to a part or a URL can cost.
const (
	maxRevisits = 1 << 12 // references followed beyond one for each part; more is fault.ErrResource
	maxPartName = 1 << 10 // a longer target leads to no part
	maxTries    = 4       // relationships of one kind that may lead nowhere before Find gives up
	maxTarget   = 8 << 10 // a relationship with a longer target is ignored
)

// ContentTypesName is the name of the part that lists the types of the others.
const ContentTypesName = "[Content_Types].xml"

// A Package is an archive whose parts refer to each other.
type Package struct {
	*zipguard.Archive
	followed int
	progIDs  map[*zipguard.File]string // of embedded parts
}

// New returns the package in an archive. It reads nothing.
func New(archive *zipguard.Archive) *Package { return &Package{Archive: archive} }

// Follow counts a reference that makes a reader open a part, and returns
// fault.ErrResource once there have been far more of them than parts. The
// archive's budget does not bound these: opening an empty part costs it nothing.
func (p *Package) Follow() error {
	if p.followed-len(p.Files()) >= maxRevisits {
		return fault.ErrResource
	}
	p.followed++
	return nil
}

// Resolve returns the part that a target names, seen from the part called
// source, or nil if there is none or the budget has stopped.
func (p *Package) Resolve(source, target string) *zipguard.File {
	if target == "" || len(target) > maxPartName {
		return nil
	}
	// A short reference can stand for long names, which are joined, cleaned and escaped.
	const passes = 8
	if !budget.Of(p).Work(passes * (budget.Step + len(source) + len(target))) {
		return nil
	}
	target = strings.ReplaceAll(target, `\`, "/")
	if part := p.lookUp(absolute(source, target)); part != nil {
		return part
	}
	// Some producers write a name from the root without its leading slash.
	return p.lookUp(absolute("", target))
}

// lookUp allows for producers that escape a name in the target alone, or in the archive alone.
func (p *Package) lookUp(name string) *zipguard.File {
	if part := p.Find(name); part != nil {
		return part
	}
	if plain, err := url.PathUnescape(name); err == nil && plain != name {
		return p.Find(plain)
	}
	return p.Find((&url.URL{Path: name}).EscapedPath())
}

// absolute returns the name of a target. A target cannot climb above the root.
func absolute(source, target string) string {
	if !strings.HasPrefix(target, "/") {
		folder, _ := path.Split(source)
		target = "/" + folder + target
	}
	return path.Clean(target)[1:]
}

// ContentTypes calls yield with each type that the package declares, in lower
// case, until it returns false. The name is that of a part, with its leading
// slash, or else an extension. Both are valid only during the call. A package
// without the list declares nothing.
func (p *Package) ContentTypes(yield func(name, contentType []byte) bool) error {
	list := p.Find(ContentTypesName)
	if list == nil {
		return nil
	}
	return xmlpart.Scan(list, func(x *xmlguard.Scanner) {
		var lower []byte
		defer budget.Free(budget.Of(p), &lower)
		for x.NextChild(0); x.NextChild(1); {
			name := x.Attr("PartName")
			if name == nil {
				name = x.Attr("Extension")
			}
			contentType := bytes.TrimSpace(x.Attr("ContentType"))
			if !budget.Grow(budget.Of(p), &lower, len(contentType)) || !yield(name, appendLower(lower, contentType)) {
				return
			}
		}
	})
}

func appendLower(dst, s []byte) []byte {
	for _, c := range s {
		if 'A' <= c && c <= 'Z' {
			c += 'a' - 'A'
		}
		dst = append(dst, c)
	}
	return dst
}
