package ingest

import (
	"context"
	"slices"
	"time"

	"github.com/blobworld/blobworld/internal/asset"
	"github.com/blobworld/blobworld/internal/pace"
)

const (
	// queueDepth is about the most backfill that NATS holds. The rest waits in the store.
	queueDepth = 2000
	feedPause  = 500 * time.Millisecond
	// rewindPause is the least time between passes over the pending assets.
	rewindPause = 10 * time.Second
)

// feeder keeps the job queue topped up from the pending assets. It goes over
// them again and again, so a job that NATS lost or gave up on comes back; NATS
// itself refuses one that it still holds.
type feeder struct {
	Ingest
	bell    pace.Bell
	cursor  int64
	rewound time.Time
}

func (f *feeder) run(ctx context.Context) {
	f.rewound = time.Now()
	pace.EveryOrWhen(ctx, feedPause, f.bell, f.Log, "queue pending assets", f.feed)
}

func (f *feeder) feed(ctx context.Context) error {
	for {
		backlog, err := f.Bus.Backlog(ctx)
		if err != nil || backlog.Jobs+backlog.Results >= queueDepth {
			return err
		}
		pending, err := f.Store.Pending(ctx, f.cursor, batchSize)
		if err != nil {
			return err
		}
		if len(pending) == 0 {
			// An asset whose result is on its way is pending too, and needs no second job.
			if backlog.Results > 0 || time.Since(f.rewound) < rewindPause {
				return nil
			}
			f.cursor, f.rewound = 0, time.Now()
			continue
		}
		if err := f.Bus.PublishJobs(ctx, f.unqueued(pending)); err != nil {
			return err
		}
		f.cursor = pending[len(pending)-1].Seq
	}
}

// unqueued leaves out the live assets that Apply has just queued, since their
// jobs may be done already. The next pass catches any that it failed to.
func (f *feeder) unqueued(pending []asset.Asset) []asset.Asset {
	return slices.DeleteFunc(slices.Clone(pending), func(a asset.Asset) bool {
		return a.Live && a.Changed.After(f.rewound.Add(-feedPause)) && a.Changed.Before(time.Now())
	})
}
