// Package follow keeps a ranking index in step with the store's change log.
package follow

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/asset"
	"github.com/blobworld/blobworld/internal/pace"
	"github.com/blobworld/blobworld/internal/store"
	"github.com/blobworld/blobworld/queryapi/rank"
)

const (
	pollPause = 250 * time.Millisecond
	// The pages under way, and the garbage that they leave, set the peak of memory beside the index.
	pageSize = 1000
)

// ErrBehind reports an index that is still loading, or cannot keep up.
var ErrBehind = errors.New("the index is still catching up with the store")

// Follower is safe for concurrent use.
type Follower struct {
	store   *store.Store
	log     *slog.Logger
	bell    pace.Bell
	current atomic.Pointer[view]
	meter   meter

	// last is the latest change that was applied. Only Run touches it.
	last store.Change
}

// view is an index that holds every change up to seq.
type view struct {
	index    *rank.Index
	seq      int64
	replaced chan struct{}
}

// New returns a follower with an empty index.
func New(s *store.Store, log *slog.Logger) *Follower {
	f := &Follower{store: s, log: log, bell: pace.NewBell()}
	f.current.Store(&view{index: rank.NewIndex(), replaced: make(chan struct{})})
	return f
}

// Run loads the index and follows the log until ctx ends.
func (f *Follower) Run(ctx context.Context) {
	pace.EveryOrWhen(ctx, pollPause, f.bell, f.log, "follow the change log", f.catchUp)
}

// At returns the index once it holds the change numbered seq, or ErrBehind if
// ctx ends first.
func (f *Follower) At(ctx context.Context, seq int64) (*rank.Index, error) {
	for {
		v := f.current.Load()
		if v.seq >= seq {
			return v.index, nil
		}
		f.bell.Ring()
		select {
		case <-v.replaced:
		case <-ctx.Done():
			return nil, ErrBehind
		}
	}
}

// Seq numbers the latest change that the index holds.
func (f *Follower) Seq() int64 { return f.current.Load().seq }

// Rate is the number of assets settled a second of late.
func (f *Follower) Rate() float64 { return f.meter.rate() }

func (f *Follower) catchUp(ctx context.Context) error {
	head, err := f.store.Head(ctx)
	if err != nil {
		return err
	}
	f.meter.observe(time.Now(), head.Settled, head.Counts[asset.Pending] > 0)
	if rewound, err := f.rewound(ctx, head); err != nil {
		return err
	} else if rewound {
		f.log.Warn("the store has gone back in time, so the index is loaded again")
		f.last = store.Change{}
		f.show(rank.NewIndex())
	}
	if head.Seq == f.last.Seq {
		return nil
	}
	return f.read(ctx)
}

// rewound notices a store that was restored from a backup or emptied: it no
// longer has the last change that was read from it.
func (f *Follower) rewound(ctx context.Context, head store.Head) (bool, error) {
	if head.Seq < f.last.Seq || f.last.Seq == 0 {
		return f.last.Seq > 0, nil
	}
	holds, err := f.store.Holds(ctx, f.last.ID, f.last.Seq)
	return !holds, err
}

// read applies the log up to its end, fetching each page while it applies the one before.
func (f *Follower) read(ctx context.Context) (err error) {
	pages := make(chan []store.Change)
	go func(after int64) {
		defer close(pages)
		for {
			var page []store.Change
			if page, err = f.store.Changes(ctx, after, pageSize); err != nil || len(page) == 0 {
				return
			}
			if pages <- page; len(page) < pageSize {
				return
			}
			after = page[len(page)-1].Seq
		}
	}(f.last.Seq)

	index := f.current.Load().index
	for page := range pages {
		for _, change := range page {
			f.apply(index, change)
		}
		f.last = page[len(page)-1]
		f.show(index)
	}
	if err != nil {
		return fmt.Errorf("read the change log: %w", err)
	}
	return nil
}

func (f *Follower) apply(index *rank.Index, change store.Change) {
	if change.State != asset.Indexed {
		index.Delete(change.ID)
		return
	}
	err := index.Put(rank.Entry{ID: change.ID, Signature: change.Signature, Labels: change.Labels, Groups: change.Groups})
	// The next scan queues what another version of the analysis made.
	if err != nil && !errors.Is(err, blob.ErrOtherAnalysis) {
		f.log.Error("left an asset out of the index", "asset", change.ID, "error", err)
	}
}

func (f *Follower) show(index *rank.Index) {
	close(f.current.Swap(&view{index, f.last.Seq, make(chan struct{})}).replaced)
}
