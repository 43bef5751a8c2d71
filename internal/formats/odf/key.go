package odf

import (
	"crypto/hmac"
	"crypto/sha1" //nolint:gosec // the format prescribes it
	"crypto/sha256"
	"crypto/subtle"
	"encoding/binary"
	"fmt"
	"math"

	"golang.org/x/crypto/argon2"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/zipguard"
)

var (
	errScheme  = fmt.Errorf("odf: an unknown way of encrypting: %w", fault.ErrEncrypted)
	errCostly  = fmt.Errorf("odf: a key that takes too long to derive: %w", fault.ErrResource)
	errDamaged = fmt.Errorf("odf: an encrypted part is damaged: %w", fault.ErrMalformed)
)

// keys opens the encrypted parts of one package. Each part has a key of its own.
type keys struct {
	budget   *budget.Budget
	password string
	seals    map[*zipguard.File]*seal
	rounds   int64 // of PBKDF2 so far
	passes   int64 // KiB that Argon2 has gone over so far
	verified bool  // the password has opened a part
}

// sealOf returns nil for a part that is not encrypted. k may be nil.
func (k *keys) sealOf(part *zipguard.File) *seal {
	if k == nil {
		return nil
	}
	return k.seals[part]
}

// digest returns the hash of p by the named algorithm, or nil.
func digest(algorithm string, p []byte) []byte {
	switch algorithm {
	case "sha1", "sha1/1k", "sha1-1k":
		sum := sha1.Sum(p) //nolint:gosec // as above
		return sum[:]
	case "sha256", "sha256-1k":
		sum := sha256.Sum256(p)
		return sum[:]
	}
	return nil
}

func (k *keys) derive(s *seal) ([]byte, error) {
	const shortest, longest = 16, 32
	start := digest(s.startKey, []byte(k.password))
	switch {
	case start == nil || s.keySize < shortest || s.keySize > longest || s.rounds < 1:
		return nil, errScheme
	case s.derivation == "pbkdf2":
		return k.pbkdf2(start, s)
	case s.derivation == "argon2id":
		return k.argon2(start, s)
	}
	return nil, errScheme
}

// pbkdf2 is that of RFC 8018, section 5.2. The standard library's cannot be stopped between rounds.
func (k *keys) pbkdf2(start []byte, s *seal) ([]byte, error) {
	const roundWork = 4 * sha1.BlockSize
	k.rounds += int64(s.rounds)
	if s.rounds > maxKeyRounds || k.rounds > maxPackageRounds {
		return nil, errCostly
	}
	mac := hmac.New(sha1.New, start)
	var key []byte
	for block := uint32(1); len(key) < s.keySize; block++ {
		var sum [sha1.Size]byte
		link := binary.BigEndian.AppendUint32(append([]byte(nil), s.salt...), block)
		for range s.rounds {
			if !k.budget.Work(roundWork) {
				return nil, k.budget.Err()
			}
			mac.Reset()
			mac.Write(link)
			link = mac.Sum(link[:0])
			subtle.XORBytes(sum[:], sum[:], link)
		}
		key = append(key, sum[:]...)
	}
	return key[:s.keySize], nil
}

// argon2 cannot be stopped, so it runs aside and is left behind if the call
// ends first. maxArgonPasses keeps that to a fraction of a second.
func (k *keys) argon2(start []byte, s *seal) ([]byte, error) {
	const leastPerLane = 8 // KiB
	if s.lanes < 1 || s.lanes > math.MaxUint8 || s.memory < leastPerLane*s.lanes {
		return nil, errScheme
	}
	// Each pass starts goroutines for every lane, which costs as much as this many KiB do.
	const laneCost = 16
	k.passes += min(int64(s.rounds)*(int64(s.memory)+laneCost*int64(s.lanes)), maxArgonPasses+1)
	if k.passes > maxArgonPasses {
		return nil, errCostly
	}
	size := int64(s.memory) << 10
	if k.budget.Check() != nil || !k.budget.Hold(size) {
		return nil, k.budget.Err()
	}
	defer k.budget.Release(size)
	result := make(chan []byte, 1)
	go func() {
		result <- argon2.IDKey(start, s.salt, uint32(s.rounds), uint32(s.memory), uint8(s.lanes), uint32(s.keySize))
	}()
	ctx := k.budget.Context()
	select {
	case key := <-result:
		return key, k.budget.Check()
	case <-ctx.Done():
		k.budget.Stop(ctx.Err())
		return nil, k.budget.Err()
	}
}
