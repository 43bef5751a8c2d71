package main

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
)

// partialName is a copy in progress. One name is enough, as the archive's lock
// allows one move at a time, and so the next try clears what a crash has left.
const partialName = ".archiver-partial"

// ownerRead lets the archiver verify its copy of another user's file.
const ownerRead = 0o400

// A folder is a store on the local disk. os.Root keeps every key, and every
// symbolic link on the way, beneath it.
type folder struct{ *os.Root }

func openFolder(dir string) (store, error) {
	for _, prefix := range []string{inboxPrefix, pendingPrefix, filesPrefix} {
		if err := os.MkdirAll(filepath.Join(dir, prefix), 0o777); err != nil {
			return nil, err
		}
	}
	root, err := os.OpenRoot(dir)
	return folder{root}, err
}

// list walks by itself because package fs refuses names that are not UTF-8.
func (f folder) list(ctx context.Context, prefix string) (map[string]stamp, error) {
	objects := map[string]stamp{}
	for dirs := []string{prefix}; len(dirs) > 0 && ctx.Err() == nil; dirs = dirs[1:] {
		entries, err := os.ReadDir(filepath.Join(f.Name(), dirs[0]))
		if err != nil && dirs[0] == prefix { // a subfolder, such as lost+found, must not stop the rest
			return nil, err
		}
		for _, entry := range entries {
			key := dirs[0] + entry.Name()
			if entry.IsDir() {
				dirs = append(dirs, key+"/")
			} else if info, err := entry.Info(); err == nil && info.Mode().IsRegular() {
				objects[key] = fileStamp(info)
			}
		}
	}
	return objects, ctx.Err()
}

func fileStamp(info fs.FileInfo) stamp {
	return stamp{info.Size(), strconv.FormatInt(info.ModTime().UnixNano(), 10)}
}

func (f folder) stat(_ context.Context, key string) (stamp, error) {
	info, err := f.Lstat(key)
	if err != nil {
		return stamp{}, err
	}
	return fileStamp(info), nil
}

func (f folder) open(_ context.Context, key string) (io.ReadSeekCloser, error) {
	return f.Open(key)
}

func (f folder) copy(ctx context.Context, from, to string) error {
	src, err := f.Open(from)
	if err != nil {
		return err
	}
	defer src.Close()
	if err := f.MkdirAll(path.Dir(to), 0o777); err != nil {
		return err
	}
	partial := path.Join(path.Dir(to), partialName)
	info, err := src.Stat()
	if err = errors.Join(err, f.remove(ctx, partial)); err != nil {
		return err
	}
	// A private document stays private.
	dst, err := f.OpenFile(partial, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm()|ownerRead)
	if err != nil {
		return err
	}
	_, err = io.Copy(dst, src)
	if err = errors.Join(err, dst.Sync(), dst.Close()); err == nil {
		err = f.publish(ctx, partial, to)
	}
	if err := errors.Join(err, f.remove(ctx, partial)); err != nil {
		return err
	}
	// The new name must be on the disk before the old one goes.
	for name := path.Dir(to); name != "."; name = path.Dir(name) {
		if dir, err := f.Open(name); err == nil {
			_ = dir.Sync() // not every file system can
			dir.Close()
		}
	}
	return nil
}

// publish gives a whole copy its name. A link fails if the name is taken, where a rename would replace.
func (f folder) publish(ctx context.Context, partial, to string) error {
	if err := f.Link(partial, to); err == nil || errors.Is(err, fs.ErrExist) {
		return err
	}
	// FAT and some network shares have no links.
	if err := vacant(ctx, f, to); err != nil {
		return err
	}
	return f.Rename(partial, to)
}

func (f folder) remove(_ context.Context, key string) error {
	if err := f.Remove(key); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
