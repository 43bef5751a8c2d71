// Package model reads Tesseract's .traineddata files: the integer network that
// reads a line, the characters that it knows, and its word list. No Go library
// reads them.
package model

import (
	"errors"
	"fmt"
)

// MaxBytes is the size of the largest file that is accepted. The largest published one has about 90 MB.
const MaxBytes = 128 << 20

var (
	// ErrDamaged is the error of a file that breaks the format.
	ErrDamaged = errors.New("damaged model")
	// ErrUnsupported is the error of a file whose network is of another kind.
	ErrUnsupported = errors.New("unsupported model")
)

// A Model is what a file holds. It refers to the file's bytes.
type Model struct {
	Network
	Characters []Character
	Words      WordList
}

// The parts of a file, by their place in its table of contents.
const (
	partNetwork    = 17
	partWords      = 19
	partCharacters = 21
	partRecoder    = 22

	maxParts = 64
)

// Parse reads a file. Its errors wrap ErrDamaged or ErrUnsupported.
func Parse(file []byte) (*Model, error) {
	parts, err := split(file)
	if err != nil {
		return nil, err
	}
	if len(parts[partNetwork]) == 0 {
		return nil, fmt.Errorf("%w: it has no LSTM network", ErrUnsupported)
	}
	m := &Model{}
	if m.Network, err = parseNetwork(parts[partNetwork]); err != nil {
		return nil, err
	}
	if m.Characters, err = parseCharacters(parts[partCharacters]); err != nil {
		return nil, err
	}
	if err = parseRecoder(parts[partRecoder], m.Characters, m.Output.Rows); err != nil {
		return nil, err
	}
	if m.Words, err = parseWordList(parts[partWords], len(m.Characters)); err != nil {
		return nil, err
	}
	return m, nil
}

// split cuts a file into its parts. Each ends where the next starts, and one that is absent starts at -1.
func split(file []byte) ([][]byte, error) {
	c := cursor{part: "table of contents", rest: file}
	starts := make([]int64, c.number("parts", 1, maxParts))
	for i := range starts {
		starts[i] = int64(c.uint64())
	}
	parts, end := make([][]byte, maxParts), int64(len(file))
	for i := len(starts) - 1; i >= 0 && c.err == nil; i-- {
		switch start := starts[i]; {
		case start == -1:
		case start < 0 || start > end:
			c.fail(ErrDamaged, "places part %d outside the file", i)
		default:
			parts[i], end = file[start:end], start
		}
	}
	return parts, c.err
}
