package reports_test

import (
	"context"
	"encoding/json"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"tracebook/internal/job/jobtest"
)

// startBrowser starts headless Chromium for the length of a test, or skips it.
func startBrowser(t *testing.T) context.Context {
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not on PATH, so the report is not tested in a browser")
	}
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	jobtest.Must(t, chromedp.Do(ctx))
	return ctx
}

// tab is an open page. Its test fails if the page throws, writes to the console or requests anything.
type tab struct {
	*testing.T
	ctx context.Context
}

func openTab(t *testing.T, browser context.Context, path string) tab {
	ctx, cancel := chromedp.NewContext(browser)
	address := (&url.URL{Scheme: "file", Path: path}).String()
	var lock sync.Mutex
	var complaints []string
	var isLoaded bool
	jobtest.Must(t, chromedp.Listen(ctx, func(event any) {
		lock.Lock()
		defer lock.Unlock()
		switch event := event.(type) {
		case *runtime.EventExceptionThrown:
			complaints = append(complaints, "threw "+event.ExceptionDetails.Exception.Description)
		case *runtime.EventConsoleAPICalled:
			complaints = append(complaints, "wrote to the console")
		case *log.EventEntryAdded:
			complaints = append(complaints, "logged "+event.Entry.Text)
		case *network.EventRequestWillBeSent:
			if event.Request.URL != address {
				complaints = append(complaints, "requested "+event.Request.URL)
			}
			isLoaded = true
		}
	}))
	t.Cleanup(func() {
		cancel()
		lock.Lock()
		defer lock.Unlock()
		if complaints != nil || !isLoaded {
			t.Errorf("the page %s (its own request was seen: %t)", strings.Join(complaints, ", "), isLoaded)
		}
	})
	page := tab{t, ctx}
	page.do(chromedp.EmulateViewport(1200, 900), chromedp.Navigate(address))
	return page
}

func (p tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	jobtest.Must(p, chromedp.Do(p.ctx, steps...))
}

// call runs a JavaScript function on the arguments, and returns its result as text.
func (p tab) call(function string, arguments ...string) string {
	p.Helper()
	list, _ := json.Marshal(append([]string{}, arguments...))
	result, err := chromedp.Run(p.ctx, chromedp.Evaluate[string]("String(("+function+")(..."+string(list)+"))"))
	jobtest.Must(p, err)
	return result
}

// visible is the text of the elements that match and can be seen, with a bar between each two.
func (p tab) visible(selector string) string {
	p.Helper()
	return p.call(`selector => [...document.querySelectorAll(selector)].filter(e => e.checkVisibility()).map(e => e.textContent).join("|")`, selector)
}

func (p tab) is(what, got, want string) {
	p.Helper()
	if got != want {
		p.Errorf("%s: got %q, want %q", what, got, want)
	}
}

func (p tab) shows(selector, want string) {
	p.Helper()
	p.is(selector, p.visible(selector), want)
}

func (p tab) says(selector string, phrases ...string) {
	p.Helper()
	text := p.visible(selector)
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			p.Errorf("%s lacks %q: %.600q", selector, phrase, text)
		}
	}
}

func (p tab) pick(picker, label string) {
	p.Helper()
	p.call(`(id, label) => {
		const picker = document.getElementById(id);
		picker.value = [...picker.options].find(option => option.textContent === label).value;
		picker.dispatchEvent(new Event("change"));
	}`, "pick-"+picker, label)
}

func (p tab) fitsAPhone() {
	p.Helper()
	p.do(chromedp.EmulateViewport(375, 700))
	p.is("the page's width", p.call(`() => {
		for (const details of document.querySelectorAll("details")) details.open = true;
		return document.documentElement.scrollWidth;
	}`), "375")
}

func (p tab) print() {
	p.Helper()
	_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
	jobtest.Must(p, err)
}
