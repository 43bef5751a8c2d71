package main

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/minio/minio-go/v7"
)

const (
	testBucket = "archive"
	testKMSKey = "robin-key"
)

var (
	prefixes         atomic.Int32
	serverAttributes *syscall.SysProcAttr
)

func newS3Location() string { return fmt.Sprintf("s3://%s/site%d", testBucket, prefixes.Add(1)) }

// startMinIO runs a server on a free loopback port and points the environment at it.
func startMinIO() (stop func(), err error) {
	program, err := exec.LookPath("minio")
	if err != nil {
		return nil, fmt.Errorf("put minio on PATH (conda-forge: minio-server): %w", err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	address, secret := listener.Addr().String(), rand.Text()
	listener.Close()
	dir, err := os.MkdirTemp("", "minio-")
	if err != nil {
		return nil, err
	}
	var log strings.Builder
	server := exec.Command(program, "server", "--quiet", "--address", address, filepath.Join(dir, "data"))
	server.Env = []string{
		"HOME=" + dir, "PATH=" + os.Getenv("PATH"), "MINIO_ROOT_USER=robin", "MINIO_ROOT_PASSWORD=" + secret,
		"MINIO_UPDATE=off", "MINIO_BROWSER=off",
		"MINIO_KMS_SECRET_KEY=" + testKMSKey + ":" + base64.StdEncoding.EncodeToString([]byte((secret + secret)[:32])),
	}
	server.Stdout, server.Stderr, server.SysProcAttr = &log, &log, serverAttributes
	if err := server.Start(); err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	stop = func() {
		_ = server.Process.Kill()
		_ = server.Wait()
		os.RemoveAll(dir)
	}
	err = errors.Join(os.Setenv("AWS_ENDPOINT_URL", "http://"+address), os.Setenv("AWS_REGION", "us-east-1"),
		os.Setenv("AWS_ACCESS_KEY_ID", "robin"), os.Setenv("AWS_SECRET_ACCESS_KEY", secret), os.Unsetenv("AWS_SESSION_TOKEN"))
	if err == nil {
		err = makeBucket()
	}
	if err != nil {
		stop()
		return nil, fmt.Errorf("%w\n%s", err, &log)
	}
	return stop, nil
}

// makeBucket waits for the server to come up.
func makeBucket() error {
	opened, err := openBucket(testBucket)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	for {
		err := opened.(*bucket).client.MakeBucket(ctx, testBucket, minio.MakeBucketOptions{})
		if err == nil || ctx.Err() != nil {
			return err
		}
		time.Sleep(50 * time.Millisecond)
	}
}

func TestS3SettingsMustBeExplicit(t *testing.T) {
	for _, name := range []string{"AWS_ENDPOINT_URL", "AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"} {
		t.Run(name, func(t *testing.T) {
			t.Setenv(name, "")
			if _, err := openStore(newS3Location()); err == nil || !strings.Contains(err.Error(), name) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestS3RefusalsAreReported(t *testing.T) {
	s := newSite(t, true)
	s.fails(1, "bucket does not exist", "run", "-store", "s3://absent")
	t.Setenv("AWS_SECRET_ACCESS_KEY", "wrong")
	s.fails(1, "signature", "run")
}

func TestTheEndpointHasNoPath(t *testing.T) {
	s, endpoint := newSite(t, true), os.Getenv("AWS_ENDPOINT_URL")
	t.Setenv("AWS_ENDPOINT_URL", endpoint+"/"+testBucket)
	s.fails(1, `AWS_ENDPOINT_URL must have no path, but has "/archive"`, "run")
	t.Setenv("AWS_ENDPOINT_URL", endpoint+"/")
	s.run("run")
}
