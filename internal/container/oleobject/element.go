package oleobject

import (
	"github.com/docread/docread/internal/container/opc"
	"github.com/docread/docread/text"
	"github.com/docread/docread/xmlguard"
)

// IsElement reports whether the scanner is at the start of an element that puts an object into a document, sheet or slide.
func IsElement(x *xmlguard.Scanner) bool {
	if x.Kind() != xmlguard.Start {
		return false
	}
	switch string(x.Name()) {
	case "OLEObject", "objectEmbed", "objectLink", "oleObject", "oleObj":
		return true
	}
	return false
}

// Reference returns the relationship and the class that such an element names.
func Reference(x *xmlguard.Scanner) (id, progID []byte) {
	progID = x.Attr("progId")
	if progID == nil {
		progID = x.Attr("ProgID")
	}
	return x.PrefixedAttr("id"), progID[:min(len(progID), MaxProgID)]
}

// Show is for an object that a person sees in a part with the given relationships. It
// keeps the object's class for the list of attachments, and notes one that will not be on it.
func Show(out *text.Builder, rels *opc.Relationships, id, progID []byte) {
	isThere := rels.DeclareObject(id, progID)
	if !ClassOf(string(progID)).LeftOut(out) && !isThere && !out.Full() { // a budget that has stopped finds no part
		out.Note(LinksLeftOut)
	}
}

// ShowElement is Show for the current element, if that is an object's. It reports whether it is.
func ShowElement(out *text.Builder, rels *opc.Relationships, x *xmlguard.Scanner) bool {
	if !IsElement(x) {
		return false
	}
	id, progID := Reference(x)
	Show(out, rels, id, progID)
	return true
}
