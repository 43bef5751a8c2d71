package numfmt

import "sync"

// builtinCodes are the formats that a workbook uses by number alone (ECMA-376
// part 1, 18.8.30), with the en-US currency. The East Asian and Thai ones are
// given by a code that shows the same parts.
var builtinCodes = func() [82]string {
	const date, clock, clockSeconds = "yyyy-mm-dd", "h:mm", "h:mm:ss"
	// Some are times in Chinese workbooks and dates in Japanese and Korean ones. Only the value tells.
	const clockOrDate, secondsOrDate = "[<1]" + clock + ";" + date, "[<1]" + clockSeconds + ";" + date
	return [82]string{
		1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00",
		5: `$#,##0_);($#,##0)`, 6: `$#,##0_);[Red]($#,##0)`,
		7: `$#,##0.00_);($#,##0.00)`, 8: `$#,##0.00_);[Red]($#,##0.00)`,
		9: "0%", 10: "0.00%", 11: "0.00E+00", 12: "# ?/?", 13: "# ??/??",
		14: date, 15: date, 16: "d-mmm", 17: "mmm-yy",
		18: clock, 19: clockSeconds, 20: clock, 21: clockSeconds, 22: date + " " + clock,

		27: date, 28: date, 29: date, 30: date, 31: date,
		32: clock, 33: clockSeconds, 34: clockOrDate, 35: secondsOrDate, 36: date,

		37: `#,##0_);(#,##0)`, 38: `#,##0_);[Red](#,##0)`,
		39: `#,##0.00_);(#,##0.00)`, 40: `#,##0.00_);[Red](#,##0.00)`,
		41: `_(* #,##0_);_(* \(#,##0\);_(* "-"_);_(@_)`,
		42: `_("$"* #,##0_);_("$"* \(#,##0\);_("$"* "-"_);_(@_)`,
		43: `_(* #,##0.00_);_(* \(#,##0.00\);_(* "-"??_);_(@_)`,
		44: `_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)`,
		45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0", 48: "##0.0E+0",

		50: date, 51: date, 52: clockOrDate, 53: secondsOrDate, 54: date,
		55: clockOrDate, 56: secondsOrDate, 57: date, 58: date,

		59: "0", 60: "0.00", 61: "#,##0", 62: "#,##0.00",
		63: `฿#,##0_);(฿#,##0)`, 64: `฿#,##0_);[Red](฿#,##0)`,
		65: `฿#,##0.00_);(฿#,##0.00)`, 66: `฿#,##0.00_);[Red](฿#,##0.00)`,
		67: "0%", 68: "0.00%", 69: "# ?/?", 70: "# ??/??",
		71: date, 72: date, 73: "d-mmm", 74: "mmm-yy", 75: clock, 76: clockSeconds,
		77: date + " " + clock, 78: "mm:ss", 79: "[h]:mm:ss", 80: "mm:ss.0", 81: date,
	}
}()

var builtins = func() (table [len(builtinCodes)]func() *Format) {
	for id, code := range builtinCodes {
		table[id] = sync.OnceValue(func() *Format { return Compile(code) })
	}
	return table
}()

// Builtin returns the Format that has the given number in every workbook, or
// General if there is none.
func Builtin(id int) *Format {
	if id < 0 || id >= len(builtins) {
		return nil
	}
	return builtins[id]()
}
