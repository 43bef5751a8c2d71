package html

import (
	"cmp"
	"strings"

	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/formats/html/article"
	"github.com/docread/docread/internal/shared/tape"
	"github.com/docread/docread/text"
)

// A page beyond either bound comes back whole, since its article is only known
// at its end. Both are far beyond any article, and fit a limit of 32 MiB on memory.
const (
	maxArticleEvents = 4 << 20 // bytes
	maxArticleBoxes  = 1 << 16
)

// ArticleNote tells that a page was cut down to its main content.
const ArticleNote = "only the main content of the page is given, without navigation and the like"

const (
	commentsNote = "readers' comments are left out"
	wholeNote    = "the page has no clear main part, so all of it is given"
	tooLargeNote = "the page is too large to look for its main content, so all of it is given"
)

// maxHeadings is how many headings of each of the first three levels may be the headline.
const maxHeadings = 12

// An articleReading is what the choice of an article needs besides the held events.
type articleReading struct {
	survey   *article.Survey
	given    format.Metadata // by the document around the page
	headings []headingEvents
	counts   [4]int // of headings, by level
	inOne    bool
}

// headingEvents are where a heading lies among the held events.
type headingEvents struct {
	article.Heading
	start, end int
}

// An articleRoom is enough memory for the events and boxes of most pages.
type articleRoom struct {
	events [32 << 10]byte
	boxes  article.Room
}

func (p *page) startArticle(room *articleRoom) {
	p.out.held.Lend(room.events[:])
	p.article = &articleReading{survey: article.NewSurvey(p.memory, &room.boxes), given: *p.meta}
}

func (a *articleReading) isTooLarge(events int) bool {
	return events > maxArticleEvents || a.survey.Boxes() > maxArticleBoxes
}

func (p *page) giveUpArticle() {
	p.endHead()
	p.article.survey.Free()
	p.article = nil
	p.out.Note(tooLargeNote)
	p.out.release()
}

func (p *page) enterBox(e *element) bool {
	a := &p.attrs
	if e.look.flags&(muted|inRendering) != 0 {
		return false
	}
	if a.itemtype != nil && a.itemprop == nil && p.article.counts[1] == 0 { // the page's own type comes before its headline
		p.head.claim = max(p.head.claim, article.ClaimOf(a.itemtype))
	}
	return p.article.survey.Enter(&article.Element{
		Tag: p.tokens.Tag, Block: e.role >= block, InCode: p.pre.open || e.look.flags&isCode != 0, Hidden: a.hidden || a.ariaHidden || e.style.Hidden(),
		Class: a.class, ID: a.id, Role: a.role, Property: a.itemprop, Expands: a.expands,
	})
}

func (p *page) startHeadline(level int) {
	a := p.article
	a.inOne = level < len(a.counts) && a.counts[level] < maxHeadings && p.out.foot == nil && p.top().inBox
	if a.inOne {
		a.counts[level]++
		start := p.out.held.Len()
		a.headings = append(a.headings, headingEvents{article.Heading{Box: a.survey.Current(), Level: level}, start, start})
		p.out.box = -1
	}
}

func (p *page) endHeadline() {
	if a := p.article; a.inOne {
		a.headings[len(a.headings)-1].end, a.inOne = p.out.held.Len(), false
	}
}

// writeArticle writes the headline, and then the held events without the text that is no part of the article.
func (p *page) writeArticle() {
	a, out, events := p.article, p.out.builder, p.out.held.Events()
	if p.memory.Err() != nil {
		return
	}
	*p.meta = a.given
	p.head.describe(p.meta)
	titles := article.Titles{Element: p.head.titleElement(), Declared: []string{p.head.linked.Title, p.head.social.Title, p.head.tags.Title}, Site: p.head.site}
	headings := make([]article.Heading, len(a.headings))
	for i, h := range a.headings {
		headings[i] = h.Heading
		headings[i].Text = plainText(out, events[h.start:h.end], a.survey)
	}
	choice := a.survey.Choose(headings, titles, max(p.head.claim, p.head.storyClaim()))
	p.meta.Title = cmp.Or(choice.Title, p.meta.Title)
	if choice.Whole {
		out.Note(wholeNote)
		p.out.release()
		return
	}
	out.Note(ArticleNote)
	if choice.Comments {
		out.Note(commentsNote)
	}
	out.Heading(1, "")
	if choice.Headline < 0 {
		out.String(choice.Title)
	} else {
		h := a.headings[choice.Headline]
		playWords(out, events[h.start:h.end], a.survey)
	}
	out.Paragraph()
	playBoxes(out, events, a.survey.Kept, true)
}

func (h *head) storyClaim() article.Claim {
	switch {
	case h.linked.Title != "", !h.tags.Created.IsZero():
		return article.Story
	case h.isArticle, !h.linked.Created.IsZero():
		return article.MaybeStory
	}
	return article.NoClaim
}

func plainText(out *text.Builder, heading tape.Events, s *article.Survey) string {
	aside := out.Aside(format.MaxProperty)
	playWords(aside, heading, s)
	return text.OneLine(strings.TrimRight(aside.Finish().Text, "¶#"), format.MaxProperty)
}

// playWords plays a heading as one line, without links and what hides in it.
func playWords(out *text.Builder, heading tape.Events, s *article.Survey) {
	playBoxes(out, heading, s.IsPlain, false)
	out.SetEmphasis(0)
	out.EndCode()
}

// playBoxes plays the text of the boxes that are kept. The structure around other text leaves no trace.
func playBoxes(out *text.Builder, events tape.Events, kept func(box int) bool, withStructure bool) {
	for keep := false; len(events) > 0 && !out.Full(); {
		switch e := events.Next(); {
		case e.Kind == inBox:
			keep = kept(e.Number)
		case e.Kind == tape.Text, e.Kind == tape.Words, e.Kind == tape.Equation, e.Kind == tape.Image && withStructure:
			if keep {
				play(e, out)
			}
		case withStructure, e.Kind == tape.Emphasis, e.Kind == tape.StartCode, e.Kind == tape.EndCode:
			play(e, out)
		case e.Kind != tape.Link:
			out.Space()
		}
	}
}
