package numfmt

import (
	"slices"
	"strconv"
	"strings"
)

// Compile returns the Format of a code such as "#,##0.00;(#,##0.00)". No code is
// an error: what has no meaning in it is a literal.
func Compile(code string) *Format {
	if strings.EqualFold(code, "boolean") { // LibreOffice's
		code = `"TRUE";"TRUE";"FALSE"`
	}
	if code == "" || code == "@" || len(code) > MaxCode || strings.EqualFold(code, "general") {
		return nil
	}
	f := &Format{length: len(code)}
	for i := range maxSections {
		tokens, rest := tokenize(code)
		if i == maxSections-1 || rest == "" && has(tokens, roleText) {
			f.setText(tokens)
			break
		}
		f.numbers = append(f.numbers, newSection(tokens))
		if rest == "" {
			break
		}
		code = rest[1:]
	}
	f.addDefaultConditions()
	return f
}

func has(tokens []token, r role) bool {
	return slices.ContainsFunc(tokens, func(t token) bool { return t.role == r })
}

// setText reads the text section. Text shows once, however many @ there are.
func (f *Format) setText(tokens []token) {
	var before, after strings.Builder
	side := &before
	for _, t := range tokens {
		switch t.role {
		case roleText, roleGeneral:
			side = &after
		case roleCondition, roleSystemDate, roleSystemTime:
		default:
			side.WriteString(t.text)
		}
	}
	f.before, f.after = strings.TrimLeft(before.String(), " "), strings.TrimRight(after.String(), " ")
	f.hidesText = side == &before
}

func newSection(tokens []token) section {
	var s section
	for _, t := range tokens {
		switch t.role {
		case roleCondition:
			s.condition = newCondition(t.text)
		case rolePercent:
			s.shift += 2
		}
		s.spaced = s.spaced || strings.Contains(t.text, " ")
	}
	s.tokens = slices.DeleteFunc(tokens, func(t token) bool { return t.role == roleCondition })
	if !s.compileTime() && !s.compileFraction() {
		s.compileDecimal()
	}
	return s
}

// A condition accepts the numbers on some sides of a limit. The zero value accepts all.
type condition struct {
	set                 bool
	below, equal, above bool
	limit               float64
}

func newCondition(text string) condition {
	number := strings.TrimLeft(text, "<>=")
	operator := text[:len(text)-len(number)]
	limit, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	return condition{
		set:   err == nil,
		below: strings.Contains(operator, "<"),
		equal: strings.Contains(operator, "="),
		above: strings.Contains(operator, ">"),
		limit: limit,
	}
}

func (c *condition) holds(n Number) bool {
	if !c.set {
		return true
	}
	v := n.size()
	if n.negative {
		v = -v
	}
	return c.below && v < c.limit || c.equal && v == c.limit || c.above && v > c.limit
}

// addDefaultConditions gives the sections that name no condition their usual one:
// positive, negative, and whatever is left.
func (f *Format) addDefaultConditions() {
	sections := f.numbers
	if len(sections) > 1 && !sections[0].condition.set {
		sections[0].condition = condition{set: true, above: true, equal: len(sections) == 2}
	}
	if len(sections) > 2 && !sections[1].condition.set {
		sections[1].condition = condition{set: true, below: true}
	}
	for i := range sections {
		if c := sections[i].condition; c.set {
			sections[i].unsigned = !c.above && c.limit <= 0
		} else if first := sections[0].condition; i == 1 {
			sections[i].unsigned = first.above && !first.below && first.limit <= 0
		}
	}
}
