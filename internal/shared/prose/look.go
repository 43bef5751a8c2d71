package prose

import "github.com/docread/docread/text"

// A Look is a set of Word's character properties that are on.
type Look uint16

// The properties. The first have the bits of their text.Emphasis.
const (
	Bold        = Look(text.Bold)
	Italic      = Look(text.Italic)
	Struck      = Look(text.Struck)
	Superscript = Look(text.Raised)
	Subscript   = Look(text.Lowered)
)

// The further properties.
const (
	ComplexBold Look = 1 << (complexShift + iota) // takes the place of Bold in a complex script
	ComplexItalic
	DoubleStruck
	Hidden
	RightToLeft
	ComplexScript
	movedUp
	movedDown

	complexShift = 8
)

const (
	// Weight is the properties that only Markdown shows.
	Weight = Bold | Italic | ComplexBold | ComplexItalic

	// toggles are undone by a character style that repeats them (ECMA-376 part 1, 17.7.3).
	toggles = Weight | Struck | Hidden

	// minShift is the half points by which text must leave the baseline to be
	// set off. Converters use less to line up fonts.
	minShift = 4
)

// Formatting is what a style or a run says of its Look. The zero value inherits all.
type Formatting struct {
	Stated Look
	On     Look // among Stated
}

// Set switches properties on or off.
func (f *Formatting) Set(properties Look, on bool) {
	f.Stated |= properties
	f.On &^= properties
	if on {
		f.On |= properties
	}
}

// SetScript takes Superscript, Subscript, or 0 for the baseline.
func (f *Formatting) SetScript(script Look) {
	f.Set(Superscript|Subscript, false)
	f.On |= script
}

// SetPosition takes the half points by which text is moved up, or down if they are negative.
func (f *Formatting) SetPosition(halfPoints int) {
	f.Set(movedUp, halfPoints >= minShift)
	f.Set(movedDown, halfPoints <= -minShift)
}

// Over returns what f says, and otherwise what base does.
func (f Formatting) Over(base Formatting) Formatting {
	return Formatting{f.Stated | base.Stated, f.On | base.On&^f.Stated}
}

// Within returns what the character style f comes to in a paragraph of the given style.
func (f Formatting) Within(paragraph Formatting) Formatting {
	both := f.Over(paragraph)
	both.On = both.On&^toggles | (f.On^paragraph.On)&toggles
	return both
}

// A Line follows the text since the last paragraph start, line break or tab. The zero value is at its start.
type Line struct {
	hasBaseline bool
	afterNote   bool
}

// Emphasis returns that of the line's next text, given what is Unshown in its paragraph.
func (l *Line) Emphasis(look, unshown Look) text.Emphasis {
	if look&^Weight == 0 {
		l.hasBaseline = true
		return text.Emphasis(look &^ unshown & (Bold | Italic))
	}
	if look&unshown&Superscript != 0 {
		look |= movedUp // it counts only beside text that the style does not raise
	}
	return l.rareEmphasis(look &^ unshown)
}

func (l *Line) rareEmphasis(look Look) text.Emphasis {
	e := look & (Bold | Italic | Struck | Superscript | Subscript)
	if look&(RightToLeft|ComplexScript) != 0 {
		e = e&^(Bold|Italic) | look>>complexShift&(Bold|Italic)
	}
	if look&DoubleStruck != 0 {
		e |= Struck
	}
	switch {
	case look&(Superscript|Subscript) != 0:
	case look&movedUp != 0 && l.hasBaseline:
		e |= Superscript
	case look&(movedUp|movedDown) != 0:
		// Text that is up from the line's start may be a whole line that was moved. Like
		// lowered text it keeps its digits, and only stays apart from a number beside it.
		e |= Subscript
	}
	l.hasBaseline = l.hasBaseline || look&movedUp == 0
	return text.Emphasis(e)
}

// PassNote says that a note's mark stands here, which the plain style leaves out.
func (l *Line) PassNote() { l.afterNote = true }

// NeedsSpace reports whether the line's next text is a number that only a note's mark parted from the text before.
func (l *Line) NeedsSpace(next []byte) bool {
	if !l.afterNote || len(next) == 0 {
		return false
	}
	l.afterNote = false
	return '0' <= next[0] && next[0] <= '9'
}

// Unshown returns the properties that set no text of a paragraph off: Weight outside
// Markdown, what a heading has of it by its own style, and a style's Superscript.
func Unshown(markdown, heading bool, style Formatting) Look {
	unshown := style.On & Superscript
	switch {
	case !markdown:
		unshown |= Weight
	case heading:
		unshown |= style.On&Weight | style.On&(Bold|Italic)<<complexShift
	}
	return unshown
}
