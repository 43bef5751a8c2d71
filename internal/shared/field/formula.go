package field

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/shared/equation"
)

// WriteFormula writes the Formula of an EQ field (ECMA-376 part 4) as the Office Math that it stands for.
func WriteFormula(b *budget.Budget, code string, sink equation.Sink) {
	f := formula{Equation: equation.New(b, equation.OMML), budget: b, separator: ','}
	if strings.Contains(strings.ReplaceAll(code, `\;`, ""), ";") { // where the comma is the decimal sign
		f.separator = ';'
	}
	f.element("oMath", code)
	f.Write(sink)
}

// A formula recurses no deeper than MaxCode lets a code nest.
type formula struct {
	*equation.Equation
	budget    *budget.Budget
	separator byte
}

// A command is such as \b\lc\{(x): a letter, options and arguments.
type command struct {
	letter    byte
	options   string
	arguments []string
}

func (f *formula) element(name, code string) {
	f.Start([]byte(name))
	f.content(code)
	f.End([]byte(name))
}

func (f *formula) content(code string) {
	for code != "" && f.budget.Work(len(code)) {
		plain, rest, _ := strings.Cut(code, `\`)
		f.text(plain)
		switch {
		case rest == "":
			code = ""
		case rest[0] == '*': // a switch of the field
			_, code = cutArgument(rest[1:])
		case isLetter(rest[0]):
			var c command
			c, code = f.cutCommand(rest)
			f.command(c)
		default:
			_, size := utf8.DecodeRuneInString(rest)
			f.text(rest[:size])
			code = rest[size:]
		}
	}
}

func (f *formula) text(s string) {
	f.Start([]byte("t"))
	f.Text([]byte(s))
	f.End([]byte("t"))
}

func isLetter(c byte) bool { return (c|0x20)-'a' < 26 }

// cutCommand splits off the command that code starts with, after its backslash.
func (f *formula) cutCommand(code string) (c command, rest string) {
	c.letter = code[0] | 0x20
	depth, start := 0, 1
	for i := 1; i < len(code); i++ {
		switch ch := code[i]; {
		case ch == '\\':
			i++
		case ch == '(' && depth == 0:
			c.options, start, depth = code[:i], i+1, 1
		case ch == '(':
			depth++
		case ch == ')' && depth == 1:
			c.arguments = append(c.arguments, code[start:i])
			return c, code[i+1:]
		case ch == ')' && depth > 1:
			depth--
		case ch == f.separator && depth == 1:
			c.arguments, start = append(c.arguments, code[start:i]), i+1
		}
	}
	c.arguments = append(c.arguments, code[start:])
	return c, ""
}

func (c command) has(option string) bool { return strings.Contains(strings.ToLower(c.options), option) }

// character returns the character that follows an option, as in \lc\{.
func (c command) character(option, otherwise string) string {
	_, rest, found := strings.Cut(c.options, option+`\`)
	if _, size := utf8.DecodeRuneInString(rest); found {
		return rest[:size]
	}
	return otherwise
}

func (f *formula) command(c command) {
	switch count := len(c.arguments); {
	case c.letter == 'f' && count == 2:
		f.object("f", c.arguments, "num", "den")
	case c.letter == 'r' && count == 1:
		f.object("rad", c.arguments, "e")
	case c.letter == 'r' && count == 2:
		f.object("rad", c.arguments, "deg", "e")
	case c.letter == 's' && count == 2:
		f.object("sSubSup", c.arguments, "sup", "sub")
	case c.letter == 's' && count == 1 && (c.has("do") || c.has("up-")):
		f.object("sSub", c.arguments, "sub")
	case c.letter == 's' && count == 1 && c.has("up"):
		f.object("sSup", c.arguments, "sup")
	case c.letter == 'i' && count == 3:
		f.integral(c)
	case c.letter == 'b':
		f.brackets(c)
	case c.letter == 'a':
		f.array(c)
	case c.letter == 'x' && count == 1 && strings.Count(c.options, `\`) == 1 && c.has("to"):
		f.Start([]byte("bar"))
		f.property("pos", "top")
		f.element("e", c.arguments[0])
		f.End([]byte("bar"))
	case c.letter == 'o': // drawn over each other, such as a circle and a character
		f.list(c.arguments, " ")
	default:
		f.list(c.arguments, string(f.separator)+" ")
	}
}

func (f *formula) object(name string, arguments []string, parts ...string) {
	f.Start([]byte(name))
	for i, part := range parts {
		f.element(part, arguments[i])
	}
	f.End([]byte(name))
}

func (f *formula) property(name, value string) {
	f.Start([]byte(name))
	f.Attr([]byte("val"), []byte(value))
	f.End([]byte(name))
}

func (f *formula) list(items []string, between string) {
	for i, item := range items {
		if i > 0 {
			f.text(between)
		}
		f.content(item)
	}
}

func (f *formula) integral(c command) {
	sign := c.character("fc", c.character("vc", "∫"))
	switch {
	case c.has("su"):
		sign = "∑"
	case c.has("pr"):
		sign = "∏"
	}
	f.Start([]byte("nary"))
	f.property("chr", sign)
	for i, part := range [...]string{"sub", "sup", "e"} {
		f.element(part, c.arguments[i])
	}
	f.End([]byte("nary"))
}

var closingBrackets = strings.NewReplacer("(", ")", "[", "]", "{", "}", "<", ">")

func (f *formula) brackets(c command) {
	both := c.character("bc", "(")
	if c.has("lc") || c.has("rc") {
		both = ""
	}
	f.Start([]byte("d"))
	f.property("begChr", c.character("lc", both))
	f.property("endChr", c.character("rc", closingBrackets.Replace(both)))
	f.Start([]byte("e"))
	f.list(c.arguments, string(f.separator)+" ")
	f.End([]byte("d"))
}

func (f *formula) array(c command) {
	_, digits, _ := strings.Cut(strings.ToLower(c.options), "co")
	columns, _ := strconv.Atoi(digits[:len(digits)-len(strings.TrimLeft(digits, "0123456789"))])
	f.Start([]byte("m"))
	for row := range slices.Chunk(c.arguments, min(max(columns, 1), len(c.arguments))) {
		f.Start([]byte("mr"))
		for _, cell := range row {
			f.element("e", cell)
		}
		f.End([]byte("mr"))
	}
	f.End([]byte("m"))
}
