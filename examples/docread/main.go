// Command docread prints what files read as.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"

	"github.com/docread/docread"
	"github.com/docread/docread/ocr"
	"github.com/docread/docread/pdf"
	"github.com/docread/docread/pdf/ledongthuc"
	"github.com/docread/docread/pdf/pdfium"
)

const usage = `Usage: docread [flags] [FILE | FOLDER]...

Prints the text of each file, and of each file beneath a folder under a line with
its name. "-" is standard input, and so is no name if input is piped. Notes on
what was left out go to standard error. The exit status is 0 if all files were
read, 1 if one has a code or could not be opened, and 2 for wrong usage.

  docread report.docx
  docread slides.pptx -style markdown -section 3 -limit 8000
  docread -json -attachments mail/
  docread -ocr eng+deu scan.pdf photo.jpg

Flags:
`

var styles = map[string]docread.Style{"plain": docread.StylePlain, "markdown": docread.StyleMarkdown, "source": docread.StyleSource}

func main() { os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	var req docread.Request
	flags := flag.NewFlagSet("docread", flag.ContinueOnError)
	flags.SetOutput(stderr)
	flags.Usage = func() {} // where it goes depends on why
	flags.IntVar(&req.Limit, "limit", 0, "print at most this many `bytes` of each file's text (default -max-text)")
	flags.IntVar(&req.Offset, "offset", 0, "skip this many `bytes` of text; a note gives the offset that continues")
	flags.IntVar(&req.Section, "section", 0, "start at this page, slide, sheet or chapter, by `number` from 1")
	flags.StringVar(&req.MediaType, "type", "", "the declared media `type`, as a hint; it may name a charset")
	flags.StringVar(&req.Password, "password", "", "the `password` of an encrypted file")
	flags.BoolVar(&req.Attachments, "attachments", false, "also read the documents inside a file")
	flags.BoolVar(&req.Article, "article", false, "of a web page, print only the main content")
	flags.StringVar(&req.BaseURL, "base-url", "", "the `URL` that relative links count from")
	chunk := flags.Int("chunk", 0, "print the text in chunks of at most this many `bytes`, a line of JSON each")
	styleName := flags.String("style", "plain", "the `style` of the text: plain, markdown or source")
	limits := limitFlags(flags)
	engineName := flags.String("pdf", "auto", "the PDF `engine`: auto (go, with pdfium behind it), go, pdfium, ledongthuc or none")
	languages := flags.String("ocr", "", "recognise scans and pictures in these `languages`, such as eng or eng+deu")
	models := flags.String("tessdata", "", "the `folder` of the models for -ocr (default $TESSDATA_PREFIX, or where Tesseract's packages put them)")
	asJSON := flags.Bool("json", false, "print one line of JSON per file")
	showVersion := flags.Bool("version", false, "print the version and exit")
	names, err := parse(flags, args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		printUsage(stdout, flags)
		return 0
	case err != nil:
		printUsage(stderr, flags)
		return 2
	case *showVersion:
		fmt.Fprintln(stdout, "docread", version())
		return 0
	case len(names) == 0 && isPiped(stdin):
		names = []string{"-"}
	}
	style, knownStyle := styles[*styleName]
	engine, knownEngine := newEngine(*engineName)
	problem := ""
	switch {
	case len(names) == 0:
		problem = "no file given"
	case !knownStyle:
		problem = fmt.Sprintf("unknown style %q", *styleName)
	case !knownEngine:
		problem = fmt.Sprintf("unknown PDF engine %q", *engineName)
	case min(req.Limit, req.Offset, req.Section) < 0 || limits.Timeout < 0:
		problem = "limit, offset, section and timeout must not be negative"
	case *chunk < 0 || *chunk > 0 && req.Limit > 0:
		problem = "chunk must be positive, and takes the place of limit"
	case min(limits.MaxMemoryBytes, limits.MaxInputBytes, limits.MaxUncompressedBytes) < 0 || min(limits.MaxArchiveEntries, limits.MaxTextBytes, limits.MaxDepth) < 0:
		problem = "the -max flags must not be negative"
	}
	if problem != "" {
		fmt.Fprintln(stderr, "docread:", problem)
		printUsage(stderr, flags)
		return 2
	}

	reader := docread.New(engine).WithLimits(*limits)
	if *languages != "" {
		recognizer, err := ocr.Load(*languages, *models)
		if err != nil {
			fmt.Fprintln(stderr, "docread:", err)
			return 2
		}
		reader, req.Pictures = reader.WithOCR(recognizer), true
	}
	req.Style, req.Limit = style, max(req.Limit, *chunk)
	p := printer{
		reader: reader, req: req, asJSON: *asJSON, inChunks: *chunk > 0,
		stdin: stdin, stdout: stdout, stderr: stderr,
	}
	return p.all(names)
}

func printUsage(to io.Writer, flags *flag.FlagSet) {
	fmt.Fprint(to, usage)
	flags.SetOutput(to)
	flags.PrintDefaults()
}

func version() string {
	if build, ok := debug.ReadBuildInfo(); ok {
		return build.Main.Version + " " + build.GoVersion
	}
	return "(unknown)"
}

// limitFlags defines a flag for each of the limits, which hold for each file.
func limitFlags(flags *flag.FlagSet) *docread.Limits {
	l := docread.Limits{}.WithDefaults()
	flags.DurationVar(&l.Timeout, "timeout", l.Timeout, "the time allowed for each file")
	flags.Int64Var(&l.MaxMemoryBytes, "max-memory", l.MaxMemoryBytes, "the `bytes` that reading may hold, beyond the file and its text")
	flags.Int64Var(&l.MaxInputBytes, "max-input", l.MaxInputBytes, "the `bytes` of the largest file to read")
	flags.Int64Var(&l.MaxUncompressedBytes, "max-uncompressed", l.MaxUncompressedBytes, "the `bytes` that a file may unpack to")
	flags.IntVar(&l.MaxArchiveEntries, "max-entries", l.MaxArchiveEntries, "the `number` of entries that an archive may have")
	flags.IntVar(&l.MaxTextBytes, "max-text", l.MaxTextBytes, "the `bytes` of text that -offset and -limit may reach")
	flags.IntVar(&l.MaxDepth, "max-depth", l.MaxDepth, "the `levels` of documents within documents to read")
	return &l
}

func newEngine(name string) (engine docread.PDFTextExtractor, known bool) {
	var config pdfium.Config
	if cache, err := os.UserCacheDir(); err == nil {
		config.CacheDir = filepath.Join(cache, "docread", "pdfium")
	}
	switch name {
	case "auto":
		engine = pdf.New(pdfium.New(config))
	case "go":
		engine = pdf.New(nil)
	case "pdfium":
		engine = pdfium.New(config)
	case "ledongthuc":
		engine = ledongthuc.New()
	}
	return engine, engine != nil || name == "none"
}
