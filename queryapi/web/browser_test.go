package web_test

import (
	"context"
	_ "embed"
	"encoding/json"
	"flag"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/internal/testbed"
)

var screenshots = flag.String("screenshots", "", "save each state that the tests check, in light, dark and narrow, to this `folder`")

//go:embed testdata/probe.js
var probe string

const wide, tall = 1440, 900

type chromium struct{ ctx context.Context }

// startBrowser starts a Chromium that can reach nothing but loopback.
func startBrowser(t testing.TB) chromium {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(testbed.FindDebian(t, "chromium")), chromedp.NoSandbox, chromedp.StartTimeout(testbed.Patience),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("no-proxy-server", true), chromedp.DisableGPU,
		chromedp.Flag("blink-settings", "primaryHoverType=2,availableHoverTypes=2")) // a mouse, which a headless browser lacks
	ctx, stop := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
	t.Cleanup(stop)
	ctx, closeBrowser := chromedp.NewContext(ctx)
	t.Cleanup(closeBrowser)
	require.NoError(t, chromedp.Do(ctx))
	return chromium{ctx}
}

// tab acts as a user does, with the mouse and the keyboard. testdata/probe.js says what a target is.
type tab struct {
	t   testing.TB
	ctx context.Context
}

// open loads a page with empty storage. An exception or a breach of the content security policy fails the test.
func (c chromium) open(t testing.TB, address string) tab {
	ctx, closeTab := chromedp.NewContext(c.ctx, chromedp.WithNewBrowserContext())
	p := tab{t, ctx}
	p.resize(wide, tall)
	var listening sync.WaitGroup
	messages := chromedp.Console(ctx)
	listening.Go(func() {
		for message, err := range messages {
			if err == nil && (message.IsException() || message.Source == "security") {
				t.Errorf("%s at %s:%d", message, message.URL, message.Line)
			}
		}
	})
	t.Cleanup(func() {
		if t.Failed() && *screenshots != "" {
			p.screenshot("failed-" + filepath.Base(t.Name()))
		}
		closeTab()
		listening.Wait()
	})
	command(p, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: probe})
	p.do(chromedp.Navigate(address))
	return p
}

func run[T any](p tab, action chromedp.Action[T]) T {
	p.t.Helper()
	value, err := chromedp.Run(p.ctx, action)
	require.NoError(p.t, err)
	return value
}

func (p tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	run(p, chromedp.Steps(steps...))
}

func command[P, R any](p tab, method cdp.Command[P, R], params P) R {
	p.t.Helper()
	result, err := chromedp.Call(p.ctx, method, params)
	require.NoError(p.t, err)
	return result
}

func (p tab) resize(width, height int64) {
	p.t.Helper()
	command(p, emulation.SetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{Width: width, Height: height, DeviceScaleFactor: 1})
}

// eval calls a JavaScript function, and awaits it.
func eval[T any](p tab, function string, args ...any) T {
	p.t.Helper()
	list, err := json.Marshal(append([]any{}, args...))
	require.NoError(p.t, err)
	return run(p, chromedp.Evaluate[T](fmt.Sprintf("(%s)(...%s)", function, list), chromedp.EvalAwaitPromise))
}

func (p tab) script(function string, args ...any) {
	p.t.Helper()
	eval[chromedp.Void](p, function, args...)
}

func (p tab) names(target string) []string {
	p.t.Helper()
	return eval[[]string](p, "probe.names", target)
}

// until waits for the names of a target's elements to be as wanted.
func (p tab) until(target, wanted string, good func(names []string) bool) (names []string) {
	p.t.Helper()
	testbed.Eventually(p.t, func() error {
		if names = p.names(target); good(names) {
			return nil
		}
		selector, _, _ := strings.Cut(target, " | ")
		return fmt.Errorf("%q should be %s; the page has %q, and the alerts %q", target, wanted, p.names(selector), p.names("[role=alert]"))
	})
	return names
}

func (p tab) see(target string) []string {
	p.t.Helper()
	return p.until(target, "there", func(names []string) bool { return len(names) > 0 })
}

func (p tab) count(target string, n int) {
	p.t.Helper()
	p.until(target, fmt.Sprint(n, " elements"), func(names []string) bool { return len(names) == n })
}

// photos waits until the grid starts with these.
func (p tab) photos(ids ...string) {
	p.t.Helper()
	require.NotEmpty(p.t, ids)
	p.until(".grid[aria-busy=false] .thumb", fmt.Sprint(ids), func(names []string) bool {
		return slices.Equal(names[:min(len(ids), len(names))], ids)
	})
}

func (p tab) point(target string, across, down float64) (x, y float64) {
	p.t.Helper()
	p.see(target)
	testbed.Eventually(p.t, func() error {
		point := eval[[]float64](p, "async (...args) => await probe.point(...args) ?? []", target, across, down)
		if len(point) == 0 {
			return fmt.Errorf("%q is disabled or covered", target)
		}
		x, y = point[0], point[1]
		return nil
	})
	return x, y
}

func (p tab) hover(target string, across, down float64) (x, y float64) {
	p.t.Helper()
	x, y = p.point(target, across, down)
	p.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x, y))
	return x, y
}

func (p tab) clickAt(target string, across, down float64) {
	p.t.Helper()
	p.do(chromedp.MouseClickXY(p.hover(target, across, down)))
}

func (p tab) click(target string) {
	p.t.Helper()
	p.clickAt(target, 0.5, 0.5)
}

// drag goes from one share of the way across and down a target to another.
func (p tab) drag(target string, left, top, right, bottom float64) {
	p.t.Helper()
	toX, toY := p.point(target, right, bottom)
	x, y := p.hover(target, left, top)
	held := func(event *input.DispatchMouseEventParams) { event.Buttons = 1 }
	p.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMousePressed, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, (x+toX)/2, (y+toY)/2, chromedp.ButtonLeft, held),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, toX, toY, chromedp.ButtonLeft, held),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseReleased, toX, toY, chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

func (p tab) press(keys string) {
	p.t.Helper()
	p.do(chromedp.KeyEvent(keys))
}

// enter types keys into a target, in place of any text.
func (p tab) enter(target, keys string) {
	p.t.Helper()
	p.see(target)
	p.script("(target) => { const [e] = probe.all(target); e.focus(); e.select?.() }", target)
	p.press(keys)
}

// choose picks from a select, whose list the browser draws outside the page.
func (p tab) choose(target, value string) {
	p.t.Helper()
	p.see(fmt.Sprintf("%s:has([value=%q]:enabled)", target, value))
	p.script("(target, value) => { const [e] = probe.all(target); e.value = value; e.dispatchEvent(new Event('change')) }", target, value)
}

func (p tab) chooseFiles(inputName string, paths ...string) {
	p.t.Helper()
	selector := "input[name=" + inputName + "]"
	p.see(selector)
	p.do(chromedp.SetUploadFiles(chromedp.CSS(selector), paths))
}

// dragFiles drags files in from outside the browser, and lets go over the named zone.
func (p tab) dragFiles(zone string, paths ...string) {
	p.t.Helper()
	event := input.DispatchDragEventParams{X: wide / 2, Y: tall / 2, Data: &input.DragData{Items: []*input.DragDataItem{}, Files: paths, DragOperationsMask: 1}}
	send := func(kinds ...input.DispatchDragEventType) {
		for _, event.Type = range kinds {
			command(p, input.DispatchDragEvent, event)
		}
	}
	hold := func(target string) { // a browser repeats dragover for as long as the drag lasts
		testbed.Eventually(p.t, func() error {
			if send(input.DispatchDragEventTypeDragOver); len(p.names(target)) == 0 {
				return fmt.Errorf("the drag does not bring up %q", target)
			}
			return nil
		})
	}
	send(input.DispatchDragEventTypeDragEnter)
	hold(".dropzone | " + zone + ".*")
	event.X = eval[float64](p, "(target) => probe.all(target)[0].offsetLeft + 100", ".dropzone | "+zone+".*")
	hold(".dropzone[data-over] | " + zone + ".*")
	p.state("dropping")
	hold(".dropzone[data-over] | " + zone + ".*")
	send(input.DispatchDragEventTypeDrop)
}

// query is the search in the address, once it holds some text.
func (p tab) query(holding string) (term string) {
	p.t.Helper()
	testbed.Eventually(p.t, func() error {
		fragment, err := url.ParseQuery(eval[string](p, "() => location.hash.slice(1)"))
		if term = fragment.Get("q"); err == nil && !strings.Contains(term, holding) {
			err = fmt.Errorf("the query %s lacks %s", term, holding)
		}
		return err
	})
	return term
}

// state checks what must hold wherever the page is: every control has a name, and nothing is cut off on a phone.
func (p tab) state(name string) {
	p.t.Helper()
	assert.Empty(p.t, eval[[]string](p, "probe.unnamed"), name)
	for _, look := range []struct {
		name, scheme  string
		width, height int64
	}{{"narrow", "light", 390, 800}, {"dark", "dark", wide, tall}, {"light", "light", wide, tall}} {
		command(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: look.scheme}}})
		p.resize(look.width, look.height)
		p.script("probe.frames", 3)
		assert.Empty(p.t, eval[[]string](p, "probe.overflowing"), "%s, %s", name, look.name)
		if *screenshots != "" {
			p.do(chromedp.Sleep(600 * time.Millisecond)) // for pictures to arrive
			p.screenshot(name + "-" + look.name)
		}
	}
}

func (p tab) screenshot(name string) {
	require.NoError(p.t, os.WriteFile(filepath.Join(*screenshots, name+".png"), run(p, chromedp.CaptureScreenshot()), 0o600))
}
