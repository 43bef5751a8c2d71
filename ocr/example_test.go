package ocr_test

import (
	"context"
	"fmt"
	"image/png"
	"log"
	"os"

	"github.com/docread/docread/ocr"
)

func ExampleNew() {
	engine, err := ocr.New(os.DirFS("/usr/share/tesseract-ocr/5/tessdata"), "eng", "deu")
	if err != nil {
		log.Fatal(err)
	}
	page, err := png.Decode(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	words, err := engine.Recognize(context.Background(), page)
	if err != nil {
		log.Fatal(err)
	}
	for _, word := range words {
		fmt.Println(word.Box, word.Text)
	}
}
