package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tailscale/hujson"
)

// A source is a JSONC file and the mistakes found in it so far.
type source struct {
	name     string
	data     []byte
	mistakes []mistake
	rejected map[*hujson.Value]bool // of the wrong type, so there is no more to say of them
}

type mistake struct {
	offset  int
	message string
}

// err gives every mistake its line and column, in the order of the file.
func (s *source) err() error {
	slices.SortStableFunc(s.mistakes, func(a, b mistake) int { return cmp.Compare(a.offset, b.offset) })
	var errs []error
	for _, m := range s.mistakes {
		before := s.data[:m.offset]
		line := bytes.Count(before, []byte("\n")) + 1
		column := utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]) + 1
		errs = append(errs, fmt.Errorf("%s:%d:%d: %s", s.name, line, column, m.message))
	}
	return errors.Join(errs...)
}

// A node is a place in a source, at which a mistake can be pointed.
type node struct {
	source *source
	path   string        // such as rules[1].when
	json   *hujson.Value // nil if the file has nothing there
}

// parseJSONC returns a file's root, and the file as plain JSON. A key that is
// given twice is a mistake, and only the first is kept.
func parseJSONC(name string, data []byte) (root node, plain []byte, err error) {
	parsed, err := hujson.Parse(data)
	if err != nil {
		return node{}, nil, fmt.Errorf("%s: %w", name, err)
	}
	root = node{source: &source{name: name, data: data, rejected: map[*hujson.Value]bool{}}, json: &parsed}
	root.dropRepeatedKeys()
	minimal := parsed.Clone()
	minimal.Minimize()
	return root, minimal.Pack(), nil
}

func (n node) dropRepeatedKeys() {
	if object, ok := n.json.Value.(*hujson.Object); ok {
		seen := map[string]bool{}
		object.Members = slices.DeleteFunc(object.Members, func(m hujson.ObjectMember) bool {
			repeated := seen[keyOf(m)]
			seen[keyOf(m)] = true
			if repeated {
				n.member(m, &m.Name).failf("given twice")
			}
			return repeated
		})
	}
	for _, child := range n.children() {
		child.dropRepeatedKeys()
	}
}

// failf records a mistake, unless n is absent or rejected: the schema has then reported the cause.
func (n node) failf(format string, args ...any) {
	if n.json == nil || n.source.rejected[n.json] {
		return
	}
	message := fmt.Sprintf(format, args...)
	if n.path != "" {
		message = n.path + ": " + message
	}
	n.source.mistakes = append(n.source.mistakes, mistake{n.json.StartOffset, message})
}

// rejectf records the last mistake of n.
func (n node) rejectf(format string, args ...any) {
	n.failf(format, args...)
	n.source.rejected[n.json] = true
}

// at follows keys of objects and indexes of arrays.
func (n node) at(steps ...string) node {
	for _, step := range steps {
		if i, err := strconv.Atoi(step); err == nil && n.isList() {
			n = n.child(i)
		} else {
			_, n = n.find(step)
		}
	}
	return n
}

// key is the place of a key itself.
func (n node) key(key string) node {
	name, _ := n.find(key)
	return name
}

func (n node) find(key string) (name, value node) {
	members := n.members()
	for i, m := range members {
		if keyOf(m) == key {
			return n.member(m, &members[i].Name), n.member(m, &members[i].Value)
		}
	}
	return node{}, node{}
}

// child is an array's element or an object's value, by its position.
func (n node) child(i int) node {
	if elements := n.elements(); i < len(elements) {
		return node{n.source, fmt.Sprintf("%s[%d]", n.path, i), &elements[i]}
	}
	if members := n.members(); i < len(members) {
		return n.member(members[i], &members[i].Value)
	}
	return node{}
}

func (n node) children() []node {
	nodes := make([]node, len(n.elements())+len(n.members()))
	for i := range nodes {
		nodes[i] = n.child(i)
	}
	return nodes
}

// entry returns a child and the place of its name, which a list has under key.
func (n node) entry(i int, key string) (entry, name node) {
	entry = n.child(i)
	if n.isList() {
		return entry, entry.at(key)
	}
	return entry, entry
}

func (n node) member(m hujson.ObjectMember, part *hujson.Value) node {
	return node{n.source, strings.TrimPrefix(n.path+"."+keyOf(m), "."), part}
}

func (n node) isList() bool { return n.json != nil && n.json.Value.Kind() == '[' }

func (n node) elements() []hujson.Value {
	if !n.isList() {
		return nil
	}
	return n.json.Value.(*hujson.Array).Elements
}

func (n node) members() []hujson.ObjectMember {
	if n.json == nil || n.json.Value.Kind() != '{' {
		return nil
	}
	return n.json.Value.(*hujson.Object).Members
}

func keyOf(m hujson.ObjectMember) string { return m.Name.Value.(hujson.Literal).String() }
