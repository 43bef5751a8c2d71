package main

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"time"
)

// pdfHeaderBytes is how far into a file PDF viewers look for its header.
const pdfHeaderBytes = 1024

var errNoFile = errorPage{http.StatusNotFound, "The file is missing from the store", "Put a copy into the inbox, and it takes its place again."}

// A storedFile is an open object of the store.
type storedFile struct {
	io.ReadSeekCloser
	isPDF bool
}

func (d *dashboard) openFile(ctx context.Context, doc *document) (*storedFile, error) {
	src, err := d.store.open(ctx, doc.key)
	if errors.Is(err, fs.ErrNotExist) && doc.source != "" { // its move is not finished
		src, err = d.store.open(ctx, doc.source)
	}
	if err != nil {
		return nil, err
	}
	head, err := io.ReadAll(io.LimitReader(src, pdfHeaderBytes))
	if err != nil {
		return nil, errors.Join(err, src.Close())
	}
	return &storedFile{src, bytes.Contains(head, []byte("%PDF-"))}, nil
}

// serveFile streams a document. Anyone can put a web page into the inbox, so
// the type is never guessed: a file is a PDF or a download.
func (d *dashboard) serveFile(w http.ResponseWriter, r *http.Request, doc *document) error {
	file, err := d.openFile(r.Context(), doc)
	if errors.Is(err, fs.ErrNotExist) {
		return errNoFile
	} else if err != nil {
		return err
	}
	defer file.Close()

	mediaType, disposition, policy := "application/octet-stream", "attachment", "default-src 'none'; sandbox"
	if file.isPDF { // a stricter policy turns off some browsers' viewers
		mediaType, disposition, policy = "application/pdf", "inline", "frame-ancestors 'self'"
	}
	name := displayed(path.Base(doc.key))
	if file.isPDF { // so that a saved copy is no web page either
		name = trimExtension(name) + extension
	}
	w.Header().Set("Content-Type", mediaType)
	w.Header().Set("Content-Disposition", mime.FormatMediaType(disposition, map[string]string{"filename": name}))
	w.Header().Set("Content-Security-Policy", policy)
	w.Header().Set("X-Content-Type-Options", "nosniff")
	http.ServeContent(w, r, "", time.Time{}, file) // which rewinds it
	return nil
}
