package doc

// The properties that bear on text, [MS-DOC] 2.6.
const (
	sprmCFRMarkDel       = 0x0800
	sprmCFData           = 0x0806
	sprmCFOle2           = 0x080A
	sprmCFBold           = 0x0835
	sprmCFItalic         = 0x0836
	sprmCFStrike         = 0x0837
	sprmCFVanish         = 0x083C
	sprmCFSpec           = 0x0855
	sprmCFBiDi           = 0x085A
	sprmCFBoldBi         = 0x085C
	sprmCFItalicBi       = 0x085D
	sprmCFComplexScripts = 0x0882
	sprmCPlain           = 0x2A33
	sprmCIss             = 0x2A48
	sprmCFDStrike        = 0x2A53
	sprmCHpsPos          = 0x4845
	sprmCIstd            = 0x4A30
	sprmCLid             = 0x4A41
	sprmCRgFtc0          = 0x4A4F
	sprmCRgFtc2          = 0x4A51
	sprmCPicLocation     = 0x6A03
	sprmCSymbol          = 0x6A09

	sprmPFInTable        = 0x2416
	sprmPFTtp            = 0x2417
	sprmPIlvl            = 0x260A
	sprmPNLvlAnm         = 0x260D
	sprmPOutLvl          = 0x2640
	sprmPDcs             = 0x442C
	sprmPIstd            = 0x4600
	sprmPIlfo            = 0x460B
	sprmPHugePapx        = 0x6646
	sprmPHuge97          = 0x6645 // the same, as Word 97 numbers it
	sprmPItap            = 0x6649
	sprmPFInnerTableCell = 0x244B
	sprmPFInnerTtp       = 0x244C
	sprmPChgTabs         = 0xC615
	sprmPAnld            = 0xC63E

	sprmTDefTable10 = 0xD606
	sprmTDefTable   = 0xD608

	spraShift = 13
	spraByte  = 1
)

// shortCodes gives the properties for the one-byte codes of Word 6, which a Prm still uses.
var shortCodes = [256]uint16{
	2: sprmPIstd, 12: sprmPIlvl, 13: sprmPNLvlAnm, 23: sprmPChgTabs, 24: sprmPFInTable, 25: sprmPFTtp, 46: sprmPDcs,
	65: sprmCFRMarkDel, 68: sprmCPicLocation, 71: sprmCFData, 74: sprmCSymbol, 75: sprmCFOle2, 80: sprmCIstd,
	83: sprmCPlain, 85: sprmCFBold, 86: sprmCFItalic, 87: sprmCFStrike, 92: sprmCFVanish, 93: sprmCRgFtc0, 97: sprmCLid,
	101: sprmCHpsPos, 104: sprmCIss, 115: sprmCFDStrike, 117: sprmCFSpec, 120: sprmPOutLvl,
	188: sprmTDefTable10, 190: sprmTDefTable,
}

const (
	variable    = 'v'
	oldPAnld    = 12
	oldUnused   = 115 // only a Prm gives it a meaning
	oldPicScale = 120
)

// Sizes of operands as digits, in which < is twelve. Those of Word 97 go by
// the top bits of the code. Those of Word 6 go by the code, twenty to a line, as
// the Word 6 format description and LibreOffice's import filter list them.
const (
	operandSizes    = "112422v3"
	oldOperandSizes = "" +
		"0v2v11111111v11v2222" +
		"422v1122212222222122" +
		"22221222221102vvvvvv" +
		"vvvvv111v24123v1vvvv" +
		"2vv0v111111112132212" +
		"121v1vv2v2222vvvv111" +
		"v2222vvvvvv11vvv3311" +
		"22112211221111222211" +
		"221022222222vvvvvvvv" +
		"vv22211<v2vv45424225" +
		"4"
)

// sprms is what is left of a list of property changes.
type sprms struct {
	rest []byte
	old  bool
}

func (r *reader) sprms(grpprl []byte) sprms { return sprms{grpprl, r.fib.old} }

func (s *sprms) more() bool { return len(s.rest) >= 2 }

// next returns a property and its operand, without the operand's own length.
func (s *sprms) next() (code uint16, operand []byte) {
	var size byte
	if s.old {
		code, size = s.nextOld()
	} else {
		code, s.rest = le.Uint16(s.rest), s.rest[2:]
		size = operandSizes[code>>spraShift]
	}
	switch {
	case size != variable:
		operand, s.rest = cut(s.rest, int(size-'0'))
	case code == sprmTDefTable || code == sprmTDefTable10:
		operand, s.rest = cut(from(s.rest, 2), max(int(uint16At(s.rest, 0))-1, 0))
	case code == sprmPChgTabs && byteAt(s.rest, 0) == 0xFF:
		// Too long for its length: the tabs deleted, then the tabs added.
		added := from(s.rest, 2+4*int(byteAt(s.rest, 1)))
		s.rest = from(added, 1+3*int(byteAt(added, 0)))
	default:
		operand, s.rest = cut(from(s.rest, 1), int(byteAt(s.rest, 0)))
	}
	return code, operand
}

func (s *sprms) nextOld() (code uint16, size byte) {
	short := s.rest[0]
	code, size, s.rest = shortCodes[short], variable, s.rest[1:]
	if int(short) < len(oldOperandSizes) {
		size = oldOperandSizes[short]
	}
	switch short {
	case oldPAnld:
		code = sprmPAnld
	case oldPicScale, oldUnused:
		code = 0
	}
	return code, size
}
