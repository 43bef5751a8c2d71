package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"

	"github.com/docread/docread"
	"github.com/docread/docread/ocr"
	"github.com/docread/docread/pdf"
	"github.com/docread/docread/pdf/pdfium"
)

var readLimits = docread.Limits{MaxTextBytes: maxTextBytes}.WithDefaults()

// With OCR a page takes about a second for each language, and a colour page unpacks to 25 MiB.
const (
	ocrTimeoutFactor    = 5 // keeps a reading within taskTimeout
	ocrUncompressedSize = 16 << 30
)

// skimBytes is the text of a few full pages.
const skimBytes = 16 << 10

// ocrFlags are those of the commands that read.
type ocrFlags struct {
	languages, folder string
	load              func(languages, folder string) (docread.OCR, error)
}

func loadOCR(languages, folder string) (docread.OCR, error) { return ocr.Load(languages, folder) }

func (o *ocrFlags) register(flags *flag.FlagSet) {
	flags.StringVar(&o.languages, "ocr", "", "read scans in these `languages`, such as eng+deu")
	flags.StringVar(&o.folder, "tessdata", "", "`folder` of the models for -ocr (default $TESSDATA_PREFIX, or where Tesseract's packages put them)")
}

// engine is nil without -ocr.
func (o *ocrFlags) engine() (docread.OCR, error) {
	switch {
	case o.languages != "":
		return o.load(o.languages, o.folder)
	case o.folder != "":
		return nil, fmt.Errorf("%w: -tessdata needs -ocr", errUsage)
	}
	return nil, nil
}

// A classifier reads a PDF and says where it belongs.
type classifier struct {
	config     *config
	reader     *docread.Reader
	fallback   *pdfium.Extractor
	readsScans bool
}

// openClassifier loads the config and the models that the flags name.
func (a *app) openClassifier() (*classifier, error) {
	config, err := loadConfig(a.configFile)
	if err != nil {
		return nil, err
	}
	engine, err := a.ocr.engine()
	if err != nil {
		return nil, err
	}
	limits := readLimits
	if engine != nil {
		limits.Timeout *= ocrTimeoutFactor
		limits.MaxUncompressedBytes = ocrUncompressedSize
	}
	fallback := pdfium.New(pdfium.Config{})
	reader := docread.New(pdf.New(fallback)).WithLimits(limits).WithOCR(engine)
	return &classifier{config, reader, fallback, engine != nil}, nil
}

func (c *classifier) Close() error { return c.fallback.Close() }

// A verdict has either a key under files/ or a reason to wait in pending/.
type verdict struct {
	docread.Result
	evaluation  // zero if there was no first page to evaluate
	key, reason string
}

// classify reads body once: the first page is a section of the full text. It
// fails only if ctx ends.
func (c *classifier) classify(ctx context.Context, body []byte) (verdict, error) {
	return c.read(ctx, body, docread.Request{})
}

// skim is classify for a caller that has no use for the full text. It spares OCR most of a long scan.
func (c *classifier) skim(ctx context.Context, body []byte) (verdict, error) {
	if c.readsScans {
		v, err := c.read(ctx, body, docread.Request{Limit: skimBytes})
		pastFirstPage := slices.ContainsFunc(v.Sections, func(s docread.Section) bool { return s.Number > 1 })
		if err != nil || !v.Truncated || pastFirstPage {
			return v, err
		}
	}
	return c.classify(ctx, body)
}

// worthRetrying reports a timeout that a busy machine may have caused. With
// OCR the likely cause is length, so the first page is enough.
func (c *classifier) worthRetrying(v verdict) bool {
	return v.Code == docread.CodeTimeout && (!c.readsScans || v.page == "")
}

func (c *classifier) read(ctx context.Context, body []byte, req docread.Request) (verdict, error) {
	// Every other error of a bytes.Reader is the result's code.
	res, _ := c.reader.Extract(ctx, bytes.NewReader(body), req)
	if err := ctx.Err(); err != nil {
		return verdict{}, err
	}
	v := verdict{Result: res}
	page, err := firstPage(res)
	if err == nil {
		v.evaluation = *c.config.evaluate(page)
		v.key, err = v.destination()
	}
	if err != nil {
		v.reason = oneLine(err.Error())
	}
	return v, nil
}

// notAPDF begins the reason of such a file, in version 1 too.
const notAPDF = "not a PDF: "

func firstPage(res docread.Result) (string, error) {
	// A reading can run out of time before the type is known.
	if res.MediaType != "application/pdf" && res.Code != docread.CodeTimeout {
		return "", errors.New(notAPDF + res.MediaType)
	}
	if len(res.Sections) > 0 && res.Sections[0].Number == 1 {
		first := res.Sections[0]
		if page := strings.TrimSpace(res.Text[first.Start:first.End]); page != "" {
			return page, nil
		}
	}
	if res.Code != "" {
		return "", fmt.Errorf("unreadable: %w", res.Code)
	}
	return "", errors.New("the first page has no text")
}
