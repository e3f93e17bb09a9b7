package library

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/network"
	"github.com/blobworld/blobworld/queryapi/rank"
)

// Library is a mixture of Gaussians for scenes and another for regions. A drawn
// photo follows the plan of a real one: it has the same survey and boxes, and
// each of its compared numbers is drawn afresh from the cluster that the real ones are in.
type Library struct {
	plans []plan
}

type plan struct {
	photo   blob.Signature
	scene   *gaussian
	regions []*gaussian
}

func compared() int {
	_, to := blob.Block(blob.Blocks - 1).Span()
	return to
}

func signed(stored []byte) []float64 {
	values := make([]float64, len(stored))
	for k, value := range stored {
		values[k] = float64(int8(value))
	}
	return values
}

// Fit fits a library to real photos.
func Fit(photos []blob.Signature) *Library {
	var scenes, regions [][]float64
	for _, photo := range photos {
		scenes = append(scenes, signed(photo.Scene()[:]))
		for r := range photo.Regions() {
			regions = append(regions, signed(photo.Region(r)[:compared()]))
		}
	}
	l, sceneClusters, regionClusters := &Library{}, fitMixture(scenes), fitMixture(regions)
	for i, photo := range photos {
		l.plans = append(l.plans, plan{photo, sceneClusters[i], regionClusters[:photo.Regions()]})
		regionClusters = regionClusters[photo.Regions():]
	}
	return l
}

// Shares are the parts of the library that the label "share" picks out, by its value.
func Shares() map[string]float64 {
	return map[string]float64{"0.1%": 0.001, "1%": 0.01, "10%": 0.1, "50%": 0.5, "100%": 1}
}

// idFormat is as long as a typical key.
const idFormat = "library/shoot-%04d/IMG_%07d.jpg"

// ID names the photo with a number. The names are in no order.
func ID(number int) string { return fmt.Sprintf(idFormat, number*7919%2000, number) }

// Number is the inverse of ID.
func Number(id string) (number int, ok bool) {
	_, err := fmt.Sscanf(id, idFormat, new(int), &number)
	return number, err == nil
}

// Draw returns the photo with a number, which is the same every time.
func (l *Library) Draw(number int) rank.Entry {
	random := rand.New(rand.NewPCG(uint64(number), 1))
	p := &l.plans[random.IntN(len(l.plans))]
	photo := slices.Clone(p.photo)
	var values, room [max(blob.SceneSize, blob.DescriptorSize) + 1]float32
	storeUnit := func(stored []byte, values []float32) {
		network.Normalize(values)
		blob.Quantize(stored, values, blob.MixSteps)
	}
	p.scene.draw(random, values[:blob.SceneSize], room[:])
	storeUnit(photo.Scene()[:], values[:blob.SceneSize])
	for r, cluster := range p.regions {
		cluster.draw(random, values[:compared()], room[:])
		for b := range blob.Block(blob.Blocks) {
			from, to := b.Span()
			switch stored := photo.Region(r).Block(b); b {
			case blob.ColorMix, blob.TextureMix:
				storeUnit(stored, values[from:to])
			case blob.Position: // must stay in its box
			default:
				blob.Quantize(stored, values[from:to], 1)
			}
		}
	}
	entry := rank.Entry{
		ID: ID(number), Signature: photo, Groups: []string{fmt.Sprint("team-", random.IntN(10))},
		Labels: map[string][]string{"shoot": {fmt.Sprint(number / 500)}},
	}
	chance := random.Float64()
	for value, share := range Shares() {
		if chance < share {
			entry.Labels["share"] = append(entry.Labels["share"], value)
		}
	}
	return entry
}

// Batches draws the photos numbered from up to to, on every core, and passes them on in order.
func (l *Library) Batches(from, to int, use func([]rank.Entry) error) error {
	const size = 1000
	for ; from < to; from += size {
		batch, cores := make([]rank.Entry, min(size, to-from)), runtime.GOMAXPROCS(0)
		var workers sync.WaitGroup
		for core := range cores {
			workers.Go(func() {
				for i := core; i < len(batch); i += cores {
					batch[i] = l.Draw(from + i)
				}
			})
		}
		workers.Wait()
		if err := use(batch); err != nil {
			return err
		}
	}
	return nil
}
