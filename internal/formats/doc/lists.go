package doc

import (
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/shared/listnum"
	"github.com/docread/docread/internal/shared/prose"
)

// Lists and their levels, [MS-DOC] 2.9.147 to 2.9.150 and 2.9.131 to 2.9.133.
const (
	listLevels  = 9
	lstfSize    = 28
	lstfFlagsAt = 26
	fSimpleList = 1 << 0

	lvlfSize         = 28
	nfcAt            = 4
	lvlfFlagsAt      = 5
	cbGrpprlChpxAt   = 24
	cbGrpprlPapxAt   = 25
	ilvlRestartLimAt = 26
	fLegal           = 1 << 2
	fNoRestart       = 1 << 3

	lfoSize     = 16
	clfolvlAt   = 12
	lfolvlSize  = 8
	lfolvlBits  = 0xF
	fStartAt    = 1 << 4
	fFormatting = 1 << 5

	ilfoOld  = 2047  // numbered as in Word 6
	ilfoNone = -2047 // not numbered, whatever the style says
)

// A list is a definition. All its instances count on from each other.
type list struct {
	levels  []byte
	count   int
	counter listnum.Counter
}

// A listInstance is what paragraphs name: a list with changes to some levels.
type listInstance struct {
	list      *list
	overrides []byte
	levels    []listnum.Level // parsed at first use
	restarts  [listLevels]bool
}

type lists struct {
	loaded    bool
	tooMany   bool // definitions
	instances []listInstance
	oldLevels [listLevels + 1]listnum.Level // the last is the plain numbered list
	oldCount  listnum.Counter
}

// number counts a paragraph and returns its label, if it is a list item.
func (r *reader) number(p *paragraph) (level int, label string, item bool) {
	if r.fib.old || p.list == ilfoOld {
		return r.lists.oldNumber(p)
	}
	if p.list == 0 || p.list == ilfoNone {
		return 0, "", false
	}
	if !r.lists.loaded {
		r.readLists()
	}
	index := max(int(p.list), -int(p.list)) - 1
	if index >= len(r.lists.instances) || r.lists.instances[index].list == nil || p.level >= listLevels {
		if index >= maxLists || r.lists.tooMany {
			r.out.Note(prose.NumbersLeftOut)
		}
		return 0, "", false
	}
	instance := &r.lists.instances[index]
	if instance.levels == nil && !instance.parse(r.budget) {
		return 0, "", false
	}
	level = min(int(p.level), len(instance.levels)-1)
	if instance.restarts[level] {
		instance.restarts[level] = false
		instance.list.counter.Restart(level)
	}
	label = instance.list.counter.Next(instance.levels, level)
	if instance.list.counter.Clamped(instance.levels, level) {
		r.out.Note(prose.LabelCut)
	}
	return level, label, label != "" || instance.levels[level].Format == listnum.Bullet
}

const theListNumbers = "the list numbers"

func (r *reader) readLists() {
	r.lists.loaded = true
	offset, size := r.fib.locate(fcPlfLst)
	if size == 0 || r.tables == nil {
		return
	}
	// The levels follow the table without counting towards its size, and the instances usually follow them.
	end := r.tables.Size()
	if next, _ := r.fib.locate(fcPlfLfo); next > offset+size {
		end = next
	}
	data, err := r.keep(offset, min(max(end-offset, size), maxListBytes))
	r.out.Lost(theListNumbers, err)
	headers, rest := cutCounted(data, lstfSize)
	var byID map[uint32]*list
	for ; len(headers) >= lstfSize && len(byID) < maxLists; headers = headers[lstfSize:] {
		l := budget.Alloc[list](r.budget)
		if l == nil || !budget.Put(r.budget, &byID, le.Uint32(headers), l) {
			return
		}
		l.levels, l.count = rest, listLevels
		if headers[lstfFlagsAt]&fSimpleList != 0 {
			l.count = 1
		}
		for range l.count {
			_, _, rest = cutLevel(rest)
		}
	}
	r.lists.tooMany = len(headers) >= lstfSize
	r.readListInstances(byID)
}

func (r *reader) readListInstances(byID map[uint32]*list) {
	data := r.table(fcPlfLfo, theListNumbers)
	headers, rest := cut(from(data, 4), lfoSize*int(min(int64(uint32At(data, 0)), int64(len(data)/lfoSize))))
	for ; len(headers) >= lfoSize && len(r.lists.instances) < maxLists; headers = headers[lfoSize:] {
		rest = from(rest, positionSize)
		overrides := rest
		for range headers[clfolvlAt] {
			flags := byteAt(rest, 4)
			rest = from(rest, lfolvlSize)
			if flags&fFormatting != 0 {
				_, _, rest = cutLevel(rest)
			}
		}
		instance := listInstance{list: byID[le.Uint32(headers)], overrides: overrides[:len(overrides)-len(rest)]}
		if !budget.Append(r.budget, &r.lists.instances, instance) {
			return
		}
	}
}

// parse reports whether b allows the instance its levels.
func (instance *listInstance) parse(b *budget.Budget) bool {
	if !b.Work(len(instance.overrides)) || !budget.Grow(b, &instance.levels, instance.list.count) {
		return false
	}
	instance.levels = instance.levels[:instance.list.count]
	rest := instance.list.levels
	for i := range instance.levels {
		instance.levels[i], rest = parseLevel(b, rest)
	}
	for rest = instance.overrides; len(rest) >= lfolvlSize; {
		start, flags := int(int32(le.Uint32(rest))), rest[4]
		var level listnum.Level
		rest = rest[lfolvlSize:]
		if flags&fFormatting != 0 {
			level, rest = parseLevel(b, rest)
		}
		i := int(flags & lfolvlBits)
		switch {
		case i >= len(instance.levels):
			continue
		case flags&fFormatting != 0:
			instance.levels[i] = level
		case flags&fStartAt != 0:
			instance.levels[i].Start = start
		}
		instance.restarts[i] = flags&fStartAt != 0
	}
	return true
}

// cutLevel splits off an LVL: its fixed start, and the pattern of its number.
func cutLevel(p []byte) (lvlf, pattern, rest []byte) {
	lvlf, rest = cut(p, lvlfSize)
	pattern, rest = cutCounted(from(rest, int(byteAt(lvlf, cbGrpprlChpxAt))+int(byteAt(lvlf, cbGrpprlPapxAt))), 2)
	return lvlf, pattern, rest
}

func parseLevel(b *budget.Budget, p []byte) (listnum.Level, []byte) {
	lvlf, pattern, rest := cutLevel(p)
	flags := byteAt(lvlf, lvlfFlagsAt)
	level := listnum.Level{Format: listnum.FromNFC(int(byteAt(lvlf, nfcAt))), Start: int(int32(uint32At(lvlf, 0))), Legal: flags&fLegal != 0}
	if flags&fNoRestart != 0 {
		level.RestartLimit = int(byteAt(lvlf, ilvlRestartLimAt)) + 1
	}
	template := make([]byte, 0, 32)
	for pattern, _ = cut(pattern, 2*maxTemplate); len(pattern) >= 2; pattern = pattern[2:] {
		if c := rune(le.Uint16(pattern)); c < listLevels {
			template = append(template, '%', '1'+byte(c))
		} else {
			template = utf8.AppendRune(template, c)
		}
	}
	level.Template = b.String(template)
	return level, rest
}

// The ANLD, with which Word 6 numbers a paragraph, and the values of its level.
const (
	anldBeforeAt = 1
	anldAfterAt  = 2
	anldFlagsAt  = 3
	anldStartAt  = 10
	anldTextAt   = 20
	anldSize     = 52 // with a byte for each character
	anldPrevious = 1 << 2

	oldLevelNumbered = 10
	oldLevelBulleted = 11
	oldLevelSkipped  = 12
)

type oldNumber struct {
	format        listnum.Format
	start         uint16
	previous      bool // the numbers of the outer levels are shown too
	before, after string
}

func parseANLD(anld []byte) *oldNumber {
	text := slices.Clone(from(anld, anldTextAt))
	if len(anld) > anldSize { // Word 97 widens the characters
		for i := range len(text) / 2 {
			text[i] = text[2*i]
		}
	}
	text, _ = cut(text, int(byteAt(anld, anldAfterAt)))
	before, after := cut(text, int(byteAt(anld, anldBeforeAt)))
	return &oldNumber{
		format: listnum.FromNFC(int(byteAt(anld, 0))), start: uint16At(anld, anldStartAt), previous: byteAt(anld, anldFlagsAt)&anldPrevious != 0,
		before: string(appendSingle(nil, before, charmap.Windows1252)), after: string(appendSingle(nil, after, charmap.Windows1252)),
	}
}

func (l *lists) oldNumber(p *paragraph) (level int, label string, item bool) {
	n := p.oldNumber
	if p.oldLevel != oldLevelNumbered && p.oldLevel != oldLevelSkipped {
		l.oldCount.Restart(listLevels) // any other paragraph ends a plain list
	}
	if p.oldLevel == oldLevelBulleted {
		return 0, "", true
	}
	if n == nil || p.oldLevel == 0 || p.oldLevel > oldLevelNumbered {
		return 0, "", false
	}
	level = int(p.oldLevel) - 1
	template := "%10"
	if level < listLevels {
		const all = "%1.%2.%3.%4.%5.%6.%7.%8.%9"
		template = all[:3*level+2]
		if !n.previous {
			template = template[3*level:]
		}
	}
	l.oldLevels[level] = listnum.Level{Format: n.format, Start: int(n.start), Template: n.before + template + n.after}
	return level % listLevels, l.oldCount.Next(l.oldLevels[:], level), true
}
