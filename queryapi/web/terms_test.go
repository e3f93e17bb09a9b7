package web_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/internal/planted"
	"github.com/blobworld/blobworld/internal/stack"
)

func TestTermsThatNeedNoExample(t *testing.T) {
	browser, folder := startBrowser(t), t.TempDir()
	lattice, _ := planted.Lattice(5, 5)
	writePNG(t, folder, "lattice.png", lattice)
	l := serve(t, stack.Config{Folder: folder}, "drawn/balloon-flowers.jpg", "drawn/zebra-flowers.jpg", "drawn/boat-beach.jpg", "lake.jpg", "cat.jpg")
	p := browser.open(t, l.url)
	p.click(".chip | Dots")
	p.click(".chip | Horizon")
	p.agrees(t, l, `{"and":[{"dots":{"color":"yellow","size":"small"}},{"horizon":{}}]}`)
	p.see(".tile .mark[data-term='1']")
	p.see(".tile .mark[data-term='2']")
	p.state("flower-fields")

	// Every choice that a card offers is one that the server takes.
	for chip, kind := range map[string]string{
		"Dots": "dots", "Lines": "lines", "Horizon": "horizon", "Texture": "textured", "Pattern": "pattern", "Figure": "figure", "Sky": "concept",
	} {
		p.click("button | Clear")
		p.click(".chip | " + chip)
		p.agrees(t, l, `{"`+kind+`":`)
		if shown := eval[map[string]float64](p, `() => Object.fromEntries(probe.all(".card .field:not([data-unset]) input").map(
			(e) => [e.max > 1 ? "count" : "share", e.valueAsNumber]))`); len(shown) > 0 {
			var term map[string]map[string]any
			require.NoError(t, json.Unmarshal([]byte(p.query(kind)), &term))
			for field, value := range shown {
				term[kind][field] = value
			}
			explicit, _ := json.Marshal(term)
			assert.Equal(t, l.results(t, p.query(kind)), l.results(t, string(explicit)), "the slider rests at the server's default")
		}
		for i, values := range eval[[][]string](p, "() => probe.all('.card select').map((e) => [...e.options].map((o) => o.value))") {
			for _, value := range values {
				p.choose(fmt.Sprintf(".card label:nth-of-type(%d) select", i+1), value)
				l.ranking(t, `{"query":`+p.query(value)+`}`)
			}
		}
		for _, slider := range p.names(".card [type=range]") {
			p.enter(".card input | "+slider, kb.End)
		}
		p.see(".grid[aria-busy=false], .blank")
		assert.Empty(t, p.names(".failure"), chip)
	}

	p.click("button | Clear")
	p.openPhoto("lattice.png")
	p.click(".chip | Its pattern")
	assert.Equal(t, "lattice.png", p.agrees(t, l, `{"pattern":{"asset":"lattice.png"}}`)[0])
}
