package main

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/jackc/pgx/v5"
)

const (
	maxExcerpts  = 2
	spanBytes    = 100 // within which the matches of one excerpt start
	contextBytes = 50  // shown before and after them, at most
)

// passageSQL gives the passage that holds most of the phrases $2 or, if there are
// none, the first. It comes with up to $3 bytes before and after it.
const passageSQL = `
	WITH best AS (
		SELECT start, length, least(start, $3) AS margin
		FROM passages LEFT JOIN unnest($2::text[]::tsquery[]) query ON vector @@ query
		WHERE file_id = $1 AND field = 'text' AND (query IS NOT NULL OR $2 IS NULL)
		GROUP BY start, length ORDER BY count(query) DESC, sum(ts_rank(vector, query)) DESC, start LIMIT 1
	)
	SELECT start - margin, margin, length,
		substr(convert_to(text, 'UTF8'), start - margin + 1, margin + length + $3), structure
	FROM best, file_text_extracts WHERE file_id = $1`

// An excerpt is a stretch of a file's stored text, byte for byte. It cites the
// place of its first match.
type excerpt struct {
	citation
	Offset   int       `json:"offset"`
	Segments []segment `json:"segments"`
}

type segment struct {
	Text  string `json:"text"`
	Match bool   `json:"match"`
}

// A passage is a row of passages, with its text between two margins.
type passage struct {
	Offset        int // of Bytes in the file's text
	Start, Length int // of the passage itself in Bytes
	Bytes         []byte
	Structure     structure
}

// excerptsOf shows where most of the phrases stand together, and then where
// others do. If the text has none, it shows an attachment's name, or the start.
func excerptsOf(ctx context.Context, tx pgx.Tx, h hit, phrases []phrase) ([]excerpt, error) {
	excerpts := []excerpt{}
	for len(phrases) > 0 && len(excerpts) < maxExcerpts {
		p, found, err := bestPassage(ctx, tx, h.ID, phrases)
		if err != nil {
			return nil, err
		}
		if !found {
			break
		}
		words := p.words()
		stems, err := stemsOf(ctx, tx, h.Language, words)
		if err != nil {
			return nil, err
		}
		all := matchesIn(words, stems, phrases)
		shown := densest(all)
		excerpts = append(excerpts, p.excerpt(shown, all))
		phrases = notIn(shown, phrases)
	}
	if len(excerpts) > 0 {
		return excerpts, nil
	}
	if path, err := attachmentNamed(ctx, tx, h, phrases); err != nil || path != "" {
		return []excerpt{{citation: citation{Attachment: path}, Segments: []segment{}}}, err
	}
	p, found, err := bestPassage(ctx, tx, h.ID, nil)
	if found {
		excerpts = append(excerpts, p.excerpt(nil, nil))
	}
	return excerpts, err
}

// attachmentNamed gives the path of an attachment without text that holds one of the phrases, or "".
func attachmentNamed(ctx context.Context, tx pgx.Tx, h hit, phrases []phrase) (string, error) {
	var s structure
	if err := tx.QueryRow(ctx, `SELECT structure FROM file_text_extracts WHERE file_id = $1`, h.ID).Scan(&s); err != nil {
		return "", err
	}
	paths := s.withoutText()
	stems, err := stemsOf(ctx, tx, h.Language, slices.Collect(wordsOf(strings.Join(paths, "\n"))))
	for _, path := range paths {
		if len(matchesIn(slices.Collect(wordsOf(path)), stems, phrases)) > 0 {
			return path, err
		}
	}
	return "", err
}

func bestPassage(ctx context.Context, tx pgx.Tx, id int64, phrases []phrase) (p passage, found bool, err error) {
	var queries []string
	for _, wanted := range phrases {
		queries = append(queries, wanted.tsquery(followedBy))
	}
	// With a character more than is shown, to tell whether the context ends within a word.
	rows, _ := tx.Query(ctx, passageSQL, id, queries, contextBytes+utf8.UTFMax)
	p, err = pgx.CollectOneRow(rows, pgx.RowToStructByPos[passage])
	if errors.Is(err, pgx.ErrNoRows) || err == nil && p.Start+p.Length > len(p.Bytes) {
		return p, false, nil // none, or a worker of version 1 has replaced the text
	}
	return p, err == nil, err
}

// words gives the passage's words, placed in Bytes.
func (p passage) words() []word {
	var words []word
	for w := range wordsOf(string(p.Bytes[p.Start : p.Start+p.Length])) {
		w.start += p.Start
		w.end += p.Start
		words = append(words, w)
	}
	return words
}

// excerpt shows some matches in their context, and marks all that fall within it.
func (p passage) excerpt(shown, all []match) excerpt {
	text := string(p.Bytes)
	first := p.Start
	if len(shown) > 0 {
		first = shown[0].words[0].start
	}
	last := first
	for _, m := range shown {
		last = max(last, m.words[len(m.words)-1].end)
	}
	// The context stays on the page, or in the attachment, that is cited.
	before, _ := p.Structure.around(p.Offset + first)
	_, after := p.Structure.around(p.Offset + max(last-1, first))
	start := max(contextStart(text, first), before-p.Offset)
	end := contextEnd(text[:min(after-p.Offset, len(text))], last)

	marked := make([]bool, len(text))
	for _, m := range all {
		m.mark(text, marked)
	}
	e := excerpt{citation: p.cite(first), Offset: p.Offset + start}
	for i := start + 1; i <= end; i++ {
		if i == end || marked[i] != marked[start] {
			e.Segments = append(e.Segments, segment{text[start:i], marked[start]})
			start = i
		}
	}
	return e
}

// cite takes the line that names an attachment for a part of it.
func (p passage) cite(at int) citation {
	_, rest, _ := bytes.Cut(p.Bytes[at:], []byte("\n"))
	nextLine := p.Offset + len(p.Bytes) - len(bytes.TrimLeft(rest, "\n"))
	if p.Structure.startsAttachment(nextLine) {
		return p.Structure.cite(nextLine)
	}
	return p.Structure.cite(p.Offset + at)
}

// contextStart goes back from at to a space or, failing that, to a character.
func contextStart(text string, at int) int {
	start := max(at-contextBytes, 0)
	if space := strings.IndexFunc(text[start:at], unicode.IsSpace); start > 0 && space >= 0 {
		start += space
	}
	for start < at && !utf8.RuneStart(text[start]) {
		start++
	}
	return at - len(strings.TrimLeftFunc(text[start:at], unicode.IsSpace))
}

// contextEnd goes on from at in the same way.
func contextEnd(text string, at int) int {
	end := min(at+contextBytes, len(text))
	if space := strings.LastIndexFunc(text[at:end], unicode.IsSpace); end < len(text) && space >= 0 {
		end = at + space
	}
	for at < end && end < len(text) && !utf8.RuneStart(text[end]) {
		end--
	}
	return at + len(strings.TrimRightFunc(text[at:end], unicode.IsSpace))
}
