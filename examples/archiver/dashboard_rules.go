package main

import (
	"net/http"
	"strings"
)

type configPage struct {
	Lines  []string
	Fields []formField
	Recent []summary // to try the rules on
}

func (d *dashboard) showConfig(w http.ResponseWriter, r *http.Request) error {
	var page configPage
	for line := range strings.Lines(d.config.source) {
		page.Lines = append(page.Lines, strings.TrimRight(line, "\r\n"))
	}
	for _, name := range d.fieldNames(nil) {
		f := d.config.fields[name]
		page.Fields = append(page.Fields, formField{Name: name, Kind: f.kind, Mandatory: f.mandatory})
	}
	hits, _, err := d.catalog.find(r.Context(), filter{limit: dryRunOffers})
	if err != nil {
		return err
	}
	for _, h := range hits {
		page.Recent = append(page.Recent, summarize(&h.document))
	}
	return d.render(w, r, http.StatusOK, "config", page)
}

type dryRunPage struct {
	summary
	NewName, Problem string // one of them
	FirstPage        string
	Rules            []*ruleOutcome
	Fields           []fieldOutcome
}

type ruleOutcome struct {
	Name, Place string // in the config
	Detail      string
	Outcome     outcome
	Actions     []string
	Rules       []*ruleOutcome
}

type fieldOutcome struct{ Name, Found, Stored string }

func (d *dashboard) showDryRun(w http.ResponseWriter, r *http.Request, doc *document) error {
	v, err := d.dryRun(r.Context(), doc.id)
	if refused, err := splitRefusal(err); err != nil {
		return err
	} else if refused.reason != "" {
		return errNoFile
	}
	page := dryRunPage{summary: summarize(doc), NewName: v.key, Problem: v.reason, FirstPage: v.page, Rules: nest(v.trace)}
	for _, name := range d.fieldNames(doc.fields) {
		if f := (fieldOutcome{name, v.values[name], doc.fields[name]}); f.Found != "" || f.Stored != "" {
			page.Fields = append(page.Fields, f)
		}
	}
	return d.render(w, r, http.StatusOK, "dryrun", page)
}

// nest puts each step beneath the rule that holds it.
func nest(trace []step) []*ruleOutcome {
	parents := []*ruleOutcome{{}} // by depth
	for _, s := range trace {
		place, name, _ := strings.Cut(strings.TrimSuffix(s.label, ")"), " (")
		rule := &ruleOutcome{Name: name, Place: place, Detail: s.detail, Outcome: s.outcome, Actions: s.actions}
		parents[s.depth].Rules = append(parents[s.depth].Rules, rule)
		parents = append(parents[:s.depth+1], rule)
	}
	return parents[0].Rules
}
