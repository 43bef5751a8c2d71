//go:build browser

package main

import (
	"context"
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

type browserAction = chromedp.Action[chromedp.Void]

// openBrowser starts headless Chromium. chromedp turns off its background
// networking, and its sandbox only for root.
func openBrowser(s *site) context.Context {
	program, err := exec.LookPath("chromium")
	s.check(err)
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	s.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(program), chromedp.WindowSize(1280, 800), chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true))...)
	s.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	s.Cleanup(cancel)
	return ctx
}

// until waits for a JavaScript condition.
func until(condition string) browserAction {
	return chromedp.Poll[chromedp.Void](condition, chromedp.WithPollingInterval(20*time.Millisecond))
}

// reads waits until the first element of a selector shows text.
func reads(selector, text string) browserAction {
	return until(fmt.Sprintf("document.querySelector(%q)?.innerText.includes(%q)", selector, text))
}

// shortcut presses a key without typing it. A keyboard types nothing either
// once the page has taken the key, but chromedp would.
func shortcut(key string) browserAction {
	return chromedp.KeyEvent(key, func(event *input.DispatchKeyEventParams) { event.Text = "" })
}

// loads presses keys that lead to another page, and waits for it.
func loads(keys string) browserAction {
	return chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.RunResponse(ctx, chromedp.KeyEvent(keys))
		return err
	})
}

func TestBrowserReviewsByKeyboardAlone(t *testing.T) {
	t.Parallel()
	const bakeryKey = "files/Sam's Bakery/2024/2024-05-06 Invoice 9.pdf"
	v := newSite(t, false).visit(threeDocuments)
	ctx := openBrowser(v.site)
	listening, stopListening := context.WithCancel(ctx)
	defer stopListening()
	v.check(chromedp.Do(ctx))
	console := chromedp.Console(listening)
	press := chromedp.KeyEvent

	for _, step := range []struct {
		name    string
		actions []browserAction
	}{
		{"sign in", []browserAction{
			chromedp.Navigate(v.origin), until("document.activeElement.name === 'email'"),
			loads(defaultEmail + kb.Tab + v.password + kb.Enter), reads(".paging", "3 documents"),
		}},
		{"see the shortcuts", []browserAction{press("?"), until("document.querySelector('#shortcuts:popover-open')"), press(kb.Escape)}},
		{"find", []browserAction{shortcut("/"), loads("bakery" + kb.Enter), reads("mark", "Bakery"), reads(".paging", "1 document.")}},
		{"see the PDF", []browserAction{
			loads("j" + kb.Enter), reads("#preview", "the field company is not set"),
			until("document.querySelector('iframe').contentDocument?.contentType === 'application/pdf'"),
		}},
		{"preview the name", []browserAction{shortcut("e"), press(kb.Tab + "Sam's Bakery"), reads("#preview", bakeryKey)}},
		{"correct", []browserAction{loads(kb.Enter), reads(".done", bakeryKey), reads("h1", "Letter to Alex")}},
		{"an edit holds off approval", []browserAction{
			shortcut("e"), press(kb.Backspace), reads("#preview", "mandatory field title"), until("document.querySelector('#approve').disabled"),
			press("Letter to Alex" + kb.Escape), reads("#preview", letterKey),
		}},
		{"approve", []browserAction{loads("a"), reads(".done", letterKey), reads("h1", "Invoice A-17")}},
		{"fit a phone", []browserAction{
			chromedp.EmulateViewport(360, 740), until("innerWidth === 360 && document.documentElement.scrollWidth <= 360"),
		}},
		{"finish", []browserAction{loads("a"), reads("h1", "Nothing left to review")}},
	} {
		if err := chromedp.Do(ctx, step.actions...); err != nil {
			page, _ := chromedp.Run(ctx, chromedp.Evaluate[string]("document.body.innerText"))
			t.Fatalf("%s: %v, on this page:\n%s", step.name, err, page)
		}
	}
	v.holds(contents{invoiceKey: invoice, letterKey: letter, bakeryKey: stranger})

	const last = "the end"
	v.check(chromedp.Do(ctx, chromedp.Evaluate[chromedp.Void](fmt.Sprintf("console.log(%q)", last))))
	for message, err := range console {
		v.check(err)
		if message.Text == last {
			break
		}
		if message.Type == chromedp.ConsoleException || message.Source == "security" || strings.Contains(message.Text, "404") {
			t.Errorf("the console says: %s", message.Text)
		}
	}
}
