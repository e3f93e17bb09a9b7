package forest_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/internal/forest"
)

// quadrants are classed by the signs of their first two features; the others are noise.
func quadrants(random *rand.Rand, count, width int) (rows []float32, classes []int) {
	for range count {
		class := 0
		for feature := range width {
			value := float32(random.NormFloat64())
			if rows = append(rows, value); feature < 2 && value > 0 {
				class += 1 << feature
			}
		}
		classes = append(classes, class)
	}
	return rows, classes
}

func TestGrownTreesClassNewExamplesAndSurviveEncoding(t *testing.T) {
	const width = 6
	random := rand.New(rand.NewPCG(1, 1))
	rows, classes := quadrants(random, 2000, width)
	grown := forest.Grow(random, forest.Lessons{
		Rows: rows, Width: width, Pick: func() int { return random.IntN(len(classes)) },
		Target: func(example int, _ forest.Logits) (shares forest.Logits) {
			shares[classes[example]] = 1
			return shares
		},
	}, 30, 1000)

	rows, classes = quadrants(random, 500, width)
	votes, right := grown.Vote(rows, width), 0
	for i, logits := range votes {
		if slices.Index(logits[:], slices.Max(logits[:])) == classes[i] {
			right++
		}
	}
	require.Greater(t, right, 475)
	require.Equal(t, votes, forest.MustDecode(grown.Encode()).Vote(rows, width))
	require.Panics(t, func() { forest.MustDecode(grown.Encode()[1:]) })
}

func TestSoftmax(t *testing.T) {
	chances := forest.Softmax(forest.Logits{1000, 1000 + 1.0986123})
	require.InDeltaSlice(t, []float32{0.25, 0.75, 0, 0, 0, 0, 0, 0}, chances[:], 1e-4)
}
