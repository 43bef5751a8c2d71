package rtf

import (
	"bytes"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/shared/listnum"
	"github.com/docread/docread/internal/shared/prose"
	"github.com/docread/docread/internal/shared/symbolfont"
	"github.com/docread/docread/internal/shared/tape"
)

const (
	levels      = 9
	maxTemplate = 256 // bytes of a level's text

	// The levels of Word 6 that stand for a simple list.
	oldNumbered = 10
	oldBulleted = 11
)

// A list is an entry of the list table, or an override of one.
type list struct {
	levels  []listnum.Level
	counter *listnum.Counter // shared with the overrides
	starts  []start          // what an override does at its first use
}

type start struct{ level, at int }

// A listDraft is the entry of the list tables that is being read.
type listDraft struct {
	id       int32
	drafted  []listnum.Level
	level    listnum.Level
	changes  []levelOverride
	override levelOverride

	old      listnum.Level // the numbering of Word 6, which each paragraph states
	oldCount listnum.Counter
	lastOld  listnum.Level
}

type levelOverride struct {
	level             listnum.Level
	formats, restarts bool
}

// A label is a paragraph's number or bullet as the producer spelled it out.
type label struct {
	text  []byte
	given bool
}

func (r *reader) listWord(k *keyword, p parameter) {
	switch k.op {
	case opListID:
		r.id = p.n
	case opNumberFormat:
		r.level.Format = listnum.FromNFC(int(p.n))
	case opStartAt:
		r.level.Start, r.override.restarts = int(p.n), true
	case opLegal:
		r.level.Legal = p.on()
	case opNoRestart:
		if p.on() {
			r.level.RestartLimit = 1
		}
	case opOldLevel:
		if r.destination == inOldNumber {
			r.paragraph.old = int8(min(max(k.arg, p.n, 0), oldBulleted))
		}
	case opOldFormat:
		r.old.Format = listnum.FromNFC(int(k.arg))
	case opOldStart:
		r.old.Start = int(p.n)
	}
}

func (r *reader) openListPart(d destination) {
	switch d {
	case inList, inOverride:
		r.id, r.drafted, r.changes = 0, r.drafted[:0], r.changes[:0]
	case inOverrideLevel:
		r.override, r.level = levelOverride{}, listnum.Level{Start: 1}
	case inLevel:
		r.level = listnum.Level{Start: 1}
	case inOldNumber:
		r.old = listnum.Level{Format: listnum.None, Template: "%1", Start: 1}
	}
}

func (r *reader) closeListPart() {
	switch r.destination {
	case inLevelText:
		r.level.Template = r.budget.String(template(r.takeValue(nameValue)))
	case inLevel:
		r.override.formats = true
		if len(r.drafted) < levels {
			r.drafted = append(r.drafted, r.level)
		}
	case inList:
		r.endList()
	case inOverrideLevel:
		r.override.level = r.level
		if len(r.changes) < levels {
			r.changes = append(r.changes, r.override)
		}
	case inOverride:
		r.endOverride()
	case inOldPrefix:
		r.old.Template = cut(string(r.takeValue(nameValue))+r.old.Template, maxTemplate)
	case inOldSuffix:
		r.old.Template = cut(r.old.Template+string(r.takeValue(nameValue)), maxTemplate)
	case inOldNumber:
		r.groups[len(r.groups)-1].paragraph.old = r.paragraph.old
	case inLabel:
		l := &r.story().label
		l.text, l.given = append(l.text[:0], bytes.TrimSpace(r.takeValue(labelValue))...), true
	}
}

func cut(s string, n int) string { return s[:min(len(s), n)] }

// template converts a \leveltext: its length, then characters of which the
// lowest stand for the levels' numbers.
func template(p []byte) []byte {
	length, size := utf8.DecodeRune(p)
	t := make([]byte, 0, maxTemplate/16)
	for p = bytes.TrimSuffix(p[size:], []byte{';'}); len(p) > 0 && length > 0 && len(t) <= maxTemplate; length-- {
		c, size := utf8.DecodeRune(p)
		if c < levels {
			t, c = append(t, '%'), c+'1'
		}
		t, p = utf8.AppendRune(t, c), p[size:]
	}
	return t
}

func (r *reader) endList() {
	l, counter := budget.Alloc[list](r.budget), budget.Alloc[listnum.Counter](r.budget)
	if l != nil && counter != nil && budget.Append(r.budget, &l.levels, r.drafted...) {
		l.counter = counter
		budget.Put(r.budget, &r.lists, r.id, l)
	}
}

func (r *reader) endOverride() {
	base := r.lists[r.id]
	if base == nil {
		return
	}
	l := budget.Alloc[list](r.budget)
	if l == nil {
		return
	}
	l.counter = base.counter
	if !slices.ContainsFunc(r.changes, func(o levelOverride) bool { return o.formats }) {
		l.levels = base.levels
	} else if !budget.Append(r.budget, &l.levels, base.levels...) {
		return
	}
	for i, o := range r.changes {
		if o.formats && i < len(l.levels) {
			l.levels[i] = o.level
		}
		if o.restarts {
			budget.Append(r.budget, &l.starts, start{i, o.level.Start})
		}
	}
	budget.Put(r.budget, &r.overrides, r.paragraph.list, l)
}

// number counts a paragraph of a list and returns its label, which is empty for most bullets.
func (r *reader) number(format paragraph) (text string, listed bool) {
	if l := r.overrides[format.list]; l != nil && format.list != 0 {
		for _, s := range l.starts {
			l.counter.Set(s.level, s.at)
		}
		l.starts = nil
		level := min(int(format.level), len(l.levels)-1)
		if level < 0 {
			return "", true
		}
		text = l.counter.Next(l.levels, level)
		if l.counter.Clamped(l.levels, level) {
			r.out.Note(prose.LabelCut)
		}
		return text, text != "" || l.levels[level].Format == listnum.Bullet
	}
	if format.old == 0 || format.old == oldBulleted || r.old.Format == listnum.None {
		r.lastOld = listnum.Level{}
		return "", format.old == oldBulleted
	}
	if r.old != r.lastOld {
		r.oldCount, r.lastOld = listnum.Counter{}, r.old
	}
	return r.oldCount.Next([]listnum.Level{r.old}, 0), true
}

// isBullet reports whether a label is a mark and not a number.
func isBullet(label []byte) bool {
	c, size := utf8.DecodeRune(label)
	return size == len(label) && (c == 'o' || !unicode.IsLetter(c) && !unicode.IsNumber(c))
}

// startBlock writes the start of the story's paragraph. A label that the
// producer spelled out is what it showed, so that counts before our own.
func (r *reader) startBlock(s *story) {
	counted, listed := r.number(s.format)
	r.budget.Work(len(counted)) // it may never be written
	label := []byte(counted)
	switch given := s.label.text; {
	case !s.label.given, counted != "" && isBullet(label) && isBullet(given): // the given one may be a font's code
	case len(given) == 0:
		label, listed = nil, listed && counted == ""
	case listed && counted == "" && utf8.RuneCount(given) == 1, counted == "" && isBullet(given):
		label, listed = []byte(listnum.BulletLabel(symbolfont.Ordinary, string(given))), true
	default:
		label, listed = given, true
	}
	depth := int(s.format.level)
	if s.format.list == 0 && s.format.old > 0 && s.format.old < oldNumbered {
		depth = int(s.format.old) - 1
	}
	level, code := r.styleOf(s.format)
	s.inCode = s.inCode && !s.table.open && (code || s.current.Len() > 0)
	switch {
	case s.current.Len() > 0:
		kind, number := prose.Paragraph{Heading: level, IsItem: listed, Depth: depth, Code: code}.Block(&s.inCode)
		s.done.Add(kind, number, label)
	case (s.label.given || s.format.list != 0) && len(label) > 0:
		// An empty paragraph shows its number alone, as in the first column of many a table.
		s.done.Mark(tape.Paragraph)
		s.done.Add(tape.Text, 0, label)
	}
}
