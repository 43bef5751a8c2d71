package ooxml

import (
	"bytes"
	"cmp"
	"path"
	"strings"

	"github.com/docread/docread/internal/container/opc"
	"github.com/docread/docread/internal/container/xmlpart"
	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/formats/docx"
	"github.com/docread/docread/internal/formats/pptx"
	"github.com/docread/docread/internal/formats/xlsb"
	"github.com/docread/docread/internal/formats/xlsx"
	"github.com/docread/docread/xmlguard"
	"github.com/docread/docread/zipguard"
)

// A family is the variants that one reader serves.
type family struct {
	read      func(*format.Env, *opc.Package, *zipguard.File) error
	usualMain string
	root      string // the main part's root element
}

var (
	word        = &family{docx.Read, "word/document.xml", "document"}
	excel       = &family{xlsx.Read, "xl/workbook.xml", "workbook"}
	excelBinary = &family{xlsb.Read, "xl/workbook.bin", ""}
	powerPoint  = &family{pptx.Read, "ppt/presentation.xml", "presentation"}
)

type variant struct {
	family      *family
	mediaType   string
	contentType string // of the main part, in lower case
}

const (
	office = "application/vnd.openxmlformats-officedocument."
	ms     = "application/vnd.ms-"
)

// The first variant of each family is the one assumed when the package does not say.
var variants = []variant{
	{word, office + "wordprocessingml.document", office + "wordprocessingml.document.main+xml"},
	{excel, office + "spreadsheetml.sheet", office + "spreadsheetml.sheet.main+xml"},
	{powerPoint, office + "presentationml.presentation", office + "presentationml.presentation.main+xml"},
	{excelBinary, ms + "excel.sheet.binary.macroenabled.12", ms + "excel.sheet.binary.macroenabled.main"},

	{word, office + "wordprocessingml.template", office + "wordprocessingml.template.main+xml"},
	{word, ms + "word.document.macroenabled.12", ms + "word.document.macroenabled.main+xml"},
	{word, ms + "word.template.macroenabled.12", ms + "word.template.macroenabledtemplate.main+xml"},

	{excel, office + "spreadsheetml.template", office + "spreadsheetml.template.main+xml"},
	{excel, ms + "excel.sheet.macroenabled.12", ms + "excel.sheet.macroenabled.main+xml"},
	{excel, ms + "excel.template.macroenabled.12", ms + "excel.template.macroenabled.main+xml"},
	{excel, ms + "excel.addin.macroenabled.12", ms + "excel.addin.macroenabled.main+xml"},

	{powerPoint, office + "presentationml.template", office + "presentationml.template.main+xml"},
	{powerPoint, office + "presentationml.slideshow", office + "presentationml.slideshow.main+xml"},
	{powerPoint, ms + "powerpoint.presentation.macroenabled.12", ms + "powerpoint.presentation.macroenabled.main+xml"},
	{powerPoint, ms + "powerpoint.template.macroenabled.12", ms + "powerpoint.template.macroenabled.main+xml"},
	{powerPoint, ms + "powerpoint.slideshow.macroenabled.12", ms + "powerpoint.slideshow.macroenabled.main+xml"},
	{powerPoint, ms + "powerpoint.addin.macroenabled.12", ms + "powerpoint.addin.macroenabled.main+xml"},
}

// recognize finds the variant and the main part: by the package's relationship
// and content types, then by the usual names.
func (d *Document) recognize() bool {
	rels := d.pkg.Relationships(nil)
	d.main = rels.Find("officeDocument", "")
	d.core = rels.Find("core-properties", "docProps/core.xml")
	rels.Free()
	typesErr := d.readContentTypes()
	d.indexErr = cmp.Or(rels.Err(), typesErr)
	if d.variant == nil && d.main != nil {
		d.variant = variantOfPart(d.main)
	}
	if d.variant == nil {
		d.variant, d.main = d.variantByNames(), nil
	}
	if d.variant != nil && d.main == nil {
		d.main = d.pkg.Find(d.variant.family.usualMain)
	}
	return d.variant != nil
}

// readContentTypes takes the variant from the main part's own type, or else
// from the first type of a main part that the package declares.
func (d *Document) readContentTypes() error {
	related := d.main
	var extension []byte
	if related != nil {
		extension = []byte(strings.TrimPrefix(path.Ext(related.Name), "."))
	}
	return d.pkg.ContentTypes(func(name, contentType []byte) bool {
		v := variantOfType(contentType)
		if v == nil {
			return true
		}
		part := d.pkg.Resolve("", string(name))
		switch {
		case related == nil && part != nil, related != nil && part == related:
			d.variant, d.main = v, part
			return false
		case d.variant != nil:
		case related == nil, bytes.EqualFold(name, extension):
			d.variant = v
		}
		return true
	})
}

func variantOfType(contentType []byte) *variant {
	for i := range variants {
		if variants[i].contentType == string(contentType) {
			return &variants[i]
		}
	}
	return nil
}

// variantOfPart judges a main part of no known type by its name or its root element.
func variantOfPart(main *zipguard.File) *variant {
	for i := range variants {
		if strings.EqualFold(main.Name, variants[i].family.usualMain) {
			return &variants[i]
		}
	}
	var root string
	// A part that cannot be read has no root, and so no variant.
	_ = xmlpart.Scan(main, func(x *xmlguard.Scanner) {
		if x.NextChild(0) {
			root = string(x.Name())
		}
	})
	for i := range variants {
		if root != "" && root == variants[i].family.root {
			return &variants[i]
		}
	}
	return nil
}

// variantByNames judges by a main part of the usual name, or by its folder in
// an archive that is plainly a package.
func (d *Document) variantByNames() *variant {
	for i := range variants {
		if d.pkg.Find(variants[i].family.usualMain) != nil {
			return &variants[i]
		}
	}
	if d.pkg.Find(opc.ContentTypesName) == nil {
		return nil
	}
	for _, part := range d.pkg.Files() {
		folder, _, nested := strings.Cut(part.Name, "/")
		for i := 0; nested && i < len(variants); i++ {
			if usual, _, _ := strings.Cut(variants[i].family.usualMain, "/"); strings.EqualFold(folder, usual) {
				return &variants[i]
			}
		}
	}
	return nil
}
