package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// A file is the bytes behind a URL, with the hints that came with them.
type file struct {
	body            []byte
	url             string // after any redirects
	mediaType, name string
}

// A source gets files from the web and from beneath one folder.
type source struct {
	transport  *http.Transport
	timeout    time.Duration
	obeyRobots bool
	userAgent  string
	maxBytes   int64
	root       *os.Root // nil without -root
	rootPath   string
}

func newSource(o options) (*source, error) {
	s := &source{userAgent: o.userAgent, maxBytes: o.maxBytes, timeout: o.timeout, obeyRobots: o.robots}
	if o.proxy == nil {
		s.transport = direct(func(to netip.AddrPort) bool { return o.allowPrivate || isPublic(to.Addr()) })
	} else {
		s.transport = proxied(o.proxy, o.allowPrivate)
	}
	if o.root == "" {
		return s, nil
	}
	var err error
	if s.rootPath, err = filepath.Abs(o.root); err != nil {
		return nil, err
	}
	s.root, err = os.OpenRoot(s.rootPath)
	return s, err
}

func (s *source) get(ctx context.Context, address string) (file, error) {
	u, err := url.Parse(repaired(address))
	if err != nil {
		return file{}, err
	}
	switch u.Scheme {
	case "http", "https":
		return s.download(ctx, u)
	case "file":
		return s.open(u)
	default:
		return file{}, errors.New("the URL must start with http://, https:// or file://")
	}
}

func (s *source) open(u *url.URL) (file, error) {
	if s.root == nil {
		return file{}, errors.New("file: URLs are off, because the server was started without -root")
	}
	local := filepath.FromSlash(u.Path)
	if drive := strings.TrimPrefix(u.Path, "/"); filepath.VolumeName(drive) != "" {
		local = filepath.FromSlash(drive) // file:///C:/notes.txt
	}
	name, err := filepath.Rel(s.rootPath, local)
	if err != nil || !filepath.IsLocal(name) || u.Host != "" && u.Host != "localhost" {
		return file{}, fmt.Errorf("a file: URL must hold an absolute path beneath %s", s.rootPath)
	}
	// Look before opening, since opening a named pipe blocks.
	info, err := s.root.Stat(name)
	if err != nil {
		return file{}, err
	}
	if !info.Mode().IsRegular() {
		return file{}, fmt.Errorf("%s is not a regular file", local)
	}
	opened, err := s.root.Open(name)
	if err != nil {
		return file{}, err
	}
	defer opened.Close()
	body, err := s.readAll(opened, info.Size())
	return file{body: body, url: u.String(), name: info.Name()}, err
}

// readAll reads a body whose declared size may be unknown or false.
func (s *source) readAll(r io.Reader, declared int64) ([]byte, error) {
	if declared <= s.maxBytes {
		body, err := io.ReadAll(http.MaxBytesReader(nil, io.NopCloser(r), s.maxBytes))
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); !tooLarge {
			return body, err
		}
	}
	return nil, fmt.Errorf("the file is over the server's -max-bytes of %d", s.maxBytes)
}
