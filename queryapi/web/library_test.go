package web_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"net/http"
	"net/url"
	"path/filepath"
	"regexp"
	"strconv"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/internal/mannequin"
	"github.com/blobworld/blobworld/internal/stack"
	"github.com/blobworld/blobworld/internal/testbed"
	"github.com/blobworld/blobworld/queryapi/resource"
)

func TestFillingAnEmptyLibrary(t *testing.T) {
	browser := startBrowser(t)
	l := serve(t, stack.Config{})
	p := browser.open(t, l.url)
	p.see(".blank | The library is empty .* Add photos")
	p.state("empty")

	p.chooseFiles("add", samplePath("cat.jpg"))
	p.photos("uploads/cat.jpg")

	dropped := t.TempDir()
	testbed.WriteFile(t, dropped, "trip/day 1/lake.jpg", testbed.Photo(t, "lake.jpg"))
	testbed.WriteFile(t, dropped, "trip/broken.jpg", testbed.Photo(t, "fig.jpg")[:200])
	testbed.WriteFile(t, dropped, "trip/notes.txt", []byte("some text"))
	testbed.WriteFile(t, dropped, "trip/.DS_Store", []byte("hidden"))
	p.dragFiles("Add to the library", filepath.Join(dropped, "trip"))
	p.photos("uploads/cat.jpg", "uploads/trip/day 1/lake.jpg")

	// Another photo of the same name replaces nothing unasked.
	testbed.WriteFile(t, dropped, "cat.jpg", testbed.Photo(t, "dogs.jpg"))
	p.chooseFiles("add", filepath.Join(dropped, "cat.jpg"))
	p.see("[aria-label='Not added'] li | uploads/cat.jpg The library has a photo of this name.*")
	l.settle(t)
	broken, err := l.Client.Asset(t.Context(), "uploads/trip/broken.jpg")
	require.NoError(t, err)
	p.see("[aria-label=Failed] li | uploads/trip/broken.jpg ." + regexp.QuoteMeta(broken.Reason[1:]) + ".*")
	assert.Len(t, p.see("[aria-label=Skipped] li"), 1)
	p.state("indexing-done")

	p.click("button | Keep both")
	p.see(".tallies div | Searchable 3")
	p.click("[aria-label=Failed] button | Try again")
	testbed.Eventually(t, func() error {
		again, err := l.Client.Asset(t.Context(), broken.ID)
		if err == nil && again.Generation == broken.Generation {
			return errors.New("it was not queued again")
		}
		return err
	})

	p.click("nav button | Search")
	p.photos("uploads/cat (2).jpg", "uploads/cat.jpg")
	p.openPhoto("uploads/cat (2).jpg")
	p.click("button | Remove from the library")
	p.see("dialog")
	p.state("removing")
	p.click("dialog button | Remove")
	p.photos("uploads/cat.jpg", "uploads/trip/day 1/lake.jpg")

	// A photo that is replaced gets its new thumbnail.
	p.see(".tile[data-index='0'] img")
	p.script("async () => { const [img] = probe.all('.thumb img'); await img.decode(); window.shape = img.naturalWidth / img.naturalHeight }")
	testbed.WriteFile(t, dropped, "cat.jpg", testbed.Photo(t, "astronaut.jpg"))
	p.chooseFiles("add", filepath.Join(dropped, "cat.jpg"))
	p.click("button | Replace")
	p.click("nav button | Search")
	testbed.Eventually(t, func() error {
		if !eval[bool](p, "() => probe.all('.tile:first-child img').some((e) => e.naturalWidth === e.naturalHeight && e.naturalWidth > 0 && shape !== 1)") {
			return errors.New("it has its old thumbnail")
		}
		return nil
	})
}

func TestNamesAndLabelsStayText(t *testing.T) {
	const name = `a/<b onclick="x">it's 50% #1? & $HOME 虎.jpg`
	browser := startBrowser(t)
	l := serve(t, stack.Config{})
	l.call(t, http.MethodPut, "assets/"+url.PathEscape(name)+"/image?label="+url.QueryEscape("by:<i>me</i>"), string(testbed.Photo(t, "cat.jpg")))
	p := browser.open(t, l.url)
	p.photos(name)
	p.click(".thumb")
	p.click(".cut-out")
	p.query("like")
	p.do(chromedp.Reload())
	p.photos(name)
	p.see(".thumb img")
	assert.Equal(t, []string{name}, p.see(".side h2"))
	p.see(".facts dd | <i>me</i>")
	p.count("b, i", 0)
	p.state("odd-name")

	assert.Equal(t, []string{name}, p.curl(t))
}

func TestReviewingFlaggedPhotos(t *testing.T) {
	browser, folder := startBrowser(t), t.TempDir()
	backdrops := []*image.NRGBA{image.NewNRGBA(image.Rect(0, 0, 600, 600))}
	draw.Draw(backdrops[0], backdrops[0].Rect, image.NewUniform(color.RGBA{60, 110, 160, 255}), image.Point{}, draw.Src)
	for seed := range 4 {
		writePNG(t, folder, fmt.Sprintf("mannequin-%d.png", seed), mannequin.Draw(mannequin.Bare, 3+seed, uint64(seed), backdrops))
	}
	l := serve(t, stack.Config{Folder: folder}, "lake.jpg")
	status, err := l.Client.Status(t.Context())
	require.NoError(t, err)
	flagged := int(status.Flagged)
	require.Greater(t, flagged, 1)

	p := browser.open(t, l.url)
	p.count(".caption .flag", flagged)
	p.click("nav button | Review " + strconv.Itoa(flagged))
	blurred := func() int {
		return eval[int](p, "() => probe.all('.thumb img').filter((e) => getComputedStyle(e).filter.includes('blur')).length")
	}
	p.count(".thumb img", flagged)
	assert.Equal(t, flagged, blurred())

	p.click(".thumb")
	p.see(".side .legend | 1 trunk segment")
	p.see(".stage img")
	assert.Equal(t, flagged-1, blurred())
	p.state("review")

	p.do(chromedp.Navigate(l.url + link(`{"figure":{}}`)))
	p.count(".thumb[data-veiled]", flagged-1)
}

func outlastingAnOutage(t *testing.T, p tab, l library) {
	mux, address := l.behind(t)
	var status atomic.Pointer[resource.Status]
	mux.HandleFunc("GET /v1/status", func(w http.ResponseWriter, _ *http.Request) {
		if status.Load() == nil {
			panic(http.ErrAbortHandler)
		}
		json.NewEncoder(w).Encode(status.Load())
	})
	p.do(chromedp.Navigate(address + link(`{"like":{"asset":"cat.jpg"}}`)))
	p.see(".banner | Cannot reach 127.0.0.1:\\d+. Trying again…")
	p.state("unreachable")

	status.Store(&resource.Status{Indexed: 1200, Pending: 3800, Total: 5000, SecondsLeft: 240})
	p.see(".activity | Indexing 1,200 of 5,000, about 4 minutes left")
	p.see("[role=progressbar][aria-valuenow='24']")
	p.count(".banner", 0)

	// Results do not move while they are being read.
	status.Store(&resource.Status{Indexed: 1300, Pending: 3700, Total: 5000, SecondsLeft: 230})
	p.see("button | Show changes")
	p.state("progress")
	p.click("nav button | Indexing")
	p.see(".tallies div | Waiting 3,700")
	p.count("button | Show changes", 0)
	p.state("indexing")
}

func scrollingALargeLibrary(t *testing.T, p tab, l library) {
	const photos = 5000
	mux, address := l.behind(t)
	mux.HandleFunc("GET /v1/assets", func(w http.ResponseWriter, r *http.Request) {
		from, _ := strconv.Atoi(r.FormValue("cursor"))
		limit, _ := strconv.Atoi(r.FormValue("limit"))
		var page resource.AssetPage
		for i := from; i < min(from+limit, photos); i++ {
			page.Assets = append(page.Assets, resource.Summary{ID: fmt.Sprintf("%04d.jpg", i), Width: 200 + i*37%400, Height: 300})
		}
		if from+limit < photos {
			page.Next = strconv.Itoa(from + limit)
		}
		json.NewEncoder(w).Encode(page)
	})
	thumbnail := testbed.Photo(t, "cat.jpg")
	mux.HandleFunc("GET /v1/assets/{id}/thumbnail", func(w http.ResponseWriter, _ *http.Request) { w.Write(thumbnail) })

	p.do(chromedp.Navigate(address))
	p.photos("0000.jpg")
	assert.Less(t, eval[scrolling](p, "probe.scrollThrough", 6000).Tiles, 100, "only the tiles in sight are drawn")
	p.see(".thumb:has(img) | 4999.jpg")
	p.enter(".thumb | 4999.jpg", kb.Home)
	p.see(".thumb:focus | 0000.jpg")
}
