package main

import (
	"context"
	"image"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/docread/docread"
)

// An interruptedOCR lets something happen in the middle of a reading.
type interruptedOCR struct {
	standInOCR
	meanwhile func()
}

func (o *interruptedOCR) Recognize(ctx context.Context, picture image.Image) ([]docread.Word, error) {
	o.meanwhile()
	return o.standInOCR.Recognize(ctx, picture)
}

// Each case begins with a scan that is pending, and has been put into the inbox again.
func TestNothingWaitsForAReading(t *testing.T) {
	t.Parallel()
	scan := scanOfThreePages()
	for _, test := range []struct {
		name      string
		meanwhile func(*site)
		want      contents
		record    string
	}{
		{"a correction is kept", func(s *site) { s.run("correct", "1", "title=Scan") },
			contents{"files/other/Scan.pdf": scan}, "status validated"},
		{"another run takes the file", func(s *site) { s.run("run") },
			contents{"pending/scan.pdf": scan}, "status pending"},
		{"other bytes of the same size and time are not removed", func(s *site) {
			name := filepath.Join(s.location, "inbox/scan.pdf")
			before, err := os.Stat(name)
			s.check(err)
			s.put(contents{"inbox/scan.pdf": strings.ToUpper(scan)})
			s.check(os.Chtimes(name, before.ModTime(), before.ModTime()))
		}, contents{"pending/scan.pdf": scan, "inbox/scan.pdf": strings.ToUpper(scan)}, "status pending"},
	} {
		t.Run(test.name, func(t *testing.T) {
			s := newSite(t, false)
			s.put(contents{"inbox/scan.pdf": scan})
			s.run("run")
			s.put(contents{"inbox/scan.pdf": scan})
			s.withOCR(&interruptedOCR{meanwhile: sync.OnceFunc(func() { test.meanwhile(s) })})
			s.run("run", "-ocr", "eng")
			s.holds(test.want)
			s.shows(s.run("list", "1"), test.record)
		})
	}
}

func TestMeasuringKeepsACorrectionMadeMeanwhile(t *testing.T) {
	t.Parallel()
	s, scan := newSite(t, false), scanOfThreePages()
	s.put(contents{"inbox/scan.pdf": scan})
	s.run("run")
	s.inArchive(func(ar *archive) {
		_, err := ar.catalog.app.DB().NewQuery(`UPDATE documents SET size = 0`).Execute() // as in version 1
		s.check(err)
	})
	s.withOCR(&interruptedOCR{meanwhile: sync.OnceFunc(func() { s.run("correct", "1", "title=Scan") })})
	s.run("run", "-ocr", "eng")
	s.shows(s.records(), "|validated|files/other/Scan.pdf", "|Letter to Alex|")
}
