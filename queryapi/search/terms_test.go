package search_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	tiger  = `{"like":{"asset":"tiger on grass","point":[0.25,0.5]}}`
	grass  = `{"like":{"asset":"grass"}}`
	red    = `{"paint":{"color":"red"}}`
	yellow = `{"paint":{"color":"yellow"}}`
)

func TestEveryWayOfPointingFindsTheThingInOtherSurroundings(t *testing.T) {
	l := newLibrary(t)
	for _, like := range []string{
		`"asset":"tiger on grass","blob":2`, `"asset":"tiger on grass","point":[0.25,0.5]`, `"asset":"tiger on grass","box":[0.1,0.28,0.4,0.72]`,
		`"image":"dGlnZXIgb24gZ3Jhc3M=","blob":2`, `"asset":"tiger on grass","blob":2,"literal":true`, `"asset":"tiger on grass","blob":2,"features":"paper"`,
	} {
		results := l.find(t, `{"like":{`+like+`}}`)
		assert.Equal(t, 1.0, scores(results)["tiger on grass"], like)
		assert.ElementsMatch(t, []string{"tiger on grass", "tiger in water", "tiger on rock"}, names(results[:3]), like)
	}
}

func TestAMatchSaysWhereAndWhy(t *testing.T) {
	response := newLibrary(t).ask(t, parse(t, `{"outlines":true,"query":{"or":[`+tiger+`]}}`))
	for _, result := range response.Results {
		if result.Asset != "tiger in water" {
			continue
		}
		match, product := result.Matches[0], 1.0
		assert.Equal(t, "query.or[0].like", match.Term)
		assert.InDeltaSlice(t, []float32{68. / 120, 13. / 80, 102. / 120, 47. / 80}, match.Regions[0].Box[:], 0.05)
		assert.NotEmpty(t, match.Regions[0].Outline)
		assert.Equal(t, []int{120, 80}, []int{result.Width, result.Height})
		for _, score := range match.Features {
			product *= score
		}
		assert.InEpsilon(t, result.Score, product, 1e-9)
		assert.Less(t, match.Features["context"], match.Features["texture"], "the tiger is the same, and its ground is not")
		return
	}
	t.Fatal("the other tiger was not found")
}

func TestWeightsChooseWhatCounts(t *testing.T) {
	const like = `{"like":{"asset":"tiger on grass","blob":2,"weights":{"color":0,"texture":0,"context":0,"position":1,"shape":1}}}`
	assert.ElementsMatch(t, []string{"tiger on grass", "orange on grass"}, names(newLibrary(t).find(t, like)[:2]))
}

func TestPaint(t *testing.T) {
	l := newLibrary(t)
	for paint, want := range map[string]string{
		`"color":"purple"`: "cut-out", `"color":" #7D37A0"`: "cut-out", `"color":"#83a"`: "cut-out",
		`"color":"red","at":[0.8,0.5]`: "red right", `"color":"red","at":[0.5,0.2]`: "red over",
		`"color":"green","size":1`: "grass", `"color":"orange","texture":"smooth"`: "orange on grass",
		`"color":"Grey","texture":"vertical"`: "vertical", `"color":"gray","texture":"horizontal"`: "horizontal",
		`"color":"gray","texture":"rising"`: "rising", `"color":"gray","texture":"falling"`: "falling",
	} {
		best := l.find(t, `{"paint":{`+paint+`}}`)[0]
		assert.Equal(t, want, best.Asset, paint)
		assert.Greater(t, best.Score, 0.5, paint)
	}
}

func TestLogicIsMinMaxAndComplement(t *testing.T) {
	l := newLibrary(t)
	a, b, c := scores(l.find(t, tiger)), scores(l.find(t, grass)), scores(l.find(t, red))
	combined := scores(l.find(t, fmt.Sprintf(`{"or":[{"and":[%s,{"not":%s}]},%s]}`, tiger, grass, red)))
	require.Len(t, combined, len(documents()))
	for name, score := range combined {
		assert.InDelta(t, max(min(a[name], 1-b[name]), c[name]), score, 1e-9, name)
	}
}

func TestARelationPlacesABoxAndExplainsItsScore(t *testing.T) {
	const box = `{"like":{"asset":"red left","box":[0.04,0.28,0.33,0.72],"weights":{"context":0}}}`
	l := newLibrary(t)
	for relation, want := range map[string]string{"left_of": "red left", "right_of": "red right", "above": "red over"} {
		results := l.find(t, fmt.Sprintf(`{%q:[%s,%s]}`, relation, box, yellow))
		assert.Equal(t, want, results[0].Asset, relation)
		for _, result := range results {
			require.Len(t, result.Matches, 3)
			assert.InDelta(t, min(result.Matches[0].Score, result.Matches[1].Score, result.Matches[2].Score), result.Score, 1e-9, result.Asset)
		}
	}
}

func TestRelations(t *testing.T) {
	l := newLibrary(t)
	for _, test := range []struct{ relation, first, second, want string }{
		{"left_of", red, yellow, "red left"}, {"right_of", red, yellow, "red right"},
		{"above", red, yellow, "red over"}, {"below", yellow, red, "red over"}, {"near", red, yellow, "red over"},
	} {
		results := l.find(t, fmt.Sprintf(`{%q:[%s,%s]}`, test.relation, test.first, test.second))
		assert.Equal(t, test.want, results[0].Asset, test.relation)
		assert.Greater(t, results[0].Score, 0.6, test.relation)
		assert.Less(t, results[1].Score, 0.4, test.relation)
		assert.NotEqual(t, results[0].Matches[0].Regions[0].Blob, results[0].Matches[1].Regions[0].Blob)
	}
}

func TestOneFlatColourIsNoMatchForAnother(t *testing.T) {
	found := scores(newLibrary(t).find(t, `{"like":{"asset":"cut-out"}}`))
	assert.Less(t, found["grass"], 0.5)
}
