package main

import (
	"bufio"
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"flag"
	"fmt"
	"strings"

	"github.com/pocketbase/pocketbase/core"
)

// defaultEmail is only a name to sign in with. No mail is ever sent.
const defaultEmail = "admin@example.com"

// account returns the one account, or an unsaved one if there is none yet.
func (c *catalog) account() (*core.Record, error) {
	superusers, err := c.app.FindCachedCollectionByNameOrId(core.CollectionNameSuperusers)
	if err != nil {
		return nil, err
	}
	account := core.NewRecord(superusers)
	account.SetEmail(defaultEmail)
	if err := c.app.RecordQuery(superusers).Limit(1).One(account); err != nil && !errors.Is(err, sql.ErrNoRows) {
		return nil, err
	}
	return account, nil
}

// setAccount makes or changes the account, which ends its sessions. With an
// empty email that stays. The caller holds the lock.
func (c *catalog) setAccount(email, password string) error {
	account, err := c.account()
	if err != nil {
		return err
	}
	if email != "" {
		account.SetEmail(email)
	}
	account.SetPassword(password)
	return c.app.Save(account)
}

// newPassword returns 100 random bits.
func newPassword() string { return strings.ToLower(rand.Text()[:20]) }

func (a *app) passwordCommand(flags *flag.FlagSet) action {
	email := flags.String("email", "", "also change the `address` to sign in with")
	chosen := flags.Bool("stdin", false, "take the password from the first line of standard input")
	return func(ctx context.Context, args []string) error {
		if len(args) > 0 {
			return fmt.Errorf("%w: password takes no arguments; to choose one, use -stdin", errUsage)
		}
		password := newPassword()
		if *chosen {
			lines := bufio.NewScanner(a.stdin)
			if !lines.Scan() {
				return errors.Join(errors.New("standard input holds no password"), lines.Err())
			}
			password = lines.Text()
		}
		return a.withCatalog(ctx, func(c *catalog) error {
			if err := c.locked(ctx, func() error { return c.setAccount(*email, password) }); err != nil {
				return err
			}
			account, err := c.account()
			if err != nil {
				return err
			}
			fmt.Fprintln(a.stdout, "Email:    ", account.Email())
			if !*chosen {
				fmt.Fprintln(a.stdout, "Password: ", password)
			}
			return nil
		})
	}
}
