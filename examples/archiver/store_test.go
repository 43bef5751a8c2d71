package main

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"testing"
)

func TestACopyReplacesNothing(t *testing.T) {
	eachStore(t, func(s *site) {
		s.put(contents{"inbox/a": letter, "inbox/empty": "", "files/b": postcard})
		if err := s.store.copy(s.Context(), "inbox/a", "files/b"); !errors.Is(err, fs.ErrExist) {
			s.Errorf("onto an object: %v", err)
		}
		if err := s.store.copy(s.Context(), "inbox/absent", "files/c"); !errors.Is(err, fs.ErrNotExist) {
			s.Errorf("of no object: %v", err)
		}
		s.check(s.store.copy(s.Context(), "inbox/empty", "files/empty"))
		s.holds(contents{"inbox/a": letter, "inbox/empty": "", "files/b": postcard, "files/empty": ""})
	})
}

func TestOfTwoWhoWantAFilesNameOneGetsIt(t *testing.T) {
	t.Parallel()
	s := newSite(t, false)
	for round := range 300 {
		name := "files/" + strconv.Itoa(round)
		var errs [2]error
		var both sync.WaitGroup
		for i := range errs {
			partial := name + "-" + strconv.Itoa(i)
			s.check(os.WriteFile(filepath.Join(s.location, partial), nil, 0o600))
			both.Go(func() { errs[i] = s.store.(folder).publish(t.Context(), partial, name) })
		}
		both.Wait()
		if errors.Is(errs[0], fs.ErrExist) == errors.Is(errs[1], fs.ErrExist) {
			t.Fatalf("round %d: %v", round, errs)
		}
	}
}

func TestAnOpenObjectSeeks(t *testing.T) {
	eachStore(t, func(s *site) {
		s.put(contents{"files/a": "0123456789"})
		src, err := s.store.open(s.Context(), "files/a")
		s.check(err)
		defer src.Close()
		for _, test := range []struct {
			name         string
			offset, size int64
			whence       int
			want         string
		}{
			{"a range before any read", 2, 3, io.SeekStart, "234"},
			{"onward", 1, 2, io.SeekCurrent, "67"},
			{"from the end", -2, 9, io.SeekEnd, "89"},
			{"at the end", 0, 9, io.SeekEnd, ""},
			{"the whole after the end", 0, 99, io.SeekStart, "0123456789"},
		} {
			_, err := src.Seek(test.offset, test.whence)
			s.check(err)
			if got, err := io.ReadAll(io.LimitReader(src, test.size)); err != nil || string(got) != test.want {
				s.Errorf("%s: got %q, %v, want %q", test.name, got, err, test.want)
			}
		}
	})
}
