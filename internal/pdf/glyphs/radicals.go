package glyphs

const firstRadical = 0x2E80

// radicals has the Equivalent_Unified_Ideograph (UAX 44) of each character of the
// CJK Radicals Supplement, or else itself. Fonts share one glyph between the two,
// and producers map it back to the lower code.
var radicals = []rune(
	"⺀厂乛乚乙亻冂𠘨刀刂卜㔾小小兀尣尢𡯂巳幺彑彐忄心扌攵⺚旡日月歺母民氵氺灬爫爫丬牛" +
		"犭王𤴔目示礻𥫗糹纟罓罒㓁冗𦉫羊𦍌𦍋耂肀聿肉𦥑艹艹艹虎衤覀西见角𧢲讠贝𧾷车辶辶辶邑" +
		"钅長镸长门𨸏阝雨青韦页风飞食𩙿飠饣𩠐马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙龜亀龟")
