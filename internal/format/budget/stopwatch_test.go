package budget

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

func TestStopwatch(t *testing.T) {
	for _, c := range []struct {
		name string
		use  func(s *Stopwatch)
		want error
	}{
		{"it runs until its timeout", func(*Stopwatch) { time.Sleep(59 * time.Second) }, nil},
		{"a pause does not count", func(s *Stopwatch) {
			s.Pause()
			time.Sleep(time.Hour)
			s.Resume()
			time.Sleep(59 * time.Second)
		}, nil},
		{"the time on both sides of a pause does", func(s *Stopwatch) {
			time.Sleep(40 * time.Second)
			s.Pause()
			s.Resume()
			time.Sleep(40 * time.Second)
		}, context.DeadlineExceeded},
		{"with no time left it ends as it resumes", func(s *Stopwatch) {
			s.Pause()
			s.left = 0
			s.Resume()
		}, context.DeadlineExceeded},
		{"the first cause stays", func(s *Stopwatch) {
			time.Sleep(time.Hour)
			s.Cancel()
		}, context.DeadlineExceeded},
	} {
		t.Run(c.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := NewStopwatch(t.Context(), time.Minute)
				defer s.Cancel()
				c.use(s)
				if err := s.Err(); !errors.Is(err, c.want) {
					t.Errorf("got %v, want %v", err, c.want)
				}
			})
		})
	}
}
