package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A rule whose condition holds sets, then deletes, then runs its own rules.
type rule struct {
	label  string
	when   *expression // nil holds always
	set    []assignment
	delete []string
	rules  []rule
}

type assignment struct {
	field string
	value string // unless eval is given
	eval  *expression
}

// An outcome is what became of a rule's condition.
type outcome string

const (
	matched    outcome = "matched"
	notMatched outcome = "not matched"
	notReached outcome = "not reached" // a rule around it did not match
	failed     outcome = "failed"
)

// A step is what one rule did.
type step struct {
	depth   int // 0 for a rule at the top
	label   string
	outcome outcome
	detail  string   // why the condition failed
	actions []string // such as `set title = "Gas"`
}

// lines writes s as explain shows it, indented by its depth.
func (s step) lines() []string {
	indent := strings.Repeat("  ", s.depth)
	head := fmt.Sprintf("%s%s: %s", indent, s.label, s.outcome)
	if s.detail != "" {
		head += ": " + s.detail
	}
	lines := []string{head}
	for _, action := range s.actions {
		lines = append(lines, indent+"  "+action)
	}
	return lines
}

// An evaluation is the rules' work on one first page.
type evaluation struct {
	config *config
	page   string
	values values
	trace  []step // one for every rule, in the order written
	// problems holds failures by the rule or the field that they concern. A
	// later rule that sets or deletes the field mends its problem.
	problems map[string]string
}

func (c *config) evaluate(page string) *evaluation {
	e := &evaluation{config: c, page: page, values: values{}, problems: map[string]string{}}
	e.apply(c.rules, 0, true)
	return e
}

// destination returns the key under files/, or why the result is invalid.
func (e *evaluation) destination() (string, error) {
	if len(e.problems) > 0 {
		return "", errors.New(strings.Join(slices.Sorted(maps.Values(e.problems)), "; "))
	}
	return e.config.destination(e.values)
}

func (e *evaluation) apply(rules []rule, depth int, reached bool) {
	for _, r := range rules {
		s := step{depth: depth, label: r.label, outcome: notReached}
		if reached {
			s.outcome, s.detail = e.test(r)
		}
		if s.outcome == matched {
			s.actions = e.act(r)
		}
		e.trace = append(e.trace, s)
		e.apply(r.rules, depth+1, s.outcome == matched)
	}
}

func (e *evaluation) test(r rule) (_ outcome, detail string) {
	if r.when == nil {
		return matched, ""
	}
	result, err := r.when.eval(environment(e.config.fields, e.values, e.page))
	switch {
	case err != nil:
	case result == "true":
		return matched, ""
	case result == "false" || result == "":
		return notMatched, ""
	default:
		err = errors.New("the result is neither true nor false")
	}
	e.problems[r.label] = fmt.Sprintf("%s: when: %v", r.label, err)
	return failed, err.Error()
}

// act sets and deletes, and says what it did.
func (e *evaluation) act(r rule) (actions []string) {
	for _, a := range r.set {
		actions = append(actions, e.assign(r, a))
	}
	for _, name := range r.delete {
		delete(e.values, name)
		delete(e.problems, name)
		actions = append(actions, "delete "+name)
	}
	return actions
}

func (e *evaluation) assign(r rule, a assignment) (action string) {
	value := a.value
	if a.eval != nil {
		result, err := a.eval.eval(environment(e.config.fields, e.values, e.page))
		if err == nil && oneLine(result) == "" {
			return "leave " + a.field + ": nothing found"
		}
		if err == nil {
			value, err = e.config.normalize(a.field, result)
		}
		if err != nil {
			e.problems[a.field] = fmt.Sprintf("%s: set %s: %v", r.label, a.field, err)
			return fmt.Sprintf("set %s failed: %v", a.field, err)
		}
	}
	e.values[a.field] = value
	delete(e.problems, a.field)
	return fmt.Sprintf("set %s = %q", a.field, value)
}
