package docread

import (
	"context"
	"image"
)

// An OCR finds the words in a picture. It must be safe for concurrent use.
type OCR interface {
	// Recognize returns the words of picture in reading order, and none if it holds no text.
	Recognize(ctx context.Context, picture image.Image) ([]Word, error)
	// Version names the engine and its languages. It changes when their words do.
	Version() string
}

// A Word is a word that an OCR found.
type Word struct {
	Text string
	Box  image.Rectangle // on the page as turned upright
}
