package main

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
	"github.com/minio/minio-go/v7/pkg/encrypt"
)

func TestAMoveKeepsWhatS3KnowsOfAnObject(t *testing.T) {
	t.Parallel()
	kms, err := encrypt.NewSSEKMS(testKMSKey, map[string]string{"owner": "Alex"})
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		name       string
		encryption encrypt.ServerSide
		want       string
	}{
		{"no encryption", nil, ""},
		{"SSE-S3", encrypt.NewSSE(), "AES256"},
		{"SSE-KMS", kms, "aws:kms"},
	} {
		t.Run(test.name, func(t *testing.T) {
			s := newSite(t, true)
			b := s.store.(*bucket)
			tags := map[string]string{"kept for": "Sam + Robin"}
			_, err := b.client.PutObject(t.Context(), b.name, b.prefix+"inbox/a.pdf", strings.NewReader(letter), int64(len(letter)), minio.PutObjectOptions{
				ServerSideEncryption: test.encryption, ContentType: "application/pdf", ContentLanguage: "en", ContentEncoding: "identity",
				ContentDisposition: "inline", CacheControl: "private", Expires: time.Date(2099, 1, 1, 0, 0, 0, 0, time.UTC), UserTags: tags,
				UserMetadata: map[string]string{"Scanner": "hall", "Room": "=?UTF-8?q?B=C3=BCro?=", "X-Amz-Meta-Expires": "never"},
			})
			s.check(err)
			before, err := b.client.StatObject(t.Context(), b.name, b.prefix+"inbox/a.pdf", minio.StatObjectOptions{})
			s.check(err)
			s.run("run")
			s.holds(contents{letterKey: letter})
			after, err := b.client.StatObject(t.Context(), b.name, b.prefix+letterKey, minio.StatObjectOptions{})
			s.check(err)
			if got := after.Metadata.Get(encrypt.SseGenericHeader); got != test.want {
				t.Errorf("the encryption is %q, want %q", got, test.want)
			}
			for name := range before.Metadata {
				if got, want := after.Metadata.Get(name), before.Metadata.Get(name); got != want {
					t.Errorf("%s is %q, want %q", name, got, want)
				}
			}
			kept, err := b.client.GetObjectTagging(t.Context(), b.name, b.prefix+letterKey, minio.GetObjectTaggingOptions{})
			s.check(err)
			if !maps.Equal(kept.ToMap(), tags) || !after.Expires.Equal(before.Expires) {
				t.Errorf("the tags are %v, and it expires %v", kept, after.Expires)
			}
		})
	}
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

// through returns the site's bucket with a hook between it and MinIO.
func (s *site) through(hook roundTripper) *bucket {
	b := *s.store.(*bucket)
	var err error
	b.client, err = minio.New(b.client.EndpointURL().Host, &minio.Options{
		Creds:  credentials.NewStaticV4(os.Getenv("AWS_ACCESS_KEY_ID"), os.Getenv("AWS_SECRET_ACCESS_KEY"), ""),
		Region: os.Getenv("AWS_REGION"), MaxRetries: 1, Transport: hook,
	})
	s.check(err)
	return &b
}

func TestAnObjectThatComesAfterTheLastLookIsNotReplaced(t *testing.T) {
	t.Parallel()
	const overOnePart = 17 << 20 // minio-go's PutObject would send it in two
	for name, body := range map[string]string{"small": letter, "large": strings.Repeat("a", overOnePart)} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, true)
			s.put(contents{"a": body})
			b := s.through(func(r *http.Request) (*http.Response, error) {
				if r.Method == http.MethodPut {
					s.put(contents{"b": postcard})
				}
				return http.DefaultTransport.RoundTrip(r)
			})
			// A server may hang up on a large body before its refusal is read.
			if err := b.copy(t.Context(), "a", "b"); err == nil || body == letter && !errors.Is(err, fs.ErrExist) {
				t.Errorf("got %v", err)
			}
			s.check(s.store.copy(t.Context(), "a", "c"))
			s.holds(contents{"a": body, "b": postcard, "c": body})
		})
	}
}

// MinIO has no bucket keys, so the hook adds what AWS would say.
func TestACopyAsksForTheBucketKey(t *testing.T) {
	t.Parallel()
	s := newSite(t, true)
	s.put(contents{"a": letter})
	var asked string
	b := s.through(func(r *http.Request) (*http.Response, error) {
		asked += r.Header.Get(bucketKeyHeader)
		response, err := http.DefaultTransport.RoundTrip(r)
		if err == nil {
			response.Header.Set(bucketKeyHeader, "true")
		}
		return response, err
	})
	s.check(b.copy(t.Context(), "a", "b"))
	if asked != "true" {
		t.Errorf("asked for %q", asked)
	}
}

func TestAServerWithoutConditionalWritesStillFiles(t *testing.T) {
	t.Parallel()
	s := newSite(t, true)
	s.put(contents{"a": letter, "b": postcard})
	b := s.through(func(r *http.Request) (*http.Response, error) {
		if r.Header.Get("If-None-Match") == "" {
			return http.DefaultTransport.RoundTrip(r)
		}
		refusal := httptest.NewRecorder()
		refusal.WriteHeader(http.StatusNotImplemented)
		return refusal.Result(), r.Body.Close()
	})
	s.check(b.copy(t.Context(), "a", "c"))
	if err := b.copy(t.Context(), "a", "b"); !errors.Is(err, fs.ErrExist) {
		t.Errorf("got %v", err)
	}
	s.holds(contents{"a": letter, "b": postcard, "c": letter})
}

func TestABrokenDownloadIsNoShortObject(t *testing.T) {
	t.Parallel()
	s := newSite(t, true)
	s.put(contents{"a": letter})
	for _, arrives := range []int64{0, 100, 512} {
		b := s.through(func(r *http.Request) (*http.Response, error) {
			response, err := http.DefaultTransport.RoundTrip(r)
			if err == nil && r.Method == http.MethodGet {
				defer response.Body.Close()
				head, _ := io.ReadAll(io.LimitReader(response.Body, arrives))
				response.Body = io.NopCloser(io.MultiReader(bytes.NewReader(head), iotest.ErrReader(io.ErrUnexpectedEOF)))
			}
			return response, err
		})
		if _, _, err := download(t.Context(), b, "a", readLimits.MaxInputBytes); err == nil {
			t.Errorf("%d bytes passed for the whole", arrives)
		}
		if err := b.copy(t.Context(), "a", "b"); err == nil {
			t.Errorf("%d bytes were copied as the whole", arrives)
		}
	}
	s.holds(contents{"a": letter})
}
