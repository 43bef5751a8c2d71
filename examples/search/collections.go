package main

import (
	"flag"
	"slices"
)

// visibleSQL holds for the files f that the caller may see.
const visibleSQL = `(@collections::text[] IS NULL OR f.collection = ANY (@collections))`

// collections are the values of -collection: the caller's whole right to see.
type collections []string

func (c *collections) define(flags *flag.FlagSet) {
	flags.Func("collection", "only the collection of this `name`; repeat it for several (default: all)", func(name string) error {
		*c = append(*c, name)
		return nil
	})
}

// names is the argument of visibleSQL. One empty name means all, as none does.
func (c collections) names() []string {
	if slices.Equal(c, collections{""}) {
		return nil
	}
	return c
}
