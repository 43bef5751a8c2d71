package model_test

import (
	"bytes"
	"errors"
	"testing"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/ocr/internal/model"
	"github.com/docread/docread/ocr/internal/modeltest"
	"github.com/docread/docread/ocr/internal/network"
	"github.com/docread/docread/ocr/internal/spell"
)

func TestBadFilesAreRefused(t *testing.T) {
	changed := func(from, to string) []byte { return bytes.Replace(modeltest.Bars("l"), []byte(from), []byte(to), 1) }
	for _, test := range []struct {
		name string
		file []byte
		want error
	}{
		{"text", []byte("this is not a model"), model.ErrDamaged},
		{"only the legacy engine's parts", modeltest.File(map[int][]byte{1: {0}}), model.ErrUnsupported},
		{"floating-point weights", changed("\x85", "\x84"), model.ErrUnsupported},
		{"an unknown layer", changed("Tanh", "Relu"), model.ErrUnsupported},
		{"another pooling", changed("\x03\x00\x00\x00\x03", "\x02\x00\x00\x00\x02"), model.ErrUnsupported},
		{"a huge matrix", changed("\x85\x01\x00\x00\x00", "\x85\xff\xff\xff\x7f"), model.ErrDamaged},
		{"more characters than lines", changed("2\nNULL", "9\nNULL"), model.ErrDamaged},
		{"a character that is not UTF-8", modeltest.Bars("\xff"), model.ErrDamaged},
	} {
		if _, err := model.Parse(test.file); !errors.Is(err, test.want) {
			t.Errorf("%s: got %v, want %v", test.name, err, test.want)
		}
	}
}

func TestAFileCutAnywhereIsDamaged(t *testing.T) {
	const recoderBytes = 22 // a model needs none
	file := modeltest.Bars("l")
	for n := range len(file) {
		if _, err := model.Parse(file[:n]); !errors.Is(err, model.ErrDamaged) && n != len(file)-recoderBytes {
			t.Fatalf("at %d bytes: got %v", n, err)
		}
	}
}

// FuzzParse checks that a model that is accepted also runs.
func FuzzParse(f *testing.F) {
	f.Add(modeltest.Bars("l"))
	f.Fuzz(func(t *testing.T, file []byte) {
		m, err := model.Parse(file)
		if err != nil {
			if !errors.Is(err, model.ErrDamaged) && !errors.Is(err, model.ErrUnsupported) {
				t.Fatal(err)
			}
			return
		}
		const width = 4 * model.Pool
		b := budget.From(t.Context(), budget.DefaultMemory)
		steps := network.New(&m.Network).Runner(b).Run(make([]int8, m.Height*width), width)
		if words := spell.New(m).Line(b, steps); len(steps) != 4 || len(words) > 2 {
			t.Fatalf("got %d steps and %d words", len(steps), len(words))
		}
	})
}
