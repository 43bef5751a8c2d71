// Package charset finds the encoding of a text and decodes it.
package charset

import (
	"strconv"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"
)

// Named returns the encoding that a label stands for, or nil. Labels mean what
// they do to browsers: "latin1" is Windows-1252 and "gb2312" is GBK.
func Named(label string) encoding.Encoding {
	label = strings.ToLower(strings.Trim(label, " \t\"'"))
	switch label {
	case "":
		return nil
	case "utf-8":
		return unicode.UTF8
	case "utf-32", "utf-32le":
		return utf32LE
	case "utf-32be":
		return utf32BE
	case "hz-gb-2312":
		return simplifiedchinese.HZGB2312
	}
	if e, err := htmlindex.Get(label); err == nil && e != encoding.Replacement {
		if e == simplifiedchinese.GBK {
			return simplifiedchinese.GB18030
		}
		return e
	}
	if number, err := strconv.Atoi(strings.TrimLeft(label, "cpms-")); err == nil {
		return CodePage(number)
	}
	if e, err := ianaindex.IANA.Encoding(label); err == nil && e != encoding.Replacement {
		return e
	}
	return nil
}

// CodePage returns the encoding of a Windows code page, or nil.
func CodePage(number int) encoding.Encoding { return codePages[number] }

var codePages = map[int]encoding.Encoding{
	367: charmap.Windows1252, 437: charmap.CodePage437, 708: charmap.ISO8859_6, 819: charmap.Windows1252,
	850: charmap.CodePage850, 852: charmap.CodePage852, 855: charmap.CodePage855, 858: charmap.CodePage858,
	860: charmap.CodePage860, 862: charmap.CodePage862, 863: charmap.CodePage863, 865: charmap.CodePage865,
	866: charmap.CodePage866, 874: charmap.Windows874,
	932: japanese.ShiftJIS, 936: simplifiedchinese.GB18030, 949: korean.EUCKR, 950: traditionalchinese.Big5,
	1200: utf16LE, 1201: utf16BE,
	1250: charmap.Windows1250, 1251: charmap.Windows1251, 1252: charmap.Windows1252, 1253: charmap.Windows1253,
	1254: charmap.Windows1254, 1255: charmap.Windows1255, 1256: charmap.Windows1256, 1257: charmap.Windows1257,
	1258:  charmap.Windows1258,
	10000: charmap.Macintosh, 10001: japanese.ShiftJIS, 10002: traditionalchinese.Big5, 10003: korean.EUCKR,
	10007: charmap.MacintoshCyrillic, 10008: simplifiedchinese.GB18030,
	20127: charmap.Windows1252, 20866: charmap.KOI8R, 20932: japanese.EUCJP, 20936: simplifiedchinese.GB18030,
	21866: charmap.KOI8U,
	28591: charmap.Windows1252, 28592: charmap.ISO8859_2, 28593: charmap.ISO8859_3, 28594: charmap.ISO8859_4,
	28595: charmap.ISO8859_5, 28596: charmap.ISO8859_6, 28597: charmap.ISO8859_7, 28598: charmap.ISO8859_8,
	28599: charmap.Windows1254, 28603: charmap.ISO8859_13, 28605: charmap.ISO8859_15, 38598: charmap.ISO8859_8,
	50220: japanese.ISO2022JP, 50221: japanese.ISO2022JP, 50222: japanese.ISO2022JP, 51932: japanese.EUCJP,
	51936: simplifiedchinese.GB18030, 51949: korean.EUCKR, 52936: simplifiedchinese.HZGB2312,
	54936: simplifiedchinese.GB18030, 65001: unicode.UTF8,
}
