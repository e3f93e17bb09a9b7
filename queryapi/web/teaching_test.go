package web_test

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"

	"github.com/blobworld/blobworld/internal/stack"
)

func TestTeachingAConcept(t *testing.T) {
	browser := startBrowser(t)
	tigers := []string{"drawn/tiger-beach.jpg", tiger, "drawn/tiger-snow.jpg"}
	l := serve(t, stack.Config{}, append([]string{zebra, "drawn/boat-beach.jpg", "drawn/balloon-snow.jpg", "lake.jpg"}, tigers...)...)
	p := browser.open(t, l.url)
	p.click("nav button | Concepts")
	p.see(".chip | Sky")
	p.state("concepts")
	p.enter("input[name=concept]", "Big  Cat "+kb.Enter)
	p.see("button:disabled | Train")

	for i, photo := range tigers {
		p.openPhoto(photo)
		p.click(".side .cut-out | orange.*")
		p.count("[aria-label=Examples] li", i+1)
		p.count(".side .cut-outs:not(details *) [aria-pressed=true]", 1)
	}
	p.openPhoto(zebra)
	p.click(".segmented button | Is not")
	p.clickAt(stage, skyX, skyY)
	p.count("[aria-label=Counter-examples] li", 1)
	p.clickAt(stage, skyX, skyY) // a second click takes it out
	p.count("[aria-label=Counter-examples] li", 0)
	p.drag(stage, 0.3, 0.4, 0.7, 0.9)
	p.count("[aria-label=Counter-examples] li", 1)

	p.click("button | Train")
	p.see(".model | Version 1 Finds \\d+% False alarms \\d+% .*")
	p.click("button | Show its matches")
	ranking := l.ranking(t, `{"limit":3,"query":`+p.query(`{"concept":{"name":"big cat"}}`)+`}`)
	assert.ElementsMatch(t, tigers, ranking)
	p.do(chromedp.Reload())
	p.photos(ranking...)
	p.count(".example", 4)
	p.state("teaching")

	p.click("nav button | Search")
	p.see(".chip | Big cat")
	p.click("nav button | Concepts")
	p.click("button | Delete this concept")
	p.click("dialog button | Delete")
	p.see("input[name=concept]")
	p.count(".entry", 0)
}
