package web_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/internal/stack"
	"github.com/blobworld/blobworld/internal/testbed"
	"github.com/blobworld/blobworld/queryapi/query"
)

// TestSearch runs the flows that change nothing, on the sample photos.
func TestSearch(t *testing.T) {
	browser := startBrowser(t)
	l := serve(t, stack.Config{Folder: samplePath("")})
	for _, flow := range []struct {
		name string
		run  func(*testing.T, tab, library)
	}{
		{"browsing", browsing}, {"regions", pointingAtRegions}, {"joins", joiningTerms}, {"sliders", movingSliders},
		{"marks", markingResults}, {"paint", painting}, {"drops", searchingWithAFile}, {"curl", copyingAsCurl},
		{"keyboard", usingTheKeyboard}, {"phone", usingAPhone}, {"errors", wordingErrors},
		{"outage", outlastingAnOutage}, {"large", scrollingALargeLibrary},
	} {
		t.Run(flow.name, func(t *testing.T) { flow.run(t, browser.open(t, l.url), l) })
	}
}

const (
	stage = ".stage .fitted"
	// The places of the tiger and of the sky in its photo.
	tigerX, tigerY = 0.47, 0.62
	skyX, skyY     = 0.5, 0.04
)

// agrees waits until the page shows what the API answers to the query in the address, with any further fields.
func (p tab) agrees(t *testing.T, l library, holding string, fields ...string) []string {
	t.Helper()
	ranking := l.ranking(t, fmt.Sprintf(`{%s}`, strings.Join(append(fields, `"limit":8,"query":`+p.query(holding)), ",")))
	p.photos(ranking...)
	return ranking
}

// openPhoto finds a photo in the grid as a user would who knows its place.
func (p tab) openPhoto(id string) {
	p.t.Helper()
	target := fmt.Sprintf(".grid[aria-busy=false] .thumb[aria-label=%q]", id)
	testbed.Eventually(p.t, func() error {
		if len(p.names(target)) > 0 {
			return nil
		}
		p.script("() => { for (const e of probe.all('.scroller')) e.scrollTop = e.scrollTop + e.clientHeight + 1 >= e.scrollHeight ? 0 : e.scrollTop + 400 }")
		p.script("probe.frames", 3)
		return fmt.Errorf("the grid has no %s", id)
	})
	p.clickAt(target, 0.5, 0.4)
	p.see(fmt.Sprintf(".side[aria-label=%q] .stage .fitted", id))
}

func browsing(t *testing.T, p tab, l library) {
	p.photos("astronaut.jpg", "blossom.jpg", "bricks.jpg")
	p.see(".gallery [role=status] | 28 photos")
	p.state("library")

	p.enter("input.filter", "drawn/ti")
	p.count(".thumb", 3)
	p.openPhoto(tiger)
	p.hover(stage, tigerX, tigerY)
	p.see(".tip | .*, \\d+%")
	p.see(".mark[data-hovered]")
	p.state("photo")

	asset, err := l.Client.Asset(t.Context(), tiger)
	require.NoError(t, err)
	p.click(".segmented button | Blobworld")
	p.count(".ellipse", len(asset.Blobs))
	p.count(fmt.Sprintf(".ellipse[fill=%q]", asset.Blobs[0].Hex), 1)
	p.state("blobworld")

	stages, err := l.Client.Stages(t.Context(), tiger)
	require.NoError(t, err)
	p.click("button | Stages")
	p.count("dialog figure img", len(stages.Stages))
	p.state("stages")
	p.press(kb.Escape)
	p.count("dialog", 0)

	width := func() int { return eval[int](p, "(stage) => probe.all(stage)[0].clientWidth", stage) }
	small := width()
	p.click("button | Show it large")
	assert.Greater(t, width(), small*3/2)
	p.state("large")

	p.click("button | Previous photo")
	p.see(".side | drawn/tiger-beach.jpg")
	p.enter("input.filter", "nothing")
	p.see(".blank h3 | No such photo")

	p.click("button | Switch between light and dark")
	p.do(chromedp.Reload())
	p.see(".blank")
	assert.Equal(t, "rgb(21, 21, 21)", eval[string](p, "() => getComputedStyle(probe.all('.app')[0]).backgroundColor"))
}

func pointingAtRegions(t *testing.T, p tab, l library) {
	p.openPhoto(tiger)
	p.clickAt(stage, tigerX, tigerY)
	first := p.agrees(t, l, `{"like":{"asset":"`+tiger+`","blob":`)
	assert.Equal(t, tiger, first[0])

	p.clickAt(stage, skyX, skyY)
	both := p.agrees(t, l, `{"and":`)
	colors := eval[[]string](p, `() => ['.card .number', '.tile:nth-child(2) .mark .line'].map((target, i) =>
		String(probe.all(target).map((e) => getComputedStyle(e)[i ? 'stroke' : 'backgroundColor']).sort()))`)
	assert.Equal(t, colors[0], colors[1], "a result is outlined in the colours of the terms")
	p.openPhoto(both[1])
	p.count(".why .match", 2)
	p.see(".why dt | Texture")
	p.state("results")

	p.do(chromedp.Reload())
	p.photos(both...)
	p.click(".why button | Search from this photo")
	assert.Equal(t, both[1], p.agrees(t, l, both[1])[0])

	p.script("() => history.go(-3)")
	p.count(".card", 1)
	p.photos(first...)
	p.clickAt(stage, tigerX, tigerY) // a second click takes it out
	p.see(".gallery h2 | Library")

	p.drag(stage, 0.2, 0.4, 0.8, 0.9)
	var term query.Term
	require.NoError(t, json.Unmarshal([]byte(p.query(`"box"`)), &term))
	assert.InDeltaSlice(t, []float64{0.2, 0.4, 0.8, 0.9}, term.Like.Box, 0.01)
	p.agrees(t, l, `"box"`)
	p.state("box")
}

func joiningTerms(t *testing.T, p tab, l library) {
	p.openPhoto(tiger)
	p.clickAt(stage, skyX, skyY)
	p.agrees(t, l, "like")
	p.openPhoto(zebra)
	p.click(".cut-out[data-region='2']")
	p.agrees(t, l, `{"like":{"asset":"`+zebra+`","blob":2}}]}`)
	for _, join := range []string{"or", "left_of", "right_of", "below", "near", "above"} {
		p.choose(".joint select", join)
		p.agrees(t, l, `{"`+join+`":[`)
	}
	p.click("button | Swap these two terms")
	p.agrees(t, l, `{"above":[{"like":{"asset":"`+zebra)

	p.see(`.why .match-head | 1 above 2 \d+%`)

	p.click(".segmented button | Not")
	p.click(".cut-out[data-region='1']")
	p.agrees(t, l, `]},{"not":{"like":`)
	p.state("joins")
	p.click(".card[data-not] .not")
	p.agrees(t, l, `]},{"like":`)
	p.click(".card button | Remove this term")
	p.agrees(t, l, `{"and":[{"like":{"asset":"`+tiger)

	p.click(".segmented button | New search")
	p.click(".cut-out[data-region='1']")
	assert.JSONEq(t, `{"like":{"asset":"`+zebra+`","blob":1}}`, p.query("like"))
}

func movingSliders(t *testing.T, p tab, l library) {
	// What the sliders show at rest must be what the server does unasked.
	for _, term := range []string{`"like":{"asset":"cat.jpg"`, `"like":{"asset":"cat.jpg","blob":1`, `"paint":{"color":"red","texture":"fine","at":[0.5,0.5],"size":0.2`} {
		p.do(chromedp.Navigate(l.url + link("{"+term+"}}")))
		p.agrees(t, l, term+"}}")
		shown := eval[string](p, `() => JSON.stringify(Object.fromEntries([...document.querySelectorAll(".card [max='3']")].map(
			(e) => [e.ariaLabel.toLowerCase().replace("ou", "o"), e.valueAsNumber])))`)
		require.Contains(t, shown, "shape")
		assert.Equal(t, l.results(t, "{"+term+"}}"), l.results(t, "{"+term+`,"weights":`+shown+"}}"), term)
	}

	p.do(chromedp.Navigate(l.url + link(`{"like":{"asset":"`+tiger+`","blob":1}}`)))
	before := p.agrees(t, l, tiger)
	p.enter("input | Position", strings.Repeat(kb.ArrowRight, 20)+kb.End)
	assert.NotEqual(t, before, p.agrees(t, l, `"weights":{"position":3}`))
	p.script("() => history.back()") // the whole slide is one step
	p.photos(before...)

	p.enter("input | Min. score", kb.End+kb.ArrowLeft)
	p.count(".thumb", 1)
	p.enter(".query input[type=text]", "client=nobody"+kb.Enter)
	p.see(".blank h3 | No photo matches")
	p.state("no-results")
	p.click("button | Show all scores and labels")
	p.photos(before...)
}

func markingResults(t *testing.T, p tab, l library) {
	p.do(chromedp.Navigate(l.url + link(`{"like":{"asset":"sunset.jpg"}}`)))
	before := p.agrees(t, l, "sunset")
	p.click(".tile[data-index='4'] button | Mark as right")
	p.click(".tile[data-index='1'] button | Mark as wrong")
	p.photos(before...) // nothing moves until asked
	p.state("marked")

	p.click("button | Refine with 2 marks")
	after := p.agrees(t, l, "sunset", fmt.Sprintf(`"feedback":{"right":[%q],"wrong":[%q]}`, before[4], before[1]))
	assert.NotContains(t, after, before[1])
	p.do(chromedp.Reload())
	p.photos(after...)
	p.see(".refinement | Moved toward 1 photo and away from 1 photo. Weighs .*")
	p.state("refined")
	p.click("button | Undo")
	p.photos(before...)

	p.click(".tile[data-index='2'] button | Search from this photo")
	assert.Equal(t, before[2], p.agrees(t, l, before[2])[0])
}

func painting(t *testing.T, p tab, l library) {
	p.click("button | Paint")
	p.state("canvas")
	p.drag(".canvas", 0.02, 0.02, 0.98, 0.38)
	p.agrees(t, l, `{"paint":{"color":"light blue","at":[0.5`)
	p.click(".pot | Green")
	p.click(".chip | Fine")
	p.drag(".canvas", 0.02, 0.6, 0.98, 0.98)
	p.agrees(t, l, `{"paint":{"color":"green","texture":"fine"`)
	p.state("painted")

	var before, after query.Term
	require.NoError(t, json.Unmarshal([]byte(p.query("green")), &before))
	p.drag(".canvas", 0.5, 0.8, 0.3, 0.8)
	p.see(".blob | Term 2: green blob, bottom left.*")
	require.NoError(t, json.Unmarshal([]byte(p.query("green")), &after))
	assert.InDelta(t, before.And[1].Paint.At[0]-0.2, after.And[1].Paint.At[0], 0.01)
	p.enter(".blob | Term 2.*", kb.Delete)
	p.count(".card", 1)
}

func searchingWithAFile(t *testing.T, p tab, l library) {
	p.see("input[name=add]")
	p.dragFiles("Search with this photo", samplePath("cat.jpg"))
	p.photos("cat.jpg")
	p.click(".cut-out[data-region='2']") // narrows it from the whole photo
	ranking := l.ranking(t, `{"limit":1,"query":{"like":{"asset":"cat.jpg","blob":2}}}`)
	p.query(`"blob":2`)
	p.count(".card", 1)
	p.do(chromedp.Reload())
	p.photos(ranking...)
	p.see(".stage img")
	p.state("dropped")

	p.script("probe.paste", "pasted.jpg", testbed.Photo(t, "rocket.jpg"))
	p.photos("rocket.jpg")
	p.chooseFiles("example", samplePath("lake.jpg"))
	p.photos("lake.jpg")

	p.script("probe.paste", "notes.txt", []byte("some text"))
	p.see("[role=alert] | Cannot search with notes.txt. .+")
	p.state("bad-drop")
	status, err := l.Client.Status(t.Context())
	require.NoError(t, err)
	assert.EqualValues(t, 28, status.Total, "nothing was added")
}

// curl runs the command that the page copies, and returns the assets that it finds.
func (p tab) curl(t *testing.T, environment ...string) []string {
	t.Helper()
	testbed.FindDebian(t, "curl")
	p.script("() => { window.copying = new Promise((copy) => { navigator.clipboard.writeText = async (text) => copy(text) }) }")
	p.click("button | Copy as curl")
	shell := exec.CommandContext(t.Context(), "sh", "-c", eval[string](p, "() => copying"))
	shell.Env = append([]string{"PATH=" + os.Getenv("PATH")}, environment...)
	output, err := shell.Output()
	require.NoError(t, err)
	var response query.Response
	require.NoError(t, json.Unmarshal(output, &response))
	return assetsOf(&response)
}

func copyingAsCurl(t *testing.T, p tab, _ library) {
	p.chooseFiles("example", samplePath("tulips.jpg"))
	p.photos("tulips.jpg")
	ranking := p.curl(t)
	p.photos(ranking[:8]...)
	p.click(".tile[data-index='1'] button | Search from this photo")
	p.photos(ranking[1])
	p.photos(p.curl(t)[:8]...)

	p.script("() => { navigator.clipboard.writeText = () => Promise.reject(new Error('denied')) }")
	p.click("button | Copy link")
	p.see("dialog textarea")
	assert.Equal(t, run(p, chromedp.Location()), eval[string](p, "() => document.activeElement.value"))
	p.state("copy")
}

func usingTheKeyboard(t *testing.T, p tab, l library) {
	tabTo := func(target string) {
		t.Helper()
		p.see(strings.Replace(target, ":focus", "", 1))
		for presses := 0; len(p.names(target)) == 0; presses++ {
			require.Less(t, presses, 50, "Tab never reaches %s", target)
			p.press(kb.Tab)
		}
	}
	tabTo(".thumb:focus | astronaut.jpg")
	p.press(kb.End)
	p.see(".thumb:focus | tulips.jpg")
	p.press(kb.ArrowLeft)
	p.see(".thumb:focus | sunset.jpg")
	p.press(kb.Enter)
	p.see(".side:focus | sunset.jpg")
	tabTo(".cut-out:focus")
	p.see(".mark[data-hovered]")
	p.press(kb.Enter)
	ranking := p.agrees(t, l, `{"like":{"asset":"sunset.jpg","blob":1}}`)
	p.press(kb.ArrowRight)
	p.see(".side:focus-within | " + ranking[1])
	p.press(kb.Escape)
	p.count(".side", 0)
	p.see(".thumb:focus | " + ranking[1])

	p.enter("button | Remove this term", kb.Enter)
	p.see(".query:focus")
}

func usingAPhone(t *testing.T, p tab, l library) {
	p.do(chromedp.EmulateViewport(390, 800, chromedp.EmulateMobile, chromedp.EmulateTouch))
	p.do(chromedp.TapXY(p.point(".thumb | cat.jpg", 0.5, 0.5)))
	p.do(chromedp.TapXY(p.point(stage, 0.5, 0.5)))
	p.query(`{"like":{"asset":"cat.jpg","blob":`)
	p.photos(l.ranking(t, `{"limit":2,"query":`+p.query("like")+`}`)...)
	p.count(".card", 0)
	p.do(chromedp.TapXY(p.point("button | Search: 1 term", 0.5, 0.5)))
	p.count(".card", 1)
	p.state("unfolded")
}

func wordingErrors(_ *testing.T, p tab, l library) {
	p.do(chromedp.Navigate(l.url + link(`{"and":[{"like":{"asset":"cat.jpg"}},{"like":{"asset":"gone.jpg","blob":1}}]}`) + "&photo=gone.jpg"))
	p.see(`.card[aria-label^="Term 2"] .fault | No indexed asset "gone.jpg".`)
	p.count(".card .fault", 1)
	p.see(".side [role=alert] | Cannot open this photo There is no asset .*")
	p.state("refused")

	for _, broken := range []string{`{"like":{"asset":"cat.j`, `{"like":{"box":7}}`, `{"resembles":{}}`, `null`} {
		p.do(chromedp.Navigate(l.url + link(broken)))
		p.see("[role=alert] | The search in this link cannot be read. .+")
		p.photos("astronaut.jpg")
		p.click("button | Dismiss")
	}
	p.do(chromedp.Navigate(l.url + link(`{"like":{"image":"another-browsers"}}`)))
	p.see("[role=alert] | .*Drop it here again.*")
}
