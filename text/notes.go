package text

import (
	"errors"
	"fmt"
	"slices"
)

// Note adds a clause to the notes, such as "2 pictures left out". A repeated
// clause counts once, and only the first few are kept.
func (b *Builder) Note(clause string) {
	b.charge(len(clause))
	if len(b.notes) > maxNotes {
		return
	}
	clause = oneLine(clause, maxNoteBytes)
	if path := b.sections.path(); path != "" && clause != "" {
		clause = oneLine(path+": "+clause, maxNoteBytes)
	}
	switch {
	case clause == "" || slices.Contains(b.notes, clause):
	case len(b.notes) == maxNotes:
		b.notes = append(b.notes, "and more")
	default:
		b.notes = append(b.notes, clause)
	}
}

// Lost reports that err cost the reader a side part, named like "a header" or
// "sheet 2". It does nothing if err is nil or only tells why b has stopped.
func (b *Builder) Lost(part string, err error) {
	if err == nil {
		return
	}
	if stopped := b.budget.Check(); stopped != nil && errors.Is(err, stopped) {
		return
	}
	if b.lost == nil {
		b.lost = err
	}
	if a := b.sections.attachment; a != nil {
		a.value.Err = b.lost
	}
	b.Note(part + " could not be read in full")
}

var movedCellsNote = fmt.Sprintf("some cells beyond column %d are not under their header", maxColumns)

// ownNotes returns what the rendering itself changed or left out.
func (b *Builder) ownNotes() (clauses []string) {
	for _, own := range []struct {
		holds  bool
		clause string
	}{
		{b.cleaner.replaced, "bytes that are not valid UTF-8 show as U+FFFD"},
		{b.hasUnmarkedStruck, "struck-out text reads like any other; Markdown marks it outside code"},
		{b.movedCells, movedCellsNote},
		{b.cutLabels, "very long list numbers or picture descriptions are cut short"},
		{b.sections.overflowed || b.outline.overflowed || b.attachments.overflowed, "there are more sections, headings or attachments than are listed"},
	} {
		if own.holds {
			clauses = append(clauses, own.clause)
		}
	}
	if b.failed.count > 0 {
		clauses = append(clauses, b.failed.note("not read in full"))
	}
	if b.unread.count > 0 {
		clauses = append(clauses, b.unread.note("not opened"))
	}
	return clauses
}

// windowNote says what the section, offset and limit asked for left out.
func (b *Builder) windowNote(o Output, stopped bool) string {
	file := b.sections.file()
	switch {
	case o.Truncated:
		return b.leftOut() + " left out; " + b.howToGoOn(o)
	case b.sections.muted && !stopped:
		if last := max(file.total, file.last); last > 0 {
			return fmt.Sprintf("there is no section %d; the last is %d", b.options.Section, last)
		}
		return fmt.Sprintf("there is no section %d", b.options.Section)
	case o.Text == "" && b.started:
		return fmt.Sprintf("there is no text at that offset; it ends at %d", b.out.position())
	}
	return ""
}

func (b *Builder) leftOut() string {
	file := b.sections.file()
	if file.current == nil || file.current.value.Kind == "" {
		return "the rest of the text"
	}
	at, rest := file.current.value, ""
	if file.current.start < b.out.to {
		rest = "the rest of "
	}
	switch {
	case at.Number > file.total:
		return fmt.Sprintf("%sthe text from %s %d on", rest, at.Kind, at.Number)
	case at.Number == file.total:
		return fmt.Sprintf("%s%s %d of %d", rest, at.Kind, at.Number, file.total)
	}
	return fmt.Sprintf("%s%ss %d to %d of %[4]d", rest, at.Kind, at.Number, file.total)
}

func (b *Builder) howToGoOn(o Output) string {
	switch at := b.sections.file().current; {
	case b.options.Offset+b.options.Limit == b.options.MaxBytes:
		reached := fmt.Sprintf("no offset reaches past %d bytes of text", b.options.MaxBytes)
		if at != nil && at.start > 0 {
			return fmt.Sprintf("%s, so continue at section %d", reached, at.value.Number)
		}
		return reached
	case o.Text == "":
		return "the limit is too small for the next character"
	case b.options.Section > 1:
		return fmt.Sprintf("continue at offset %d of section %d", o.Next, b.options.Section)
	}
	return fmt.Sprintf("continue at offset %d", o.Next)
}
