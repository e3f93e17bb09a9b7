package ingest

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"sync/atomic"
	"time"

	"github.com/blobworld/blobworld/internal/pace"
)

// Unless an interval is set, scans take about a hundredth of the time. So a
// small source without notifications is followed closely, and a large one is spared.
const (
	pausePerScan = 100
	minPause     = 30 * time.Second
	maxPause     = 15 * time.Minute
)

// schedule decides when to scan.
type schedule struct {
	Ingest
	bell  pace.Bell   // asks for a scan now
	found pace.Bell   // rung when a scan adds assets
	deaf  atomic.Bool // part of the folder cannot be watched
}

func (s *schedule) run(ctx context.Context) {
	for ctx.Err() == nil {
		start := time.Now()
		err := s.scan(ctx, s.found)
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

func (s *schedule) pause(took time.Duration, failure error) time.Duration {
	pause := cmp.Or(s.ScanInterval, min(max(pausePerScan*took, minPause), maxPause))
	if failure != nil && !errors.Is(failure, fs.ErrPermission) || s.deaf.Load() {
		return min(pause, max(minPause, took))
	}
	return pause
}
