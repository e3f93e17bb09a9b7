package strategies_test

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/internal/paint"
	"github.com/blobworld/blobworld/segmenter/color"
	"github.com/blobworld/blobworld/segmenter/photo"
	"github.com/blobworld/blobworld/segmenter/strategies"
	"github.com/blobworld/blobworld/segmenter/texture"
)

func find(img *image.NRGBA) *strategies.Result {
	p := photo.New(img)
	colors := color.Measure(p)
	return strategies.Find(p, colors, texture.Measure(colors.Cone[2]))
}

func TestEachStrategyTakesItsOwnKindOfRed(t *testing.T) {
	red, white, random := paint.Color{210, 25, 25}, paint.Color{250, 250, 250}, rand.New(rand.NewPCG(1, 1))
	// From the left: plain, striped and speckled.
	found := find(paint.New(192, 96, func(p paint.Point, _ float64) paint.Color {
		if p.X < 64 || p.X < 128 && math.Mod(p.Y, 4) < 2 || p.X > 128 && random.IntN(5) < 2 {
			return red
		}
		return white
	}))
	var largest [strategies.Strategies]strategies.Group
	for _, g := range found.Groups {
		if g.Channel == int(color.Red) && len(g.Windows) > len(largest[g.Strategy].Windows) {
			largest[g.Strategy] = g
		}
	}
	for third, strategy := range []strategies.Strategy{strategies.Solid, strategies.Oriented, strategies.Diffuse} {
		require.InDelta(t, 96, len(largest[strategy].Windows), 10, "strategy %d", strategy)
		require.InDelta(t, 4+8*third, largest[strategy].Shape.X, 0.7, "strategy %d", strategy)
	}
}

func TestStripesThatRunDifferentWaysStayApart(t *testing.T) {
	found := find(paint.New(128, 64, func(p paint.Point, _ float64) paint.Color {
		if p.X < 64 && math.Mod(p.Y, 4) < 2 || p.X > 64 && math.Mod(p.X, 4) < 2 {
			return paint.Color{210, 25, 25}
		}
		return paint.Color{250, 250, 250}
	}))
	var sizes []int
	for _, g := range found.Groups {
		if g.Channel == int(color.Red) && g.Strategy == strategies.Oriented {
			sizes = append(sizes, len(g.Windows))
		}
	}
	require.Equal(t, []int{64, 64}, sizes)
}
