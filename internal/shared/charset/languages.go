package charset

const (
	beforeWords = "\u00a0’‘“”„\u2013\u2014…«»°•·¿¡µ،"
	punctuation = beforeWords + "€£§©®№±²³½×ºª؟"
)

// Each language is its letters outside ASCII, roughly from the commonest down.
var (
	western = []string{
		"éàèêçôîùâûœëï", // French
		"üäößé",         // German
		"óíáéñúü",       // Spanish
		"ãçéáíóêõúâàô",  // Portuguese
		"àèùòéìçíóï",    // Italian and Catalan
		"äåöé",          // Swedish and Finnish
		"åøæé",          // Danish and Norwegian
		"ëéïèöü",        // Dutch
		"ðáíóþæöúéý",    // Icelandic
	}
	central = []string{
		"łężąóśćńź",       // Polish
		"íáěéřčýžšůúňťď",  // Czech
		"áíýčéžšúťľôňóäď", // Slovak
		"éáöőóüíúű",       // Hungarian
		"ăîşţâ",           // Romanian
		"čšžćđ",           // Croatian and Slovene
	}
	turkish  = []string{"ıüşçğöİâî"}
	baltic   = []string{"ėšųįžąūčę", "āīēšūņļžķģč", "äõüöšž"}
	cyrillic = []string{
		"оеаинтсрвлкмдпуяыьгзбчйхжшюцщэфъё",  // Russian and Bulgarian
		"оаніивтерскулдмпязьбгчхйжцюшїєщфґў", // Ukrainian and Belarusian
		"аиоенрстјвдукмлпзгбчшцћжњхљђфџ",     // Serbian and Macedonian
	}
	greek  = []string{"ατοεινρσπκμυηςλίόάέδγήωχθύφώβξζψϊΐ"}
	hebrew = []string{"יוהלארתבמשנםעדקחכפסןגטצזךףץ"}
	arabic = []string{"اليمونرتبةعدفهسكقأحجشطصىخإذثزضغئءظآؤپچگکژ"}
	thai   = []string{"านรอกเง่ม้ยัวีลิดทสตะปบคหแพขจไใชุืู็โำ์ึถผศซณธษญภฟฉฐๆฝฤฎฏฮ๊๋ฒฑฬฯฆ"}
)

// narrowEncodings are the single-byte encodings that can be guessed. The prior
// is what one has to make up for by being rarer than Windows-1252.
var narrowEncodings = []struct {
	name      string
	prior     float64
	languages []string
}{
	{"windows-1252", 0, western},
	{"windows-1251", 1, cyrillic},
	{"windows-1250", 2, central},
	{"windows-1254", 2.5, turkish},
	{"windows-1253", 3, greek},
	{"windows-1255", 3, hebrew},
	{"windows-1256", 3, arabic},
	{"windows-1257", 4, baltic},
	{"windows-874", 4, thai},
	{"iso-8859-2", 3, central},
	{"iso-8859-15", 3, western},
	{"iso-8859-5", 5, cyrillic},
	{"iso-8859-6", 5, arabic},
	{"iso-8859-7", 4, greek},
	{"koi8-r", 4, cyrillic[:1]},
	{"koi8-u", 5, cyrillic[1:2]},
	{"ibm866", 4, cyrillic[:1]},
	{"ibm850", 4, western},
	{"ibm852", 6, central},
	{"macintosh", 4, western},
	{"x-mac-cyrillic", 7, cyrillic},
}

// doubleByteModels list punctuation and kana first, then the first level of
// ideographs or syllables, then the second.
var doubleByteModels = []doubleByteModel{
	{"shift_jis", 2, 0x40, []region{
		{0xa1, 0xdf, 5.5}, {0x8140, 0x817f, 6}, {0x824f, 0x829a, 8}, {0x829f, 0x82f1, 5.2}, {0x8340, 0x8396, 6},
		{0x8180, 0x81fc, 10}, {0x8740, 0x879c, 10}, {0x889f, 0x9872, 8.5}, {0x989f, 0xeaa4, 13.5},
	}},
	{"gbk", 2, 0xa1, []region{{0xa1a1, 0xa1bf, 6}, {0xa3a1, 0xa3fe, 6.5}, {0xb0a1, 0xd7f9, 8.3}, {0xd8a1, 0xf7fe, 13}}},
	{"big5", 3, 0x40, []region{{0xa140, 0xa17e, 6}, {0xa440, 0xb0fe, 8}, {0xb140, 0xc67e, 9.2}, {0xc940, 0xf9d5, 14}}},
	{"euc-kr", 3, 0xa1, []region{{0xa1a1, 0xa1bf, 8}, {0xb0a1, 0xc8fe, 7.6}, {0xcaa1, 0xfdfe, 13}}},
	{"euc-jp", 4, 0xa1, []region{{0xa1a1, 0xa1df, 6}, {0xa3b0, 0xa3fa, 8}, {0xa4a1, 0xa4f3, 5.2}, {0xa5a1, 0xa5f6, 6}, {0xb0a1, 0xcfd3, 8.5}, {0xd0a1, 0xf4a6, 13.5}}},
}
