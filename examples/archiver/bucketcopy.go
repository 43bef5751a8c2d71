package main

import (
	"context"
	"crypto/md5"
	"encoding/base64"
	"fmt"
	"io"
	"io/fs"
	"mime"
	"net/http"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/encrypt"
)

// copy streams an object down and up again, because MinIO ignores If-None-Match
// on CopyObject and honours it on PutObject. It sends one part, so up to 5 GiB
// on AWS: minio-go drops the condition when it completes an upload of several.
func (b *bucket) copy(ctx context.Context, from, to string) error {
	err := b.transfer(ctx, from, to, true)
	if minio.ToErrorResponse(err).StatusCode == http.StatusNotImplemented {
		return b.transfer(ctx, from, to, false)
	}
	return err
}

func (b *bucket) transfer(ctx context.Context, from, to string, conditional bool) error {
	// This look is all that a server without conditional writes allows.
	if err := vacant(ctx, b, to); err != nil {
		return err
	}
	src, err := b.get(ctx, from)
	if err != nil {
		return err
	}
	defer src.Close()
	options, err := b.optionsToKeep(ctx, src)
	if err != nil {
		return err
	}
	if conditional {
		options.SetMatchETagExcept("*")
	}
	err = b.put(ctx, src, to, options)
	if minio.ToErrorResponse(err).StatusCode == http.StatusPreconditionFailed {
		return fmt.Errorf("%s: %w", to, fs.ErrExist)
	}
	return err
}

// put reads src twice, since a bucket with Object Lock wants the MD5 before the bytes.
func (b *bucket) put(ctx context.Context, src io.ReadSeeker, to string, options minio.PutObjectOptions) error {
	hash := md5.New()
	size, err := io.Copy(hash, src)
	if err != nil {
		return err
	}
	if _, err := src.Seek(0, io.SeekStart); err != nil {
		return err
	}
	sum := base64.StdEncoding.EncodeToString(hash.Sum(nil))
	_, err = minio.Core{Client: b.client}.PutObject(ctx, b.name, b.prefix+to, src, size, sum, "", options)
	return err
}

// optionsToKeep gives a copy the encryption, headers, metadata and tags of src.
func (b *bucket) optionsToKeep(ctx context.Context, src *minio.Object) (minio.PutObjectOptions, error) {
	info, err := src.Stat()
	if err != nil {
		return minio.PutObjectOptions{}, err
	}
	options := minio.PutObjectOptions{
		ServerSideEncryption: encryptionOf(info.Headers),
		ContentType:          info.ContentType,
		ContentEncoding:      info.ContentEncoding,
		ContentDisposition:   info.Headers.Get("Content-Disposition"),
		ContentLanguage:      info.Headers.Get("Content-Language"),
		CacheControl:         info.Headers.Get("Cache-Control"),
		Expires:              info.Expires,
		UserMetadata:         map[string]string{},
	}
	for name, value := range info.UserMetadata { // minio-go has decoded what is not ASCII
		options.UserMetadata["X-Amz-Meta-"+name] = mime.BEncoding.Encode("UTF-8", value)
	}
	if info.UserTagCount > 0 {
		tags, err := b.client.GetObjectTagging(ctx, b.name, info.Key, minio.GetObjectTaggingOptions{})
		if err != nil {
			return options, err
		}
		options.UserTags = tags.ToMap()
	}
	return options, nil
}

const bucketKeyHeader = "X-Amz-Server-Side-Encryption-Bucket-Key-Enabled"

// encryptionOf asks for the encryption that an object's headers tell of.
// Package encrypt has no word for a bucket key, or for two layers of KMS.
type encryptionOf http.Header

// Type only tells minio-go that no key of the customer's is involved.
func (encryptionOf) Type() encrypt.Type { return encrypt.S3 }

func (e encryptionOf) Marshal(request http.Header) {
	for _, name := range []string{encrypt.SseGenericHeader, encrypt.SseKmsKeyID, encrypt.SseEncryptionContext, bucketKeyHeader} {
		if value := http.Header(e).Get(name); value != "" {
			request.Set(name, value)
		}
	}
}
