package syntax

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/docread/docread/internal/testing/readtest"
)

// describe lists the objects of source.
func describe(source string) string {
	var parts []string
	l := Lexer{Data: []byte(source)}
	for o, ok := l.Object(); ok; o, ok = l.Object() {
		switch {
		case o.Kind == Number:
			parts = append(parts, fmt.Sprint(o.Float(0)))
		case o.Kind == Ref:
			parts = append(parts, fmt.Sprint("ref ", o.Num))
		case o.Kind.IsString():
			parts = append(parts, "("+string(AppendString(nil, o.Kind, o.Raw))+")")
		default:
			parts = append(parts, string(o.Raw))
		}
	}
	if l.Unclosed {
		parts = append(parts, "unclosed")
	}
	return strings.Join(parts, "|")
}

var objectCases = []struct{ name, source, want string }{
	{"numbers", "12 -3.5 +.25 4. 007", "12|-3.5|0.25|4|7"},
	{"numbers that viewers forgive", "--2 1.5-3 - .", "-2|1.5|0|0"},
	{"a number ends at a letter", "12Td", "12|Td"},
	{"a reference is one object", "1 2 3 0 R/A", "1|2|ref 3|A"},
	{"names", "/A#20b/#/C#4", "A b|#|C#4"},
	{"brackets nest in a string", `(a(b)c)(\))`, "(a(b)c)|())"},
	{"escapes", "(\\n\\101\\0538\\q\\\r\nx)", "(\nA+8qx)"},
	{"an odd hexadecimal string is padded", "<41 42\n6>", "(AB`)"},
	{"comments", "1%2 (\r3", "1|3"},
	{"nested values are skipped whole", "[1[(])]<</A<3e>>>%]\n] x", "1[(])]<</A<3e>>>%]\n]|x"},
	{"an open string is reported", "(abc", "(abc)|unclosed"},
	{"so is an open array", "[[]", "[]|unclosed"},
}

func TestObject(t *testing.T) {
	for _, c := range objectCases {
		t.Run(c.name, func(t *testing.T) {
			if got := describe(c.source); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestLongNumbersDoNotOverflow(t *testing.T) {
	digits := strings.Repeat("9", 400)
	if Int([]byte(digits)) < math.MaxInt32 || Int([]byte("-"+digits)) > -math.MaxInt32 {
		t.Error("an integer wrapped around")
	}
	if got := Float([]byte("0." + digits)); math.Abs(got-1) > 1e-9 {
		t.Errorf("got %g, want 1", got)
	}
}

func FuzzObject(f *testing.F) {
	for _, c := range objectCases {
		f.Add([]byte(c.source))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		readtest.Cheap(t, func() {
			l := Lexer{Data: data}
			for {
				start := l.Pos
				o, ok := l.Object()
				if !ok {
					return
				}
				if l.Pos <= start || l.Pos > len(data) {
					t.Fatalf("moved from %d to %d of %d", start, l.Pos, len(data))
				}
				if value := o.Float(0); math.IsNaN(value) || math.IsInf(value, 0) {
					t.Errorf("%q is not finite", o.Raw)
				}
				if len(AppendString(nil, o.Kind, o.Raw)) > len(o.Raw) {
					t.Errorf("%q grew", o.Raw)
				}
			}
		})
	})
}

// FuzzOperands holds the one-pass reading of content to Next and Float.
func FuzzOperands(f *testing.F) {
	f.Add([]byte("1 0 0 -.5 +3. 7.25 cm [(a\\))-12<41>]TJ /P<</MCID 1>>BDC % note\n--1 1-2 1.2.3 - . 0.1234567890123456789 }"), uint8(3))
	f.Add([]byte("1 2.5 -3] 4"), uint8(2))
	f.Add([]byte("1 2.5 -3] 4"), uint8(9))
	f.Add([]byte("1 12 0 R]"), uint8(9))
	f.Fuzz(func(t *testing.T, data []byte, room uint8) {
		quick, plain := Lexer{Data: data}, Lexer{Data: data}
		for last := (Token{Kind: Keyword}); last.Kind != Null; {
			var operands []Operand
			operands, last = quick.Operands(make([]Operand, 0, room))
			for _, got := range append(operands, quick.Operand(last)) {
				if want := plain.Operand(plain.Next()); got != want {
					t.Fatalf("got %v, want %v", got, want)
				}
			}
			if quick.Pos != plain.Pos || quick.Unclosed != plain.Unclosed {
				t.Fatalf("at %d, want %d", quick.Pos, plain.Pos)
			}
		}
		numbers, _, ok := Numbers(make([]float64, 0, room), data)
		array := Lexer{Data: data}
		for i := 0; ok && i <= len(numbers); i++ {
			o, _ := array.Object()
			if i < len(numbers) && o.Float(math.NaN()) != numbers[i] || i == len(numbers) && o.Kind != ArrayEnd {
				t.Fatalf("element %d is %q, but got %v", i, o.Raw, numbers)
			}
		}
	})
}
