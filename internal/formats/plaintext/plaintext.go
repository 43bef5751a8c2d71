// Package plaintext is the format of files that are read as they are written:
// prose, tables, data and source code. Package text does the reading.
package plaintext

import (
	"github.com/docread/docread/internal/detect"
	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/text"
)

// Read writes a text file of the given type.
func Read(env *format.Env, in *format.Input, mediaType string) error {
	if in.Inline {
		mediaType = detect.Plain
	}
	return text.Read(env.Out, in.Reader(), mediaType+";charset="+in.Charset())
}

// Aliases lead from a declared type to the name that detection gives it.
var Aliases = map[string]string{
	"text/xml": detect.XML, "text/json": detect.JSON, "text/x-markdown": detect.Markdown, "text/tsv": detect.TSV,
	"application/csv": detect.CSV, "text/x-csv": detect.CSV, "text/comma-separated-values": detect.CSV,
	"application/x-yaml": "application/yaml", "text/yaml": "application/yaml", "text/x-yaml": "application/yaml",
	"application/javascript": "text/javascript", "application/x-javascript": "text/javascript",
}

// Extensions lead from the ending of a name to a type of text.
var Extensions = map[string]string{
	"txt": detect.Plain, "text": detect.Plain, "log": detect.Plain, "rst": detect.Plain, "md": detect.Markdown, "markdown": detect.Markdown, "mdx": detect.Markdown,
	"csv": detect.CSV, "tsv": detect.TSV, "tab": detect.TSV, "json": detect.JSON, "jsonl": "application/x-ndjson", "ndjson": "application/x-ndjson",
	"xml": detect.XML, "svg": detect.SVG, "yaml": "application/yaml", "yml": "application/yaml", "toml": "application/toml",
	"css": "text/css", "js": "text/javascript", "mjs": "text/javascript", "jsx": "text/x-jsx", "ts": "text/x-typescript",
	"tsx": "text/x-tsx", "vue": "text/x-vue", "svelte": "text/x-svelte", "go": "text/x-go", "py": "text/x-python",
	"rb": "text/x-ruby", "rs": "text/x-rust", "java": "text/x-java", "kt": "text/x-kotlin", "swift": "text/x-swift",
	"c": "text/x-c", "h": "text/x-c", "cc": "text/x-cpp", "cpp": "text/x-cpp", "hpp": "text/x-cpp", "cs": "text/x-csharp",
	"php": "text/x-php", "pl": "text/x-perl", "lua": "text/x-lua", "sh": "application/x-sh", "sql": "application/sql",
	"tex": "application/x-tex", "ini": "text/x-ini", "diff": "text/x-diff", "patch": "text/x-diff",
}
