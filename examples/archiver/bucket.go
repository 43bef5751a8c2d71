package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"strings"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
)

// A bucket is a store in S3.
type bucket struct {
	client       *minio.Client
	name, prefix string
}

// openBucket takes its endpoint and credentials from the environment alone. It
// never asks an instance metadata service.
func openBucket(bucketAndPrefix string) (store, error) {
	endpoint, err := url.Parse(os.Getenv("AWS_ENDPOINT_URL"))
	if err != nil || endpoint.Host == "" || endpoint.Scheme != "http" && endpoint.Scheme != "https" {
		return nil, errors.New("set AWS_ENDPOINT_URL to the S3 service, such as https://s3.example.com")
	}
	if strings.Trim(endpoint.Path, "/") != "" {
		return nil, fmt.Errorf("AWS_ENDPOINT_URL must have no path, but has %q: name the bucket and prefix in -store", endpoint.Path)
	}
	id, secret := os.Getenv("AWS_ACCESS_KEY_ID"), os.Getenv("AWS_SECRET_ACCESS_KEY")
	if id == "" || secret == "" {
		return nil, errors.New("set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY")
	}
	client, err := minio.New(endpoint.Host, &minio.Options{
		Creds:      credentials.NewStaticV4(id, secret, os.Getenv("AWS_SESSION_TOKEN")),
		Secure:     endpoint.Scheme == "https",
		Region:     os.Getenv("AWS_REGION"),
		MaxRetries: 1, // the poller backs off, without holding the archive's lock
	})
	name, prefix, _ := strings.Cut(strings.TrimRight(bucketAndPrefix, "/")+"/", "/")
	return &bucket{client, name, prefix}, err
}

func (b *bucket) list(ctx context.Context, prefix string) (map[string]stamp, error) {
	objects := map[string]stamp{}
	options := minio.ListObjectsOptions{Prefix: b.prefix + prefix, Recursive: true}
	for info := range b.client.ListObjectsIter(ctx, b.name, options) {
		if info.Err != nil {
			return nil, info.Err
		}
		objects[strings.TrimPrefix(info.Key, b.prefix)] = stamp{info.Size, info.ETag}
	}
	return objects, ctx.Err()
}

func (b *bucket) stat(ctx context.Context, key string) (stamp, error) {
	info, err := b.client.StatObject(ctx, b.name, b.prefix+key, minio.StatObjectOptions{})
	return stamp{info.Size, info.ETag}, translate(key, err)
}

func (b *bucket) open(ctx context.Context, key string) (io.ReadSeekCloser, error) {
	return b.get(ctx, key)
}

// get returns an object whose reads all come from one version of it.
func (b *bucket) get(ctx context.Context, key string) (*minio.Object, error) {
	object, err := b.client.GetObject(ctx, b.name, b.prefix+key, minio.GetObjectOptions{})
	if err != nil {
		return nil, err
	}
	// The request waits for the first read, and its refusal belongs here.
	if _, err := object.Read(nil); err != nil && !errors.Is(err, io.EOF) {
		object.Close()
		return nil, translate(key, err)
	}
	return object, nil
}

func (b *bucket) remove(ctx context.Context, key string) error {
	return b.client.RemoveObject(ctx, b.name, b.prefix+key, minio.RemoveObjectOptions{})
}

func (*bucket) Close() error { return nil }

func translate(key string, err error) error {
	if minio.ToErrorResponse(err).Code == minio.NoSuchKey {
		return fmt.Errorf("%s: %w", key, fs.ErrNotExist)
	}
	return err
}
