// Package scratchpg runs a throwaway PostgreSQL on a free loopback port, with
// a random password and its data in a temporary folder.
package scratchpg

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5"
)

const (
	startTimeout = time.Minute
	startPoll    = 50 * time.Millisecond
	portAttempts = 3 // a port found free may be taken before the server binds it
)

// A Server is a running PostgreSQL.
type Server struct {
	bin, dir, password string
	port               int
	attributes         *syscall.SysProcAttr
	process            *os.Process
	exited             chan struct{}
}

// Start makes a cluster and returns once it accepts connections. PostgreSQL
// refuses to run as root, so for root it runs as nobody.
func Start(ctx context.Context) (*Server, error) {
	bin, err := findBinaries(ctx)
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "scratchpg-")
	if err != nil {
		return nil, err
	}
	s := &Server{bin: bin, dir: dir, password: rand.Text()}
	if err = s.initialize(ctx); err == nil {
		for range portAttempts {
			if err = s.serve(ctx); err == nil {
				return s, nil
			}
		}
	}
	return nil, errors.Join(err, os.RemoveAll(dir))
}

// URL is the connection string of a database, such as "postgres".
func (s *Server) URL(database string) string {
	return fmt.Sprintf("postgres://postgres:%s@127.0.0.1:%d/%s?sslmode=disable", s.password, s.port, database)
}

// Stop ends the server and deletes its data.
func (s *Server) Stop() error {
	s.halt()
	return os.RemoveAll(s.dir)
}

func (s *Server) halt() {
	_ = s.process.Signal(syscall.SIGQUIT) // immediate shutdown; fails if it has ended
	<-s.exited
}

func (s *Server) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, filepath.Join(s.bin, program), append(args, "-D", "data")...)
	cmd.Dir, cmd.SysProcAttr = s.dir, s.attributes
	cmd.Env = append(os.Environ(), "LC_ALL=C")
	return cmd
}

func (s *Server) initialize(ctx context.Context) (err error) {
	passwordFile := filepath.Join(s.dir, "password")
	if err := os.WriteFile(passwordFile, []byte(s.password), 0o600); err != nil {
		return err
	}
	if s.attributes, err = unprivileged(s.dir, passwordFile); err != nil {
		return err
	}
	output, err := s.command(ctx, "initdb", "--username=postgres", "--pwfile=password",
		"--auth=scram-sha-256", "--encoding=UTF8", "--locale=C", "--no-sync").CombinedOutput()
	if err != nil {
		return fmt.Errorf("initdb in %s (for root, the user nobody must be able to reach it and %s): %w\n%s", s.dir, s.bin, err, output)
	}
	return nil
}

func (s *Server) serve(ctx context.Context) error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	s.port = listener.Addr().(*net.TCPAddr).Port
	listener.Close()
	log, err := os.Create(filepath.Join(s.dir, "log"))
	if err != nil {
		return err
	}
	defer log.Close()

	cmd := s.command(context.WithoutCancel(ctx), "postgres", "-h", "127.0.0.1", "-p", strconv.Itoa(s.port),
		"-c", "unix_socket_directories=", "-c", "fsync=off")
	cmd.Stdout, cmd.Stderr = log, log
	if err := cmd.Start(); err != nil {
		return err
	}
	s.process, s.exited = cmd.Process, make(chan struct{})
	go func() {
		_ = cmd.Wait() // the log says more than the status
		close(s.exited)
	}()
	if err := s.awaitReady(ctx); err != nil {
		s.halt()
		output, _ := os.ReadFile(log.Name())
		return fmt.Errorf("postgres did not start: %w\n%s", err, output)
	}
	return nil
}

func (s *Server) awaitReady(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	for {
		conn, err := pgx.Connect(ctx, s.URL("postgres"))
		if err == nil {
			return conn.Close(ctx)
		}
		select {
		case <-s.exited:
			return err
		case <-ctx.Done():
			return err
		case <-time.After(startPoll):
		}
	}
}
