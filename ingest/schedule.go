package ingest

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"sync/atomic"
	"time"

	"github.com/blobworld/blobworld/internal/pace"
	"github.com/blobworld/blobworld/internal/store"
)

// Unless an interval is set, scans take about a hundredth of the time. So a
// small source without notifications is followed closely, and a large one is spared.
const (
	pausePerScan = 100
	minPause     = 30 * time.Second
	maxPause     = 15 * time.Minute
)

// abandonedAfter is how long an ordered scan may be silent before another ingest starts it again.
const abandonedAfter = time.Minute

// schedule decides when to scan.
type schedule struct {
	Ingest
	bell  pace.Bell   // asks for a scan now
	found pace.Bell   // rung when a scan may have added assets
	deaf  atomic.Bool // part of the folder cannot be watched
}

func (s *schedule) run(ctx context.Context) {
	for ctx.Err() == nil {
		start := time.Now()
		err := s.scan(ctx, store.Scan{})
		if err != nil && ctx.Err() == nil {
			s.Log.Warn("the scan is incomplete", "error", err)
		}
		select {
		case <-ctx.Done():
		case <-s.bell:
		case <-time.After(s.pause(time.Since(start), err)):
		}
	}
}

func (s *schedule) scan(ctx context.Context, order store.Scan) error {
	return s.Scan(ctx, order, func(report store.Scan) error {
		s.found.Ring()
		return s.Store.ReportScan(ctx, report)
	})
}

// runOrdered takes up the scans that no ingest is working on.
func (s *schedule) runOrdered(ctx context.Context) error {
	orders, err := s.Store.OrderedScans().List(ctx, "")
	if err != nil {
		return err
	}
	unattended := func(scan store.Scan) bool {
		return scan.Finished.IsZero() && time.Since(scan.Reported) > abandonedAfter
	}
	for _, order := range orders {
		if !unattended(order.Value) {
			continue
		}
		err := s.Store.OrderedScans().Update(ctx, order.Name, func(scan *store.Scan, found bool) error {
			if !found || !unattended(*scan) {
				return store.ErrExists
			}
			scan.Reported = time.Now()
			return nil
		})
		if err == nil {
			_ = s.scan(ctx, order.Value) // its report tells whoever asked
		} else if !errors.Is(err, store.ErrExists) {
			return err
		}
	}
	return nil
}

func (s *schedule) pause(took time.Duration, failure error) time.Duration {
	pause := cmp.Or(s.ScanInterval, min(max(pausePerScan*took, minPause), maxPause))
	if failure != nil && !errors.Is(failure, fs.ErrPermission) && !errors.Is(failure, ErrBrake) || s.deaf.Load() {
		return min(pause, max(minPause, took))
	}
	return pause
}
