package doc_test

import (
	"encoding/binary"
	"strings"
	"unicode/utf16"

	"github.com/docread/docread/extracttest"
	"github.com/docread/docread/internal/formats/doc"
	"github.com/docread/docread/internal/testing/oletest"
	"github.com/docread/docread/text"
)

type (
	word  = extracttest.Word97
	run   = extracttest.Word97Run
	runs  = []run
	level = extracttest.Word97Level
	shape = extracttest.Word97Shape
)

// Properties, as the file holds them.
const (
	deleted  = "\x00\x08\x01"
	inserted = "\x01\x08\x01"
	bold     = "\x35\x08\x01"
	hidden   = "\x3c\x08\x01"
	unhidden = "\x3c\x08\x00"
	toggled  = "\x3c\x08\x81"
	special  = "\x55\x08\x01"
	formData = special + "\x06\x08\x01"
	inTable  = "\x16\x24\x01"
	nested   = inTable + "\x49\x66\x02\x00\x00\x00"
	innerEnd = nested + "\x4b\x24\x01"
	dropCap  = "\x2c\x44\x19\x00"

	ownStyle = 15
)

func uint16s(values ...int) string {
	var out []byte
	for _, v := range values {
		out = binary.LittleEndian.AppendUint16(out, uint16(v))
	}
	return string(out)
}

func wide(s string) string {
	var out strings.Builder
	for _, unit := range utf16.Encode([]rune(s)) {
		out.WriteString(uint16s(int(unit)))
	}
	return out.String()
}

func characterStyle(index int) string { return uint16s(0x4A30, index) }
func font(index int) string           { return uint16s(0x4A4F, index) }
func symbol(font, code int) string    { return special + uint16s(0x6A09, font, code) }
func outline(level byte) string       { return "\x40\x26" + string(level) }
func listed(list int, level byte) string {
	return uint16s(0x460B, list) + "\x0a\x26" + string(level)
}

func plain(s string) runs { return runs{{Text: s}} }

func field(code, result string) run {
	return run{Text: "\x13" + code + "\x14" + result + "\x15"}
}

func anchor(shapes ...shape) run { return run{Text: "\x08", Character: special, Shapes: shapes} }

func note(s string) runs { return runs{{Text: "\x02", Character: special}, {Text: "\t" + s + "\r"}} }

func footnote(s string) run { return run{Text: "\x02", Character: special, Footnote: note(s)} }

// row returns cells and the end of their row, which has their edges and any flags.
func row(cells string, edges []int, flags ...int) runs {
	definition := string([]byte{byte(len(edges) - 1)}) + uint16s(edges...)
	for _, f := range flags {
		definition += uint16s(f) + strings.Repeat("\x00", 18)
	}
	end := inTable + "\x17\x24\x01" + uint16s(0xD608, len(definition)+1) + definition
	return runs{{Text: cells, Paragraph: inTable}, {Text: "\a", Paragraph: end}}
}

// sized returns a structure of the Data stream: its size, the rest of a header, then body.
func sized(body string) string {
	return uint16s(68+len(body), 0, 68, 0x64) + strings.Repeat("\x00", 60) + body
}

// formField returns a field with the given FFDataBits, default and choices.
func formField(code string, bits, preset int, choices ...string) runs {
	data := uint16s(-1, -1, bits, 0, 20, 1) + wide("f\x00") + uint16s(preset) + strings.Repeat("\x00", 5*4) + uint16s(-1, len(choices), 0)
	for _, choice := range choices {
		data += uint16s(len(choice)) + wide(choice)
	}
	return runs{
		{Text: "\x13", Character: special}, {Text: code},
		{Text: "\x01", Character: formData + "\x02\x08\x01", Data: sized(data)}, {Text: "\x15", Character: special},
	}
}

// picture returns a picture in the line with a description.
func picture(description string) run {
	description = wide(description + "\x00")
	properties := uint16s(0x23, 0xF00B, 12+len(description), 0, 0x4104, 1, 0, 0xC381, len(description), 0) + description
	return run{Text: "\x01", Character: special, Data: sized(uint16s(0xF, 0xF004, len(properties), 0) + properties)}
}

var format = oletest.Format(doc.Read)

func render(file []byte, style text.Style) text.Output {
	return format.Render(file, text.Options{Style: style})
}
