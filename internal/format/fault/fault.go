// Package fault holds the sentinel errors that format readers share. The root
// package maps each to a code.
package fault

import (
	"errors"
	"fmt"
)

// What can be wrong with a file, besides the errors of zipguard and xmlguard.
var (
	// ErrMalformed is damage in a format that has no guard of its own.
	ErrMalformed = errors.New("malformed file")
	// ErrEncrypted means that the file needs a password or a key.
	ErrEncrypted = errors.New("encrypted file")
	// ErrWrongPassword is an ErrEncrypted that the caller's password does not open.
	ErrWrongPassword = fmt.Errorf("%w: wrong password", ErrEncrypted)
	// ErrZipEncrypted is an ErrEncrypted of a zip's member, which no password opens.
	ErrZipEncrypted = fmt.Errorf("%w: member of a zip", ErrEncrypted)
	// ErrZipMethod means that a zip's member is neither stored nor deflated.
	ErrZipMethod = errors.New("unknown method of compression")
	// ErrDepth means that a document lies within more others than the call allows.
	ErrDepth = errors.New("nested too deeply")
	// ErrCipherRefused is an ErrEncrypted whose key is known, in a process that
	// may not use the file's cipher (GODEBUG=fips140=only).
	ErrCipherRefused = fmt.Errorf("%w: cipher not allowed", ErrEncrypted)
	// ErrResource means that the file passes a fixed internal bound.
	ErrResource = errors.New("internal bound exceeded")
	// ErrMemory means that reading on would pass the call's limit on memory.
	ErrMemory = errors.New("memory limit exceeded")
	// ErrUnsupported means that the file is of a variant that nothing here reads.
	ErrUnsupported = errors.New("unsupported file")
	// ErrInputSize means that the file is larger than the call allows.
	ErrInputSize = errors.New("file too large")
	// ErrNoTextLayer means that pages have pictures at most.
	ErrNoTextLayer = errors.New("no text layer")
	// ErrUnmapped means that glyphs could not be turned into characters.
	ErrUnmapped = errors.New("glyphs without characters")
)

// What can go wrong through no fault of the file.
var (
	// ErrSource stands for an error of the caller's source. Readers get it in
	// that error's place, so that they cannot mistake it for one of their own.
	ErrSource = errors.New("docread: reading the source")
	// ErrPanic stands for a panic that Recover caught.
	ErrPanic = errors.New("the reader failed")
	// ErrOCR stands for an error of the caller's OCR engine.
	ErrOCR = errors.New("the OCR engine failed")
)

// Recover runs work, and turns a panic into ErrPanic, which carries nothing of
// it. It is the last defence, and the only one against an injected extractor or source.
func Recover(work func() error) (err error) {
	defer func() {
		if recover() != nil {
			err = ErrPanic
		}
	}()
	return work()
}
