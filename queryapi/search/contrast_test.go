package search

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/queryapi/rank"
)

func withTexture(values ...byte) blob.Signature {
	photo := blob.NewSignature(1, 1)
	copy(photo.Region(0).Block(blob.TextureMix), values)
	return photo
}

// learnedAmong has an example learn in a library where all other photos are alike.
func learnedAmong(example, other blob.Signature) *rank.Likeness {
	term := &rank.Likeness{Parts: []rank.Part{{Share: 1, Target: *example.Region(0)}}, Weights: [blob.Blocks]float64{blob.TextureMix: 1}}
	(&learner{term: term}).learn([]pull{{example, 1}}, slices.Repeat([]blob.Signature{other}, contrastedWith))
	return term
}

func TestWhatEveryPhotoHasCountsForLess(t *testing.T) {
	term := learnedAmong(withTexture(100, 100), withTexture(100, 0, 100))
	common, rare := withTexture(120, 60), withTexture(60, 120)
	assert.Greater(t, term.Distance(common), 1.5*term.Distance(rare))
}

func TestLookAlikesStillMatchInALibraryOfThem(t *testing.T) {
	example, lookAlike := withTexture(112, 112, 5), withTexture(115, 110, 0, 5)
	term := learnedAmong(example, lookAlike)
	assert.Greater(t, rank.Score(term.Distance(lookAlike)), 0.95)
}
