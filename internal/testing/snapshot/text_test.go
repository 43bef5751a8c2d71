package snapshot

import (
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/docread/docread"
)

func named(name string) docread.Request { return docread.Request{Name: name} }

func declared(mediaType string) docread.Request { return docread.Request{MediaType: mediaType} }

func encoded(charset encoding.Encoding, text string) []byte {
	file, err := charset.NewEncoder().Bytes([]byte(text))
	if err != nil {
		panic(err)
	}
	return file
}

func textFixtures() []fixture {
	const (
		inFrench   = "Le bateau quitte le port à sept heures et arrive près de l'île après une traversée très agréable."
		inRussian  = "Паром отходит от пристани в семь часов утра и приходит на остров через час."
		inJapanese = "フェリーは朝の七時に港を出て、一時間後に島に着きます。"
		csv        = "Ticket,Price\n\"Car, small\",19\n\"Say \"\"hi\"\" | wave\",\n"
	)
	return []fixture{
		{name: "text", file: []byte("\ufeff# Own   spacing\r\n\r\n\r\n\tis *kept*,\rtime\u00adtable\fand all.\n"), request: named("a.txt")},
		{name: "text-empty", request: named("a.txt")},
		{name: "text-cut-between-characters", file: []byte(inJapanese), request: docread.Request{Limit: 10}},
		{name: "text-continued", file: []byte(inJapanese), request: docread.Request{Offset: 9, Limit: 12}},
		{name: "csv", file: []byte(csv), request: named("fares.csv")},
		{name: "csv-named-xls", file: []byte(csv), request: named("fares.xls")},
		{name: "csv-semicolons", file: []byte("Ticket;Price\nCar;19,50\n"), request: declared("text/csv")},
		{name: "tsv", file: []byte("Ticket\tPrice\nCar\t19\n"), request: named("fares.tsv")},
		{name: "json", file: []byte("{\n  \"crew\": [\"Alex\", \"```\"]\n}\n")},
		{name: "xml", file: []byte("<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>\n<crew at=\"caf\xe9\">Alex</crew>\n")},
		{name: "yaml", file: []byte("crew:\n  - Alex\n"), request: named("crew.yaml")},
		{name: "svg", file: []byte(`<svg xmlns="http://www.w3.org/2000/svg"><text>Pier</text></svg>`)},
		{name: "source-code", file: []byte("#!/usr/bin/env python3\nprint(\"Sam\")\n"), request: named("crew.py")},
		{name: "markdown", file: []byte("<div>Opens with a tag</div>\n\n# Sailings\n\n- *Every* hour\n"), request: named("README.md")},

		{name: "charset-utf-16-marked", file: encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM), "Sam 港 𐌲"), request: declared("text/plain; charset=koi8-r")},
		{name: "charset-utf-16-unmarked", file: encoded(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), inFrench)},
		{name: "charset-utf-32", file: encoded(utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), "Sam 港 𐌲")},
		{name: "charset-declared", file: encoded(charmap.ISO8859_5, "Паром"), request: declared("text/plain; charset=iso-8859-5")},
		{name: "charset-declared-utf-8", file: []byte("The caf\xe9 is open."), request: declared("text/plain; charset=utf-8")},
		{name: "charset-windows-1252", file: encoded(charmap.Windows1252, inFrench)},
		{name: "charset-macintosh", file: encoded(charmap.Macintosh, inFrench)},
		{name: "charset-windows-1250", file: encoded(charmap.Windows1250, "Prom odpływa o siódmej rano i po godzinie będzie już na wyspie, jeśli pogoda się nie zmieni.")},
		{name: "charset-windows-1251", file: encoded(charmap.Windows1251, inRussian)},
		{name: "charset-koi8-r", file: encoded(charmap.KOI8R, inRussian)},
		{name: "charset-dos-866", file: encoded(charmap.CodePage866, inRussian)},
		{name: "charset-greek", file: encoded(charmap.ISO8859_7, "Το πλοίο φεύγει από το λιμάνι στις επτά το πρωί και φτάνει στο νησί σε μία ώρα.")},
		{name: "charset-turkish", file: encoded(charmap.Windows1254, "Vapur sabah yedide iskeleden kalkıyor ve bir saat sonra adaya ulaşıyor, değil mi?")},
		{name: "charset-hebrew", file: encoded(charmap.Windows1255, "המעבורת יוצאת מהנמל בשבע בבוקר ומגיעה אל האי אחרי שעה אחת.")},
		{name: "charset-arabic", file: encoded(charmap.Windows1256, "تغادر السفينة الميناء في الساعة السابعة صباحا وتصل إلى الجزيرة بعد ساعة.")},
		{name: "charset-thai", file: encoded(charmap.Windows874, "เรือออกจากท่าเวลาเจ็ดโมงเช้าและจะถึงเกาะในอีกหนึ่งชั่วโมง")},
		{name: "charset-shift-jis", file: encoded(japanese.ShiftJIS, inJapanese)},
		{name: "charset-euc-jp", file: encoded(japanese.EUCJP, inJapanese)},
		{name: "charset-iso-2022-jp", file: encoded(japanese.ISO2022JP, inJapanese)},
		{name: "charset-gbk", file: encoded(simplifiedchinese.GBK, "我们的船在早上七点离开港口，一个小时以后就到了这个岛。")},
		{name: "charset-big5", file: encoded(traditionalchinese.Big5, "我們的船在早上七點離開港口，一個小時以後就到了這個島。")},
		{name: "charset-euc-kr", file: encoded(korean.EUCKR, "배는 아침 일곱 시에 항구를 떠나서 한 시간 후에 섬에 도착합니다.")},
	}
}
