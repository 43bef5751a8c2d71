package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"hash/crc32"
	"io"
	"os"

	"github.com/jackc/pgx/v5"
)

// syncLock is the advisory lock under which add -sync works on a collection,
// so that two runs do not both find a file missing.
func syncLock(collection string) int64 {
	return migrationLock<<32 | int64(crc32.ChecksumIEEE([]byte(collection)))
}

type storedFile struct {
	ID  int64
	Key string
}

// findUnchanged gives the id of a file of the collection with this name and the
// bytes of f, or 0. It reads the object, so a file whose object is lost or
// damaged is stored again.
func (ad *adder) findUnchanged(ctx context.Context, f *os.File, name string) (int64, error) {
	info, err := f.Stat()
	if err != nil || !info.Mode().IsRegular() { // a pipe cannot be read twice
		return 0, err
	}
	rows, _ := ad.db.Query(ctx, `SELECT id, object_key FROM files WHERE name = $1 AND collection = $2 AND size = $3 ORDER BY id DESC`,
		name, ad.collection, info.Size())
	candidates, err := pgx.CollectRows(rows, pgx.RowToStructByPos[storedFile])
	if err != nil || len(candidates) == 0 {
		return 0, err
	}
	wanted, err := checksum(io.NewSectionReader(f, 0, info.Size()))
	if err != nil {
		return 0, err
	}
	for _, candidate := range candidates {
		object, err := ad.objects.open(candidate.Key)
		if errors.Is(err, errObjectMissing) {
			continue
		} else if err != nil {
			return 0, err
		}
		stored, err := checksum(object)
		object.Close()
		if err != nil || stored == wanted {
			return candidate.ID, err
		}
	}
	return 0, nil
}

func checksum(src io.Reader) (string, error) {
	hash := sha256.New()
	_, err := io.Copy(hash, src)
	return string(hash.Sum(nil)), err
}
