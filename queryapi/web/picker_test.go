package web_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"

	"github.com/blobworld/blobworld/internal/stack"
	"github.com/blobworld/blobworld/internal/testbed"
)

const apiKey = "a-key-for-the-browser-tests-only-0123456789"

// hostApp is another app's site, with the policy that docs/web.md asks for and styles that would spoil the picker.
func hostApp(t *testing.T, blobworld *string) string {
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", fmt.Sprintf(
			"default-src 'none'; script-src %[1]s; style-src %[1]s 'nonce-host'; connect-src %[1]s; img-src 'self' blob:; require-trusted-types-for 'script'", *blobworld))
		fmt.Fprintf(w, `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width"><title>Newsroom</title>
			<style nonce="host">:root { color-scheme: light dark } body { font: italic 20px/2 serif; letter-spacing: 1px } button, img { display: none }
			blobworld-picker { border: 1px solid gray }</style>
			<h1>Choose the cover</h1><script type="module" src="%[1]s/static/picker.js"></script>
			<blobworld-picker server="%[1]s" token="%[2]s" multiple></blobworld-picker>`, *blobworld, r.FormValue("token"))
	}))
	t.Cleanup(app.Close)
	return strings.Replace(app.URL, "127.0.0.1", "localhost", 1) // another site, and not only another port
}

func TestWithKeys(t *testing.T) {
	browser := startBrowser(t)
	var l library
	app := hostApp(t, &l.url)
	l = serve(t, stack.Config{APIKey: apiKey, CORSOrigins: []string{app}})
	for id, photo := range map[string]string{"1": tiger, "2": "drawn/tiger-snow.jpg", "3": zebra, "4": "cat.jpg"} {
		l.call(t, http.MethodPut, "assets/"+id+"/image?group=news&label=desk:nature", string(testbed.Photo(t, photo)))
	}
	l.call(t, http.MethodPut, "assets/embargoed/image?group=board", string(testbed.Photo(t, "drawn/tiger-beach.jpg")))
	l.settle(t)
	token := func(subject string) string {
		return l.call(t, http.MethodPost, "tokens", `{"groups":["news"],"seconds":3600,"subject":"`+subject+`"}`)["token"].(string)
	}

	t.Run("picker", func(t *testing.T) {
		address := app + "/?token=" + token("first")
		p := browser.open(t, address)
		p.script(`() => {
			window.heard = [];
			for (const type of ["blobworld-pick", "blobworld-unauthorized"]) addEventListener(type, (e) => heard.push([type, e.detail]));
		}`)
		heard := func() string { return eval[string](p, "() => JSON.stringify(heard.splice(0))") }
		p.photos("1", "2", "3", "4")
		p.count(".thumb img", 4)
		p.openPhoto("1")
		p.clickAt(stage, tigerX, tigerY)
		p.see(".grid[aria-label=Results][aria-busy=false]")
		p.photos("1")
		p.count(".thumb", 4)
		assert.NotContains(t, p.names(".thumb"), "embargoed")

		p.click("button | Choose 2")
		p.click("button | Choose 1")
		p.state("picker")
		p.click("button | Use 2 photos")
		first, err := l.Client.Asset(t.Context(), "1")
		assert.NoError(t, err)
		assert.JSONEq(t, fmt.Sprintf(`[["blobworld-pick",{"assets":[{"id":"2",%[1]s},{"id":"1",%[1]s}]}]]`,
			fmt.Sprintf(`"width":%d,"height":%d`, first.Width, first.Height)), heard())
		assert.Equal(t, address, run(p, chromedp.Location()))
		assert.Zero(t, eval[int](p, "async () => localStorage.length + sessionStorage.length + (await indexedDB.databases()).length"))

		// When the token lapses the host is asked for another, and the work goes on.
		l.call(t, http.MethodDelete, "tokens?subject=first", "")
		p.clickAt(stage, skyX, skyY)
		p.see(".gallery .waiting | Waiting for access .+")
		assert.JSONEq(t, `[["blobworld-unauthorized",null]]`, heard())
		p.script("(token) => document.querySelector('blobworld-picker').setAttribute('token', token)", token("second"))
		p.photos("1")
		p.count(".card", 2)
		p.see("button | Use 2 photos")

		p.script("() => document.querySelector('blobworld-picker').removeAttribute('multiple')")
		p.click("button | Choose 1")
		p.click("button | Choose 2")
		p.see("button | Use 1 photo")
	})

	t.Run("picker on a site that is not allowed", func(t *testing.T) {
		p := browser.open(t, hostApp(t, &l.url)+"/?token="+token("third"))
		p.see("[role=alert] | .* does not allow requests from http://localhost:.*")
	})

	t.Run("page", func(t *testing.T) {
		p := browser.open(t, l.url+link(`{"like":{"asset":"3"}}`))
		p.enter("input[name=key]", "wrong"+kb.Enter)
		p.see(".sign-in [role=alert]")
		p.state("sign-in")
		p.enter("input[name=key]", " "+apiKey+" "+kb.Enter)
		p.photos("3")
		p.do(chromedp.Reload())
		p.count(".thumb img", 5)
		p.see("input[name=add]")

		assert.Len(t, p.curl(t, "BLOBWORLD_API_KEY="+apiKey), 5)
		assert.NotContains(t, eval[string](p, "async () => await copying + location.href"), apiKey)

		p.click("button | Forget the key")
		p.enter("input[name=key]", token("reader")+kb.Enter)
		p.count(".thumb img", 4)
		p.count("input[name=add]", 0)
	})
}
