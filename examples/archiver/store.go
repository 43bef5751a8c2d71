package main

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"path"
	"strings"
)

// The three parts of a store.
const (
	inboxPrefix   = "inbox/"
	pendingPrefix = "pending/"
	filesPrefix   = "files/"
)

// A stamp changes when an object does.
type stamp struct {
	size    int64
	version string // an ETag or a modification time
}

// A store holds objects under slash-separated keys. An absent object is
// fs.ErrNotExist; any other error may pass, and is tried again.
type store interface {
	list(ctx context.Context, prefix string) (map[string]stamp, error)
	stat(ctx context.Context, key string) (stamp, error)
	open(ctx context.Context, key string) (io.ReadSeekCloser, error)
	// copy makes the whole object appear at once, or nothing. It returns
	// fs.ErrExist rather than replace an object, even one that comes meanwhile.
	copy(ctx context.Context, from, to string) error
	// remove succeeds if the object is already gone.
	remove(ctx context.Context, key string) error
	Close() error
}

func openStore(location string) (store, error) {
	if bucketAndPrefix, ok := strings.CutPrefix(location, "s3://"); ok {
		return openBucket(bucketAndPrefix)
	}
	return openFolder(location)
}

// inboxLocation tells a person where to put files.
func inboxLocation(s store) string {
	switch s := s.(type) {
	case folder:
		return path.Join(s.Name(), inboxPrefix) + "/"
	case *bucket:
		return "s3://" + s.name + "/" + s.prefix + inboxPrefix
	}
	return inboxPrefix
}

// download returns the SHA-256 of a whole object and its first bytes, up to keep.
func download(ctx context.Context, s store, key string, keep int64) (sum string, head []byte, err error) {
	src, err := s.open(ctx, key)
	if err != nil {
		return "", nil, err
	}
	defer src.Close()
	hash := sha256.New()
	if head, err = io.ReadAll(io.TeeReader(io.LimitReader(src, keep), hash)); err != nil {
		return "", nil, err
	}
	if _, err := io.Copy(hash, src); err != nil {
		return "", nil, err
	}
	return hex.EncodeToString(hash.Sum(nil)), head, nil
}

// checksum returns the SHA-256 of an object, or "" if there is none.
func checksum(ctx context.Context, s store, key string) (string, error) {
	sum, _, err := download(ctx, s, key, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return sum, err
}

// vacant returns fs.ErrExist if there is an object at key.
func vacant(ctx context.Context, s store, key string) error {
	_, err := s.stat(ctx, key)
	switch {
	case err == nil:
		return fs.ErrExist
	case errors.Is(err, fs.ErrNotExist):
		return nil
	}
	return err
}
