package main

import (
	"io/fs"
	"strings"
	"testing"
)

func TestNoCommandPrintsAControlOrAnOverride(t *testing.T) {
	t.Parallel()
	const hidden = "\u202e\u2066\x1b\r\u009b"
	s := newSite(t, false)
	s.put(contents{"inbox/a" + hidden + "z.pdf": letter, "inbox/b" + hidden + "z.pdf": invoice})
	s.spy(func(operation, key string) error {
		if operation == "open" && strings.HasPrefix(key, "inbox/b") {
			return &fs.PathError{Op: operation, Path: key, Err: fs.ErrPermission}
		}
		return nil
	})
	for _, line := range [][]string{
		{"run"}, {"list", "1"}, {"correct", "1", "date=" + hidden + "z"}, {"explain", "-text", s.location + "/inbox/b" + hidden + "z.pdf"},
	} {
		if _, output := s.try(t.Context(), line[0], line[1:]...); strings.ContainsAny(output, hidden) || !strings.Contains(output, "z") {
			t.Errorf("%s prints %q", line[0], output)
		}
	}
}
