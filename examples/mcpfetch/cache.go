package main

import (
	"slices"
	"sync"
	"time"
)

// A cache keeps the documents used last, bounded in bytes, number and age. The
// zero value is empty.
type cache struct {
	mu      sync.Mutex
	entries []entry // the one used last comes last
}

type entry struct {
	url  string
	doc  document
	used time.Time
}

func (c *cache) get(url string) (document, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.evict()
	i := slices.IndexFunc(c.entries, func(e entry) bool { return e.url == url })
	if i < 0 {
		return document{}, false
	}
	doc := c.entries[i].doc
	c.entries = append(slices.Delete(c.entries, i, i+1), entry{url, doc, time.Now()})
	return doc, true
}

func (c *cache) put(url string, doc document) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries = slices.DeleteFunc(c.entries, func(e entry) bool { return e.url == url })
	c.entries = append(c.entries, entry{url, doc, time.Now()})
	c.evict()
}

// evict spares the last entry for its size, so that any one document can be paged.
func (c *cache) evict() {
	c.entries = slices.DeleteFunc(c.entries, func(e entry) bool { return time.Since(e.used) > maxCacheAge })
	size := 0
	for _, e := range c.entries {
		size += e.size()
	}
	for len(c.entries) > maxCacheEntries || len(c.entries) > 1 && size > maxCacheBytes {
		size -= c.entries[0].size()
		c.entries = slices.Delete(c.entries, 0, 1)
	}
}

func (e entry) size() int {
	const listed = 400 // about the most that a section, a heading or an attachment takes
	r := &e.doc.result
	return len(e.doc.body) + len(r.Text) + listed*(len(r.Sections)+len(r.Outline)+len(r.Attachments))
}
