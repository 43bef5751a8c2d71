package main

import (
	"maps"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// fieldPrefix keeps a field's name apart from the other parameters of a form.
const fieldPrefix = "field."

// searchTerm matches a phrase in quotes or a word, as a shell would give them to "search".
var searchTerm = regexp.MustCompile(`["“„]([^"“”]*)["”“](\*?)|([^\s"“”„]+)`)

// A summary is how every page names a document.
type summary struct {
	ID           int64
	Path         string // of its page
	Folder, Name string
	OriginalName string
	Status       status
	Reason       string
	Missing      bool
	Received     time.Time
}

func summarize(d *document) summary {
	folder, name := path.Split(d.key)
	return summary{
		ID:           d.id,
		Path:         documentPath(d.id),
		Folder:       folder,
		Name:         name,
		OriginalName: d.originalName,
		Status:       d.status,
		Reason:       d.reason,
		Missing:      d.missing,
		Received:     d.created.Local(),
	}
}

type listPage struct {
	Query          string
	Status         status
	Tabs           []tab
	Filters        []fieldFilter
	Chosen         []fieldLink // each removes its filter
	Rows           []row
	First, Last    int // of the rows, counted from 1
	Total          int
	Previous, Next string
	Narrowed       bool // by words or fields
	Inbox          string
	Empty          bool // the whole archive
}

type tab struct {
	Status  status // "" for all
	Count   int
	Address string
}

type fieldFilter struct {
	Name, Value string
	Choices     []string
}

type fieldLink struct{ Name, Value, Address string }

type row struct {
	summary
	Fields  []fieldLink // each adds its filter
	Excerpt []excerptPart
}

type excerptPart struct {
	Text  string
	Match bool
}

// A listQuery is the parameters of a list, other than its page.
type listQuery url.Values

// with returns the address of the list with one parameter changed.
func (q listQuery) with(name, value string) string {
	changed := url.Values{}
	maps.Copy(changed, q)
	changed.Set(name, value)
	maps.DeleteFunc(changed, func(_ string, texts []string) bool { return texts[0] == "" })
	return strings.TrimSuffix("/?"+changed.Encode(), "?")
}

func (d *dashboard) parseFilter(query url.Values) filter {
	f := filter{fields: values{}, limit: pageRows}
	if s := status(query.Get("status")); slices.Contains(statuses, s) {
		f.status = s
	}
	for _, match := range searchTerm.FindAllStringSubmatch(query.Get("q"), -1) {
		if term := oneLine(match[1] + match[2] + match[3]); term != "" {
			f.terms = append(f.terms, term)
		}
	}
	for name := range d.config.fields {
		if value := query.Get(fieldPrefix + name); value != "" {
			f.fields[name] = value
		}
	}
	return f
}

func (d *dashboard) showList(w http.ResponseWriter, r *http.Request) error {
	query := r.URL.Query()
	query.Del("page")
	q := listQuery(query)
	number := max(1, int(queryNumber(r, "page")))
	f := d.parseFilter(query)
	f.offset = (number - 1) * pageRows
	hits, total, err := d.catalog.find(r.Context(), f)
	if err != nil {
		return err
	}
	if len(hits) == 0 && number > 1 { // the list has shrunk since the link was made
		return redirect(w, r, q.with("page", strconv.Itoa(min(number-1, (total-1)/pageRows+1))))
	}

	page := listPage{
		Query:    query.Get("q"),
		Status:   f.status,
		First:    f.offset + 1,
		Last:     f.offset + len(hits),
		Total:    total,
		Narrowed: len(f.terms)+len(f.fields) > 0,
		Inbox:    inboxLocation(d.store),
	}
	if number > 1 {
		page.Previous = q.with("page", strconv.Itoa(number-1))
	}
	if page.Last < total {
		page.Next = q.with("page", strconv.Itoa(number+1))
	}
	for _, h := range hits {
		page.Rows = append(page.Rows, d.newRow(h, q))
	}
	if page.Tabs, err = d.tabs(r, f, q); err != nil {
		return err
	}
	page.Empty = page.Tabs[0].Count == 0 && !page.Narrowed
	for _, name := range d.fieldNames(nil) {
		choices, err := d.catalog.fieldValues(r.Context(), name)
		if err != nil {
			return err
		}
		value, chosen := f.fields[name]
		if chosen {
			page.Chosen = append(page.Chosen, fieldLink{name, value, q.with(fieldPrefix+name, "")})
		}
		choices = including(choices, value)
		if len(choices) > 0 {
			page.Filters = append(page.Filters, fieldFilter{name, value, choices})
		}
	}
	return d.render(w, r, http.StatusOK, "list", page)
}

// tabs counts what f finds in each status, and first in all.
func (d *dashboard) tabs(r *http.Request, f filter, q listQuery) ([]tab, error) {
	tabs := []tab{{Address: q.with("status", "")}}
	for _, s := range statuses {
		_, count, err := d.catalog.find(r.Context(), filter{status: s, fields: f.fields, terms: f.terms, limit: 1})
		if err != nil {
			return nil, err
		}
		tabs = append(tabs, tab{s, count, q.with("status", string(s))})
		tabs[0].Count += count
	}
	return tabs, nil
}

func (d *dashboard) newRow(h hit, q listQuery) row {
	r := row{summary: summarize(&h.document)}
	for _, name := range d.config.order {
		value, set := h.fields[name]
		repeatsName := d.config.fields[name].kind == kindString && strings.Contains(r.Name, cleanSegment(value))
		if set && !repeatsName && name != templateField {
			r.Fields = append(r.Fields, fieldLink{name, value, q.with(fieldPrefix+name, value)})
		}
	}
	for _, s := range h.excerpt {
		r.Excerpt = append(r.Excerpt, excerptPart{s.text, s.match})
	}
	return r
}

// including returns choices with the current value among them.
func including(choices []string, value string) []string {
	if value == "" || slices.Contains(choices, value) {
		return choices
	}
	return append(choices, value)
}
