package rank_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/queryapi/query"
	"github.com/blobworld/blobworld/queryapi/rank"
)

// surveyed is a photo with ten small yellow dots, five red upright lines, and one of everything else.
func surveyed() *blob.Document {
	square := blob.PackRings(blob.Outline{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}})
	d := &blob.Document{Signature: blob.NewSignature(2, 2), Traces: blob.Traces{Textures: []blob.Rings{square}, Patterns: []blob.Rings{square}}}
	d.Width, d.Height = 300, 200
	d.Horizon = &blob.Horizon{Confidence: 0.8, Level: 0.4}
	d.Textures, d.Patterns = []blob.TexturedRegion{{Class: blob.Stochastic, Area: 0.2}}, []blob.Pattern{{Confidence: 0.9, Area: 1}}
	d.Figure = blob.Figure{Score: 0.6, Segments: []blob.Segment{{To: blob.Point{0.5, 0.5}, Width: 0.1}}}
	d.Blobs = []blob.Region{{Concept: "none", Confidence: 1, Area: 0.7}, {Concept: "sky", Confidence: 0.9, Area: 0.3}}
	d.Signature.Region(1).Describe(&d.Blobs[1], []byte{2})
	d.Signature.Region(1).SetConcept(blob.Sky, 0.9)
	for range 5 {
		d.Traces.Dots.Add(blob.Mark{Color: 2})
		d.Traces.Dots.Add(blob.Mark{Color: 2})
		d.Traces.Lines.Add(blob.Mark{Orientation: blob.Vertical, To: blob.Point{0, 1}})
	}
	*d.Signature.Survey() = blob.NewSurvey(&d.Description, &d.Traces, []blob.Traits{{100}})
	return d
}

func TestSurveyedTermsScoreAsDocumented(t *testing.T) {
	d := surveyed()
	for _, c := range []struct {
		term  *rank.Surveyed
		score float64
		rings int
	}{
		{rank.Dots("as many as wanted", rank.Marks{Color: new(uint8(2))}, 10), 8.0 / 9, 10},
		{rank.Dots("half as many", rank.Marks{}, 20), 0.5, 10},
		{rank.Dots("another size", rank.Marks{Size: new(blob.Large)}, 1), 0, 0},
		{rank.Lines("upright", rank.Marks{Orientation: new(blob.Vertical)}, 5), 8.0 / 9, 5},
		{rank.Lines("level", rank.Marks{Orientation: new(blob.Horizontal)}, 5), 0, 0},
		{rank.Horizon("anywhere", nil), 0.8, 1},
		{rank.Horizon("a tenth away", new(0.5)), 0.8 * math.Exp(-0.5), 1},
		{rank.Textured("half as much", blob.Stochastic, 0.4), 0.5, 1},
		{rank.Textured("another class", blob.SinglyOriented, 0.4), 0, 0},
		{rank.Pattern("any", nil), 0.9, 1},
		{rank.Pattern("unlike", &blob.Traits{}), 0.9 * math.Exp(-5), 1},
		{rank.Figure("figure"), 0.6, 1},
	} {
		require.InDelta(t, c.score, rank.Score(c.term.Distance(d.Signature)), 0.005, c.term.Term)
		match, rings := new(query.Match), 0
		c.term.Locate(d, match)
		for _, region := range match.Regions {
			rings += len(region.Outline)
		}
		require.Equal(t, c.rings, rings, c.term.Term)
	}
}

func TestSceneryIsMetByItsBlobs(t *testing.T) {
	photo, term := surveyed().Signature, rank.NewScenery("sky", blob.Sky, 0.3)
	match := term.Explain(photo)[0]
	require.InDelta(t, 0.9*8/9, match.Score, 0.005)
	require.Len(t, match.Regions, 1)
	require.Equal(t, 2, match.Regions[0].Blob)

	distances := make([]float64, 2)
	term.DistancesAt(photo, distances)
	require.Zero(t, rank.Score(distances[0]))
	require.InDelta(t, term.Distance(photo), distances[1], 1e-12)
	require.Empty(t, rank.NewScenery("water", blob.Water, 0.3).Explain(photo)[0].Regions)
}

func TestTaughtScoresTheBestRegionUnderTheBestForm(t *testing.T) {
	photo, forms := surveyed().Signature, []blob.Linear{{Bias: -1}, {Bias: -5}}
	photo.Region(1)[0], photo.Scene()[3] = 256-4, 10
	forms[1].Region[0], forms[1].Scene[3] = -1, 0.3 // -5 + 4 + 3
	match := (&rank.Taught{Forms: forms}).Explain(photo)[0]
	require.InDelta(t, 1/(1+math.Exp(-2)), match.Score, 1e-6)
	require.Equal(t, 2, match.Regions[0].Blob)
	require.InDelta(t, match.Score/2, rank.Score((&rank.Taught{Forms: forms, Share: 0.6}).Distance(photo)), 0.005)
	require.InDelta(t, 2e4, rank.TaughtDistance(-1e4), 1e-6)
}
