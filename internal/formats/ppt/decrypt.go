package ppt

import (
	"cmp"
	"slices"
	"sort"

	"github.com/docread/docread/internal/container/officecrypt"
	"github.com/docread/docread/internal/format/budget"
)

// encryption is that of [MS-PPT] 2.3.7. Each persist object is one block of RC4,
// and its identifier is the block's number.
type encryption struct {
	password  string // the caller's
	encrypted bool
	cipher    *officecrypt.RC4 // once a password has opened the file
	byOffset  []uint32         // the identifiers of the objects
}

// unlock makes read decrypt, by the CryptSession10Container with an identifier.
func (r *reader) unlock(session uint32) error {
	p, err := r.object(session, rtCryptSession10Container)
	if err != nil {
		return err
	}
	passwords := officecrypt.Passwords{Given: r.password, Default: officecrypt.PowerPointDefault}
	cipher, err := officecrypt.OpenRC4(r.budget, r.loadStart(p).Body, passwords)
	if err != nil {
		return err
	}
	for id, entry := range r.persist {
		if entry != 0 && !budget.Append(r.budget, &r.byOffset, uint32(id)) {
			break
		}
	}
	slices.SortFunc(r.byOffset, budget.Comparing(r.budget, func(a, b uint32) int { return cmp.Compare(r.persist[a], r.persist[b]) }))
	r.cipher = cipher
	return r.budget.Err()
}

// read is the stream's Load, and decrypts.
func (r *reader) read(buffer []byte, offset, n int64) ([]byte, error) {
	data, err := r.stream.Load(buffer, offset, n)
	if r.cipher != nil {
		r.decrypt(data, offset)
	}
	return data, err
}

// view returns bytes of the stream that need no copy, or nil.
func (r *reader) view(offset, n int64) []byte {
	if r.cipher != nil {
		return nil
	}
	return r.stream.View(offset, n)
}

// decrypt takes data for a part of the last object that starts at or before its offset.
func (r *reader) decrypt(data []byte, offset int64) {
	start := func(i int) int64 {
		at, _ := r.persist.get(r.byOffset[i])
		return int64(at)
	}
	if i := sort.Search(len(r.byOffset), func(i int) bool { return start(i) > offset }) - 1; i >= 0 {
		r.cipher.Decrypt(data, r.byOffset[i], offset-start(i))
	}
}
