package model

import (
	"bytes"
	"fmt"
	"strconv"
	"unicode/utf8"
)

// A Character is one entry of a model's alphabet. The first is the space.
type Character struct {
	Text    string // empty for an entry that only serves the training
	Classes Classes
}

// Classes are the outputs of the network that spell a character, each plus one,
// and then zeros. Most take one; a Han character or a Hangul syllable takes several.
type Classes [maxClassesPerCharacter]uint16

const (
	maxClassesPerCharacter = 9
	maxCharacters          = 1 << 16
	maxCharacterBytes      = 64
)

// parseCharacters reads a count, and then a line for each character that starts with its text.
func parseCharacters(part []byte) ([]Character, error) {
	line, rest, _ := bytes.Cut(part, []byte("\n"))
	count, err := strconv.Atoi(string(line[:min(len(line), maxCharacterBytes)]))
	if err != nil || count < 1 || count > min(maxCharacters, len(rest)) {
		return nil, fmt.Errorf("%w: it has no list of characters", ErrDamaged)
	}
	characters := make([]Character, count)
	for i := range characters {
		line, rest, _ = bytes.Cut(rest, []byte("\n"))
		text, _, _ := bytes.Cut(line, []byte(" "))
		if len(text) == 0 || len(text) > maxCharacterBytes || !utf8.Valid(text) {
			return nil, fmt.Errorf("%w: its character %d is not text", ErrDamaged, i)
		}
		if string(text) != "Joined" && string(text) != "|Broken|0|1" {
			characters[i].Text = string(text)
		}
	}
	characters[0].Text = " "
	return characters, nil
}

// parseRecoder fills in the characters' classes. Without a recoder each character is its own class.
func parseRecoder(part []byte, characters []Character, classes int) error {
	if len(part) == 0 {
		if len(characters) > classes {
			return fmt.Errorf("%w: it has no recoder", ErrDamaged)
		}
		for i := range characters {
			characters[i].Classes[0] = uint16(i + 1)
		}
		return nil
	}
	c := cursor{part: "recoder", rest: part}
	for i := range c.number("characters", len(characters), len(characters)+1) {
		var spelling Classes
		c.byte() // whether the character is in its normal form
		for j := range c.number("a character's classes", 0, len(spelling)) {
			spelling[j] = uint16(c.number("a class", 0, classes-1) + 1)
		}
		if i < len(characters) { // one more entry may stand for the blank
			characters[i].Classes = spelling
		}
	}
	return c.err
}
