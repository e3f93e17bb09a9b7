// Command regions learns how to merge cells into regions, from a set of photos
// that people segmented and a set whose pixels they classed.
//
//	go run ./internal/train/regions SEGMENTS CLASSES
//
// Every third photo of the first set is held out, and scored after each round.
package main

import (
	"errors"
	"log"
	"math/rand/v2"
	"os"

	"github.com/blobworld/blobworld/internal/kernel"
	"github.com/blobworld/blobworld/internal/train/learn"
	"github.com/blobworld/blobworld/internal/train/sample"
	"github.com/blobworld/blobworld/segmenter/merge"
	"github.com/blobworld/blobworld/segmenter/regions"
)

const (
	output = "segmenter/regions/models/"
	// Each round grows trees with the judge of the round before, so that the model
	// learns from the pairs that it will really meet (Ross et al., DAgger, 2011).
	rounds        = 4
	viewsPerRound = 900
	steps         = 20000
	classesShare  = 0.3
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

type trainer struct {
	random                      *rand.Rand
	segmented, classed, heldOut []labelled
	models                      regions.Models
}

func run(folders []string) error {
	if len(folders) != 2 {
		return errors.New("usage: regions SEGMENTS CLASSES")
	}
	t := &trainer{random: rand.New(rand.NewPCG(1, 2))}
	segmented, err := load(folders[0], false)
	if err != nil {
		return err
	}
	if t.classed, err = load(folders[1], true); err != nil {
		return err
	}
	for i, photo := range segmented {
		if i%3 == 0 {
			t.heldOut = append(t.heldOut, photo)
		} else {
			t.segmented = append(t.segmented, photo)
		}
	}
	t.learnPairs()
	t.learnWholeness()
	return errors.Join(
		os.WriteFile(output+"pairs.bin", t.models.Pairs.Encode(), 0o600),
		os.WriteFile(output+"wholeness.bin", t.models.Wholeness.Encode(), 0o600),
	)
}

func (t *trainer) view() (*regions.Pixels, []*truth) {
	photos := t.segmented
	if t.random.Float64() < classesShare {
		photos = t.classed
	}
	return photos[t.random.IntN(len(photos))].see(sample.Random(t.random, 0.7, 1))
}

func (t *trainer) learnPairs() {
	var pairs learn.Examples
	judge := merge.Judge(merge.Guess)
	for round := range rounds {
		for range viewsPerRound {
			pixels, truths := t.view()
			merge.Grow(&pixels.Pixels, pixels.Cells, func(tree *merge.Tree, a, b int32, features []float32) float32 {
				// Large pairs are rare and matter most, so they are kept more often.
				smaller := float32(min(tree.Nodes[a].Area, tree.Nodes[b].Area))
				if t.random.Float32() < kernel.Sqrt(smaller/4000)*min(1, smaller/300+0.1) {
					if together, known := meanTogether(truths, tree, a, b); known {
						pairs.Add(features, together)
					}
				}
				return judge(tree, a, b, features)
			})
		}
		t.models.Pairs = pairs.Logistic(t.random, steps, 0.1, 32, 16)
		judge = t.models.Judge()
		covering, randIndex := t.score()
		log.Printf("round %d, %d pairs: held-out covering %.3f, Rand index %.3f", round+1, len(pairs.Targets), covering, randIndex)
	}
}

func meanTogether(truths []*truth, tree *merge.Tree, a, b int32) (mean float32, known bool) {
	var sum, count float32
	for _, truth := range truths {
		if cosine, known := truth.together(tree, a, b); known {
			sum, count = sum+cosine, count+1
		}
	}
	return sum / count, count > 0
}

func (t *trainer) learnWholeness() {
	const leastArea = 60
	var nodes learn.Examples
	for range 2 * viewsPerRound {
		pixels, truths := t.view()
		tree := merge.Grow(&pixels.Pixels, pixels.Cells, t.models.Judge())
		for i, node := range tree.Nodes {
			if node.Area > leastArea && t.random.Float32() < kernel.Sqrt(float32(node.Area)/10000) {
				var sum float32
				for _, truth := range truths {
					sum += truth.wholeness(tree, int32(i))
				}
				nodes.Add(tree.WholenessFeatures(nil, int32(i)), sum/float32(len(truths)))
			}
		}
	}
	t.models.Wholeness = nodes.Logistic(t.random, steps/2, 1, 32, 16)
}

func (t *trainer) score() (covering, randIndex float32) {
	for _, photo := range t.heldOut {
		pixels, truths := photo.see(sample.Plain())
		tree := merge.Grow(&pixels.Pixels, pixels.Cells, t.models.Judge())
		for _, truth := range truths {
			c, r := truth.agreement(tree, tree.Before(regions.BlobStop(tree)))
			each := float32(len(truths) * len(t.heldOut))
			covering, randIndex = covering+c/each, randIndex+r/each
		}
	}
	return covering, randIndex
}
