package odf_test

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/docread/docread/extracttest"
	"github.com/docread/docread/odf"
	"github.com/docread/docread/text"
	"github.com/docread/docread/zipguard"
)

func Example() {
	ctx := context.Background()
	file := extracttest.ODT("Minutes taken by Alex.")
	archive, err := zipguard.Open(ctx, bytes.NewReader(file), int64(len(file)), zipguard.Limits{MaxEntries: 100, MaxUncompressedBytes: 1 << 20})
	if err != nil {
		log.Fatal(err)
	}
	document, ok := odf.Open(archive)
	if !ok {
		log.Fatal("not an OpenDocument package")
	}
	out := text.NewBuilder(ctx, text.Options{Limit: 1000})
	if err := document.Read(out); err != nil {
		log.Fatal(err)
	}
	fmt.Println(document.MediaType())
	fmt.Println(out.Finish().Text)
	// Output:
	// application/vnd.oasis.opendocument.text
	// Minutes taken by Alex.
}

func ExampleReadFlat() {
	const file = `<office:document xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
		xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0" office:mimetype="application/vnd.oasis.opendocument.text">
		<office:body><office:text><text:p>Minutes taken by Sam.</text:p></office:text></office:body></office:document>`
	out := text.NewBuilder(context.Background(), text.Options{Limit: 1000})
	if err := odf.ReadFlat(out, strings.NewReader(file)); err != nil {
		log.Fatal(err)
	}
	fmt.Println(odf.FlatType([]byte(file)))
	fmt.Println(out.Finish().Text)
	// Output:
	// application/vnd.oasis.opendocument.text-flat-xml
	// Minutes taken by Sam.
}
