package faults

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"math/rand/v2"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/blobworld/blobworld/internal/testbed"
	"github.com/blobworld/blobworld/queryapi/client"
	"github.com/blobworld/blobworld/queryapi/resource"
)

var (
	changes = flag.Int("changes", 0, "length of each test's stream of changes; 0 skips the tests")
	seed    = flag.Uint64("seed", 1, "of the streams, and of the order of the faults")
)

const (
	program = "github.com/blobworld/blobworld/cmd/blobworld"
	writers = 4
	groups  = 3
)

// shelf is a source that can be written to.
type shelf interface {
	put(ctx context.Context, key string, data []byte) error
	remove(ctx context.Context, key string) error
}

// photo is what has been acknowledged of one asset.
type photo struct {
	id, key  string // no key if its bytes go to the API
	revision int    // of its picture; 0 while there is none
	label    int    // 0 for none
	// revived marks a watched file that was removed and came back. Its labels go
	// only if ingest saw it gone, so both outcomes are right.
	revived bool
}

// library changes a source as its users would, and remembers what it was told is done.
type library struct {
	t        *testing.T
	source   shelf
	replicas []client.Client
	pushed   bool
	photos   []*photo
	random   *rand.Rand
	step     int
}

func newLibrary(t *testing.T, size int, source shelf, pushed bool, replicas ...client.Client) *library {
	l := &library{t: t, source: source, pushed: pushed, replicas: replicas, random: rand.New(rand.NewPCG(*seed, 0))}
	for i := range max(size, 4*writers) {
		p := &photo{id: fmt.Sprintf("set %d/é+%d%%", i%7, i)}
		if i%5 > 0 {
			p.key = p.id
		}
		if pushed {
			p.id = fmt.Sprint(i)
		}
		l.photos = append(l.photos, p)
	}
	return l
}

// size tells the pictures of 16,384 revisions in a row apart.
func size(revision int) image.Point { return image.Pt(48+revision%128, 48+revision/128%128) }

func picture(revision int) []byte {
	random, img := rand.New(rand.NewPCG(uint64(revision), 0)), image.NewRGBA(image.Rectangle{Max: size(revision)})
	shade := func() color.RGBA {
		return color.RGBA{uint8(random.Uint32()), uint8(random.Uint32()), uint8(random.Uint32()), 255}
	}
	paints, split := [2]color.RGBA{shade(), shade()}, 12+random.IntN(24)
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			img.SetRGBA(x, y, paints[min(y/split, 1)])
		}
	}
	var data bytes.Buffer
	jpeg.Encode(&data, img, nil)
	return data.Bytes()
}

func marks(label int) resource.Fields {
	if label == 0 {
		return resource.Fields{}
	}
	return resource.Fields{Labels: map[string][]string{"step": {fmt.Sprint(label)}}, Groups: []string{fmt.Sprint("group", label%groups)}}
}

// play starts some changes, spread over a time. Each asset has one writer, so its changes keep their order.
func (l *library) play(count int, over time.Duration) (wait func()) {
	var scripts [writers][]func()
	for range count {
		l.step++
		// Squaring makes some assets change again before they are analysed.
		index, step, roll := int(float64(len(l.photos))*l.random.Float64()*l.random.Float64()), l.step, l.random.IntN(10)
		scripts[index%writers] = append(scripts[index%writers], func() { l.change(l.photos[index], step, roll) })
	}
	var playing sync.WaitGroup
	for _, script := range scripts {
		playing.Go(func() {
			for _, change := range script {
				next := time.After(over / time.Duration(len(script)))
				change()
				<-next
			}
		})
	}
	l.t.Cleanup(playing.Wait)
	return playing.Wait
}

func (l *library) change(p *photo, step, roll int) {
	switch watched := p.key != "" && !l.pushed; {
	case p.revision == 0 || roll < 4:
		p.revision = step
		fields := marks(p.label)
		fields.Key, fields.Version = p.key, int64(step)
		l.insist(func(ctx context.Context, api client.Client) (err error) {
			if p.key == "" {
				_, err = api.Upload(ctx, p.id, picture(step), fields)
			} else if err = l.source.put(ctx, p.key, picture(step)); err == nil && !watched {
				_, err = api.Put(ctx, p.id, fields)
			}
			return err
		})
	case roll < 6:
		p.revision, p.revived = 0, watched
		if !watched {
			p.label = 0
		}
		l.insist(func(ctx context.Context, api client.Client) (err error) {
			if !watched {
				_, err = api.Delete(ctx, p.id, int64(step))
			}
			if err == nil && p.key != "" {
				err = l.source.remove(ctx, p.key)
			}
			return err
		})
	default:
		fields := marks(step)
		fields.Version = int64(step)
		l.insist(func(ctx context.Context, api client.Client) error {
			_, err := api.Patch(ctx, p.id, fields)
			if problem, ok := errors.AsType[*client.Problem](err); ok && problem.Status == http.StatusNotFound && watched {
				return nil // ingest has not seen it yet
			} else if err == nil {
				p.label = step
			}
			return err
		})
	}
}

// insist repeats a write on one replica after another, as a DAM would, until it is acknowledged.
func (l *library) insist(write func(context.Context, client.Client) error) {
	ctx, cancel := context.WithTimeout(l.t.Context(), testbed.Patience)
	defer cancel()
	for try := rand.IntN(2); l.t.Context().Err() == nil; try++ {
		err := write(ctx, l.replicas[try%len(l.replicas)])
		if _, refused := errors.AsType[*client.Problem](err); err == nil || ctx.Err() != nil || refused && !client.IsBusy(err) {
			assert.NoError(l.t, err)
			return
		}
		time.Sleep(200 * time.Millisecond)
	}
}

// fault breaks something, and mends it again after calling meanwhile.
type fault struct {
	name   string
	strike func(meanwhile func())
}

// endure plays the whole stream, and strikes each fault in the middle of a part of it.
func (l *library) endure(faults []fault, rounds int) {
	const part, outage = 3 * time.Second, 1500 * time.Millisecond
	parts := rounds * len(faults)
	for range rounds {
		for _, i := range l.random.Perm(len(faults)) {
			wait := l.play((*changes+parts-1)/parts, part)
			time.Sleep(part / 3)
			l.t.Log(time.Now().Format(time.TimeOnly), faults[i].name)
			faults[i].strike(func() { time.Sleep(outage) })
			wait()
		}
	}
}

func skipUnlessAsked(t *testing.T) (rounds int) {
	if *changes == 0 {
		t.Skip("run by make test-faults")
	}
	return 1 + *changes/2000
}
