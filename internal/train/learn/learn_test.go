package learn

import (
	"math/rand/v2"
	"testing"

	"github.com/blobworld/blobworld/internal/network"
)

func TestLearnsExclusiveOrAndSurvivesEncoding(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var examples Examples
	for range 500 {
		x, y, target := random.Float32(), random.Float32(), float32(0)
		if x > 0.5 != (y > 0.5) {
			target = 1
		}
		examples.Add([]float32{100 + 10*x, y}, target) // off centre, so that the scaling must be folded in
	}
	runner := network.MustDecode(examples.Logistic(random, 400, 0, 16).Encode()).Runner()
	for input, want := range map[[2]float32]bool{{102, 0.2}: false, {108, 0.2}: true, {102, 0.8}: true, {108, 0.8}: false} {
		if logit := runner.Run(input[:])[0]; logit > 0 != want {
			t.Errorf("%v gives logit %.2f", input, logit)
		}
	}
}
