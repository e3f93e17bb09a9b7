package regions

import (
	_ "embed"
	"sync"

	"github.com/blobworld/blobworld/internal/network"
	"github.com/blobworld/blobworld/segmenter/merge"
)

// Models are what segmentation has learned; internal/train/regions makes them.
type Models struct {
	// Pairs gives the logit that two neighbours belong together.
	Pairs network.Network
	// Wholeness gives the logit of a node's overlap with one whole thing.
	Wholeness network.Network
}

var (
	//go:embed models/pairs.bin
	pairsModel []byte
	//go:embed models/wholeness.bin
	wholenessModel []byte
)

// Embedded returns the models that are built in.
var Embedded = sync.OnceValue(func() Models {
	return Models{Pairs: network.MustDecode(pairsModel), Wholeness: network.MustDecode(wholenessModel)}
})

// Judge returns a judge for one goroutine.
func (m Models) Judge() merge.Judge {
	runner := m.Pairs.Runner()
	return func(_ *merge.Tree, _, _ int32, features []float32) float32 { return runner.Run(features)[0] }
}
