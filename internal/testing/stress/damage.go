package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"github.com/docread/docread"
	"github.com/docread/docread/internal/testing/cost"
	"github.com/docread/docread/internal/testing/rules"
)

const (
	textLimit = 4 << 20
	// What a read may take beyond its limits: the time until it notices, with a
	// PDF engine's grace; and fixed buffers.
	maxOverrun = 250 * time.Millisecond
	fixedBytes = 8 << 20
)

// damage reads damaged variants of each document, and fails if a result breaks a rule or a read passes its limits.
func damage(reader *docread.Reader, limits docread.Limits, documents []document, variants int, keep string) error {
	reader = reader.WithLimits(limits)
	outcomes, failures, slowest := map[docread.Code]int{}, 0, time.Duration(0)
	for i, d := range documents {
		for v := range variants {
			body := damaged(d.body, rand.New(rand.NewPCG(uint64(i), uint64(v))))
			req := docread.Request{Name: d.name, Style: docread.Style(v % 2), Limit: textLimit, Attachments: true}
			bounds := cost.Bounds{Time: limits.Timeout + maxOverrun, Memory: limits.MaxMemoryBytes + int64(len(body)) + 2*textLimit + fixedBytes}
			var result docread.Result
			var took time.Duration
			passed := bounds.Check(func() {
				started := time.Now()
				result, _ = reader.Extract(context.Background(), bytes.NewReader(body), req)
				took = cmp.Or(took, time.Since(started)) // of the first run, which no measuring slows
			})
			outcomes[result.Code]++
			slowest = max(slowest, took)
			err := cmp.Or(rules.Check(reader, result, textLimit), passed)
			if err == nil {
				continue
			}
			failures++
			log.Printf("%s, variant %d: %v", d.name, v, err)
			if keep != "" {
				if err := os.WriteFile(filepath.Join(keep, fmt.Sprintf("%d-%s", v, d.name)), body, 0o600); err != nil {
					return err
				}
			}
		}
	}
	log.Printf("codes: %v", outcomes)
	return verdict(failures, fmt.Sprintf("%d variants of %d files, slowest %v", len(documents)*variants, len(documents), slowest.Round(time.Millisecond)))
}

func verdict(failures int, summary string) error {
	if failures > 0 {
		return fmt.Errorf("%s: %d failures", summary, failures)
	}
	log.Printf("%s: no failure", summary)
	return nil
}

// damaged returns a copy of body that is cut, has a hole, or has bytes flipped or overwritten.
func damaged(body []byte, random *rand.Rand) []byte {
	body = bytes.Clone(body)
	// Directories and headers lie near the ends, so those get more than their share.
	position := func() int {
		switch near := random.IntN(min(len(body), 4<<10)); random.IntN(4) {
		case 0:
			return near
		case 1:
			return len(body) - 1 - near
		}
		return random.IntN(len(body))
	}
	switch at := position(); random.IntN(6) {
	case 0:
		return body[:at]
	case 1:
		return append(body[:at], body[min(at+1+random.IntN(600), len(body)):]...)
	case 2:
		extremes := []uint32{0, 1 << 15, 1<<16 - 1, 1<<31 - 1, 1 << 31, 1<<32 - 1}
		for range 1 + random.IntN(30) {
			copy(body[position()&^1:], binary.LittleEndian.AppendUint32(nil, extremes[random.IntN(len(extremes))]))
		}
	default:
		for range 1 << random.IntN(9) {
			body[position()] ^= byte(1 + random.IntN(255))
		}
	}
	return body
}
