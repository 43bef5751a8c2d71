// Package xlsb reads Excel's binary workbooks, as [MS-XLSB] describes them.
package xlsb

import (
	"io"

	"github.com/docread/docread/internal/container/opc"
	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/shared/numfmt"
	"github.com/docread/docread/internal/shared/sheet"
	"github.com/docread/docread/text"
	"github.com/docread/docread/zipguard"
)

// The types of record (2.3.2), besides those of cells.
const (
	brtRowHdr       = 0
	brtSSTItem      = 19
	brtFont         = 43
	brtFmt          = 44
	brtXF           = 47
	brtEndSheet     = 130
	brtEndBundleShs = 144
	brtWbProp       = 153
	brtBundleSh     = 156
	brtMergeCell    = 176
	brtHLink        = 494
	brtDrawing      = 550
	brtBeginCellXFs = 617
	brtEndCellXFs   = 618
	brtOleObject    = 639
)

type reader struct {
	out    *text.Builder
	budget *budget.Budget
	book   *sheet.Package

	id      []byte   // of the relationship in the current record
	value   []byte   // the text in it
	strings *records // open for as long as cells ask for more
	shared  []byte   // the last of them
	runs    sheet.Runs
}

// Read writes the text of the workbook with the given main part to out.
func Read(env *format.Env, pkg *opc.Package, main *zipguard.File) error {
	out := env.Out
	r := &reader{out: out, budget: env.Budget, book: sheet.OpenPackage(out, pkg, main)}
	r.book.Strings.Next, r.book.Styles.Load = r.nextString, r.loadStyles
	r.runs = r.book.NewRuns()
	defer func() { r.strings.close() }()
	if err := r.workbook(main); err != nil {
		r.book.Index.Err = err
	}
	return r.book.ReadSheets(r.readSheet)
}

func (r *reader) workbook(part *zipguard.File) error {
	const f1904 = 1 << 0
	in := r.open(part)
	defer in.close()
	for in.next() {
		switch in.kind {
		case brtWbProp:
			if in.uint32()&f1904 != 0 {
				r.book.Epoch = numfmt.Epoch1904
			}
		case brtBundleSh:
			in.take(8) // hsState and iTabID
			r.id = in.appendString(r.id[:0])
			r.value = in.appendString(r.value[:0])
			if in.err == nil && !r.book.AddSheet(r.value, r.id) {
				return nil
			}
		case brtEndBundleShs:
			return nil
		}
	}
	return in.cutShort()
}

// fontNameAt is the offset of the name in a BrtFont, which starts with dyHeight, grbit, bls and sss.
const fontNameAt = 21

func (r *reader) loadStyles() error {
	if r.book.StylesPart == nil {
		return nil
	}
	in := r.open(r.book.StylesPart)
	defer in.close()
	var code []byte // r.value is in use by the cell that needs the styles
	defer budget.Free(r.budget, &code)
	for ofCells := false; in.next() && in.kind != brtEndCellXFs; {
		switch {
		case in.kind == brtFmt:
			id := in.uint16()
			code = in.appendString(code[:0])
			r.book.Styles.Define(id, code)
		case in.kind == brtFont && len(in.data) >= fontNameAt+4:
			fields := in.data
			in.data = in.data[fontNameAt:]
			code = in.appendString(code[:0])
			r.book.Styles.AddFont(sheet.BinaryFont(int(le.Uint16(fields[2:])), int(le.Uint16(fields[4:])), int(le.Uint16(fields[6:])), code))
		case in.kind == brtBeginCellXFs:
			ofCells = true
		case in.kind == brtXF && ofCells:
			in.take(2) // ixfeParent
			r.book.Styles.Add(in.uint16(), in.uint16())
		}
	}
	return in.err
}

func (r *reader) nextString() ([]byte, error) {
	if r.strings == nil {
		r.strings = r.open(r.book.StringsPart)
	}
	in := r.strings
	for in.next() {
		if in.kind == brtSSTItem {
			r.shared = r.richString(r.shared[:0], in, in.take(1)[0])
			return r.shared, in.err
		}
	}
	if in.err != nil {
		return nil, in.err
	}
	return nil, io.EOF
}

// richString takes a RichStr (2.5.121) after its flags, into an empty dst.
func (r *reader) richString(dst []byte, in *records, flags byte) []byte {
	const fRichStr, runSize = 1 << 0, 4
	dst = in.appendString(dst)
	if flags&fRichStr == 0 || len(in.data) < 4+runSize {
		return dst
	}
	count := in.uint32()
	r.runs.Start(&dst, 0)
	for ; count > 0 && len(in.data) >= runSize; count-- {
		r.runs.Add(&dst, in.uint16(), r.book.Font(in.uint16()))
	}
	r.runs.End(&dst)
	return dst
}
