package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/docread/docread"
)

// A printer reads files and prints what they read as.
type printer struct {
	reader           *docread.Reader
	req              docread.Request
	asJSON, inChunks bool
	stdin            io.Reader
	stdout, stderr   io.Writer
}

// file prints one file, and reports whether it was read without a fault. The error is that of printing.
func (p *printer) file(name string) (sound bool, err error) {
	src, req := p.stdin, p.req
	if name != "-" {
		file, err := os.Open(name)
		if err != nil {
			return false, p.result(name, docread.Result{Form: docread.FormOpaque, Note: err.Error()})
		}
		defer file.Close()
		src, req.Name = file, name
	}
	if p.inChunks {
		return p.chunks(name, src, req)
	}
	result, err := p.reader.Extract(context.Background(), src, req)
	result.Note += causeOf(err)
	return err == nil, p.result(name, result)
}

// causeOf returns what the system said of a file that could not be read.
func causeOf(err error) string {
	if failure, ok := errors.AsType[*os.PathError](err); ok {
		return ": " + failure.Err.Error()
	}
	return ""
}

func (p *printer) chunks(name string, src io.Reader, req docread.Request) (sound bool, _ error) {
	for chunk, err := range p.reader.Chunks(context.Background(), src, req) {
		sound = err == nil
		chunk.Note += causeOf(err)
		if err := p.encoder().Encode(struct {
			Name string `json:"name"`
			docread.Chunk
		}{name, chunk}); err != nil {
			return false, err
		}
	}
	return sound, nil
}

func (p *printer) encoder() *json.Encoder {
	encoder := json.NewEncoder(p.stdout)
	encoder.SetEscapeHTML(false)
	return encoder
}

func (p *printer) result(name string, result docread.Result) error {
	if p.asJSON || p.inChunks {
		return p.encoder().Encode(struct {
			Name string `json:"name"`
			docread.Result
		}{name, result})
	}
	_, err := io.WriteString(p.stdout, result.Text)
	if err == nil && result.Text != "" && !strings.HasSuffix(result.Text, "\n") {
		_, err = io.WriteString(p.stdout, "\n")
	}
	switch {
	case result.Form == docread.FormImage:
		fmt.Fprintf(p.stderr, "%s: a picture (%s)\n", name, result.MediaType)
	case result.Code != "":
		fmt.Fprintf(p.stderr, "%s: %s: %s\n", name, result.Code, result.Note)
	case result.Note != "":
		fmt.Fprintf(p.stderr, "%s: %s\n", name, result.Note)
	}
	return err
}
