package odf_test

import (
	"fmt"
	"strings"
)

// tag makes a function that wraps markup in the element with the given start tag.
func tag(start string) func(...string) string {
	name, _, _ := strings.Cut(start, " ")
	return func(content ...string) string {
		return "<" + start + ">" + strings.Join(content, "") + "</" + name + ">"
	}
}

var (
	p       = tag("text:p")
	item    = tag("text:list-item")
	sublist = tag("text:list")
	row     = tag("table:table-row")
	cell    = tag("table:table-cell")
	frame   = tag("draw:frame")
	page    = tag("draw:page")
)

const (
	embedded = `<draw:frame><draw:object xlink:href="./Object 1"/><draw:image xlink:href="./ObjectReplacements/Object 1"/><svg:desc>formula</svg:desc></draw:frame>`
	comment  = `<office:annotation><dc:creator>Robin</dc:creator><text:p>a comment</text:p></office:annotation>`
)

func styled(element, style string, content ...string) string {
	return tag(fmt.Sprintf(`text:%s text:style-name=%q`, element, style))(content...)
}

func heading(level int, content string) string {
	return tag(fmt.Sprintf(`text:h text:outline-level="%d"`, level))(content)
}

func box(content ...string) string { return frame(tag("draw:text-box")(content...)) }

func placeholder(class, content string) string {
	return tag(`draw:frame presentation:class="` + class + `"`)(tag("draw:text-box")(content))
}

func note(content ...string) string {
	return tag("text:note")(tag("text:note-citation")("1"), tag("text:note-body")(content...))
}

func sheet(name string, content ...string) string {
	return tag(`table:table table:name="` + name + `"`)(content...)
}

// numbered defines the list style L, with the given attributes for each level.
func numbered(levels ...string) string {
	var content string
	for i, attributes := range levels {
		content += fmt.Sprintf(`<text:list-level-style-number text:level="%d" %s/>`, i+1, attributes)
	}
	return tag(`text:list-style style:name="L"`)(content)
}
