package main

import (
	"context"
	"encoding/json"
	"strings"
	"unicode"

	"github.com/pocketbase/dbx"
)

// wordBreak ends a word for FTS5. It is a control, which docread leaves in no text.
const wordBreak = "\x1f"

// unspacedScripts are written without spaces between words.
var unspacedScripts = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Bopomofo, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar,
}

// unspacedSigns belong to Japanese words, but to no one script.
const unspacedSigns = "ーｰﾞﾟ〆"

func unspaced(r rune) bool {
	return r > unicode.MaxLatin1 && (unicode.In(r, unspacedScripts...) || strings.ContainsRune(unspacedSigns, r))
}

// breakWords makes each character of an unspaced script a word of the index.
// A word of any length is then found as a phrase, with no dictionary.
func breakWords(text string) string {
	var out strings.Builder
	var previous bool
	for _, r := range text {
		alone := unspaced(r)
		if alone || previous {
			out.WriteString(wordBreak)
		}
		out.WriteRune(r)
		previous = alone
	}
	return out.String()
}

// index writes a document's row of document_text. With a nil text that stays.
func index(tx dbx.Builder, id int64, labels string, text *string) error {
	statement := `UPDATE document_text SET labels = {:labels} WHERE rowid = {:id} AND labels <> {:labels}`
	params := dbx.Params{"id": id, "labels": breakWords(labels)}
	if text != nil {
		statement = `REPLACE INTO document_text (rowid, labels, text) VALUES ({:id}, {:labels}, {:text})`
		params["text"] = breakWords(*text)
	}
	_, err := tx.NewQuery(statement).Bind(params).Execute()
	return err
}

// A filter chooses the documents that meet all of its parts that are set.
type filter struct {
	status        status
	fields        values   // whole values
	terms         []string // words or phrases, which may end in * for a prefix
	offset, limit int
}

type hit struct {
	document
	excerpt []segment // only with terms
}

// match spells the terms so that none is taken for FTS5's syntax.
func (f filter) match() string {
	quoted := make([]string, len(f.terms))
	for i, term := range f.terms {
		quoted[i] = `"` + strings.ReplaceAll(breakWords(oneLine(term)), `"`, `""`) + `"`
		if strings.HasSuffix(term, "*") {
			quoted[i] += "*"
		}
	}
	return strings.Join(quoted, " ")
}

func (f filter) query(ctx context.Context, db dbx.Builder, column string) *dbx.SelectQuery {
	q := db.Select(column).From(documentsCollection).WithContext(ctx)
	if len(f.terms) > 0 {
		// CROSS JOIN has SQLite search the index once, not once for each document.
		q.From("document_text").Join("CROSS JOIN", documentsCollection, dbx.NewExp("number = document_text.rowid"))
		q.AndWhere(dbx.NewExp("document_text MATCH {:match}", dbx.Params{"match": f.match()}))
	}
	if f.status != "" {
		q.AndWhere(dbx.HashExp{"status": string(f.status)})
	}
	if len(f.fields) > 0 {
		wanted, _ := json.Marshal(f.fields) // strings always encode
		q.AndWhere(dbx.NewExp(`NOT EXISTS (
			SELECT key, value FROM json_each({:fields}) EXCEPT SELECT key, value FROM json_each(documents.fields))`,
			dbx.Params{"fields": string(wanted)}))
	}
	return q
}

// find returns a page of documents, the best or else the newest first, and
// the number on all pages.
func (c *catalog) find(ctx context.Context, f filter) (hits []hit, total int, err error) {
	if err := f.query(ctx, c.app.DB(), "count(*)").Row(&total); err != nil {
		return nil, 0, err
	}
	q := f.query(ctx, c.app.DB(), "number").OrderBy("number DESC").Offset(int64(f.offset))
	if len(f.terms) > 0 {
		q.OrderBy("bm25(document_text, 5, 1)", "number") // a label weighs more than the text
	}
	if f.limit > 0 {
		q.Limit(int64(f.limit))
	}
	var ids []int64
	if err := q.Column(&ids); err != nil {
		return nil, 0, err
	}
	for _, id := range ids {
		h, err := c.hit(ctx, id, f.terms)
		if err != nil {
			return nil, 0, err
		}
		hits = append(hits, h)
	}
	return hits, total, nil
}

func (c *catalog) hit(ctx context.Context, id int64, terms []string) (hit, error) {
	d, err := c.document(ctx, id)
	if err != nil {
		return hit{}, err
	}
	var text string
	if len(terms) > 0 {
		err = c.app.DB().Select("text").From("document_text").Where(dbx.HashExp{"rowid": id}).WithContext(ctx).Row(&text)
	}
	return hit{*d, excerpt(strings.ReplaceAll(text, wordBreak, ""), terms)}, err
}
