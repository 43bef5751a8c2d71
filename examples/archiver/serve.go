package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"net"
	"sync"
	"time"

	"github.com/pocketbase/pocketbase/apis"
	"github.com/pocketbase/pocketbase/core"
)

func (a *app) serveCommand(flags *flag.FlagSet) action {
	address := flags.String("addr", "127.0.0.1:8090", "`host:port` to listen on")
	interval := intervalFlag(flags)
	a.ocr.register(flags)
	return func(ctx context.Context, args []string) error {
		if len(args) > 0 || *interval <= 0 {
			return fmt.Errorf("%w: serve takes no arguments, and an -interval above zero", errUsage)
		}
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", *address)
		if err != nil {
			return fmt.Errorf("%w (choose another address with -addr)", err)
		}
		defer listener.Close()
		return a.withArchive(ctx, func(ar *archive) error {
			if err := a.greet(ctx, ar, listener.Addr()); err != nil {
				return err
			}
			return serve(ctx, ar, listener, *interval)
		})
	}
}

// greet tells the user where to sign in and as whom. The first time, it makes the account.
func (a *app) greet(ctx context.Context, ar *archive, address net.Addr) error {
	return ar.exclusively(ctx, func(context.Context) error {
		account, err := ar.catalog.account()
		if err != nil {
			return err
		}
		password := `("archiver password" makes a new one)`
		if account.IsNew() {
			password = newPassword()
			if err := ar.catalog.setAccount("", password); err != nil {
				return err
			}
			password += "   (shown only this once)"
		}
		fmt.Fprintf(a.stdout, "Inbox:     %s\nDashboard: %s\nEmail:     %s\nPassword:  %s\n",
			inboxLocation(ar.store), pageURL(address), account.Email(), password)
		return nil
	})
}

// pageURL is where a browser on this machine finds a listener.
func pageURL(address net.Addr) string {
	if tcp, ok := address.(*net.TCPAddr); ok && tcp.IP.IsUnspecified() {
		return fmt.Sprintf("http://127.0.0.1:%d/", tcp.Port)
	}
	return "http://" + address.String() + "/"
}

// serve answers on listener and polls the inbox until ctx ends.
func serve(ctx context.Context, ar *archive, listener net.Listener, interval time.Duration) error {
	app := ar.catalog.app
	ctx, cancel := context.WithCancel(ctx)
	var background sync.WaitGroup
	defer background.Wait()
	defer cancel()

	app.OnServe().BindFunc(func(e *core.ServeEvent) error {
		e.Listener = listener
		e.InstallerFunc = nil // it would open a browser
		e.Server.ErrorLog = slog.NewLogLogger(ar.log.Handler(), slog.LevelWarn)
		guardAPI(e)
		if err := mountDashboard(e, ar); err != nil {
			return err
		}
		ticks := scheduleTicks(app, interval)
		if err := e.Next(); err != nil {
			return err
		}
		background.Go(func() { (&poller{archive: ar, interval: interval}).follow(ctx, ticks) })
		background.Go(func() {
			<-ctx.Done()
			shutDown(e)
		})
		return nil
	})
	return apis.Serve(app, apis.ServeConfig{HttpAddr: listener.Addr().String()})
}

// scheduleTicks has PocketBase's cron look at its jobs every interval, in place
// of every minute. A tick that comes during a poll is dropped.
func scheduleTicks(app core.App, interval time.Duration) <-chan struct{} {
	ticks := make(chan struct{})
	app.Cron().RemoveAll() // they tend logs that are not kept
	app.Cron().SetInterval(interval)
	app.Cron().MustAdd("inbox", "* * * * *", func() {
		select {
		case ticks <- struct{}{}:
		default:
		}
	})
	return ticks
}

// shutDown gives the requests in progress some time. Serve returns at once.
func shutDown(e *core.ServeEvent) {
	go e.App.Cron().Stop() // which never returns if it meets a tick
	ctx, cancel := context.WithTimeout(context.Background(), shutdownTimeout)
	defer cancel()
	if err := e.Server.Shutdown(ctx); errors.Is(err, context.DeadlineExceeded) {
		_ = e.Server.Close() // its error would be that of the listener, which is closed
	}
}
