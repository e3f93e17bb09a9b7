package queryapi

import (
	"context"
	"math"
	"time"

	"github.com/blobworld/blobworld/internal/asset"
	"github.com/blobworld/blobworld/internal/store"
	"github.com/blobworld/blobworld/queryapi/rank"
	"github.com/blobworld/blobworld/queryapi/resource"
)

// storeTimeout is how long a request waits for the store, or for the index to catch up with it.
const storeTimeout = 5 * time.Second

// indexAt waits until the index holds a change. Every answer that calls an asset
// indexed goes through it, so the next search on this server finds that asset.
func (s *service) indexAt(ctx context.Context, seq int64) (*rank.Index, error) {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	return s.follower.At(ctx, seq)
}

// current returns the store's head, and an index that holds all changes up to it.
func (s *service) current(ctx context.Context) (store.Head, *rank.Index, error) {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	head, err := s.Store.Head(ctx)
	if err != nil {
		return head, nil, err
	}
	index, err := s.follower.At(ctx, head.Seq)
	return head, index, err
}

func (s *service) status(ctx context.Context, _ *struct{}) (*jsonBody[resource.Status], error) {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	if seen := scope(ctx); seen.Restricted {
		counts, err := s.Store.CountIn(ctx, seen.Groups)
		if err == nil {
			_, _, err = s.current(ctx)
		}
		return &jsonBody[resource.Status]{withCounts(resource.Status{}, counts)}, err
	}
	// The work in hand is read first: if it has finished, the counts hold all that it found.
	status, err := s.workInHand(ctx)
	if err != nil {
		return nil, err
	}
	head, _, err := s.current(ctx)
	if err != nil {
		return nil, err
	}
	status = withCounts(status, head.Counts)
	if rate := s.follower.Rate(); rate > 0 && status.Pending > 0 {
		status.Rate, status.SecondsLeft = math.Round(rate*100)/100, int64(math.Ceil(float64(status.Pending+status.Reindexing)/rate))
	}
	return &jsonBody[resource.Status]{status}, nil
}

func (s *service) workInHand(ctx context.Context) (status resource.Status, err error) {
	scan, err := s.Store.LastScan(ctx)
	if err != nil {
		return status, err
	}
	if scan.Examples = nil; !scan.Started.IsZero() {
		status.Scan, status.Scanning = new(ShowScan(scan)), scan.Finished.IsZero()
	}
	reindexes, err := s.Store.Reindexes().List(ctx, "")
	if err != nil {
		return status, err
	}
	for _, order := range reindexes {
		status.Reindexing += order.Value.Left
	}
	status.LastEvent, err = s.Store.LastEvent(ctx)
	return status, err
}

func withCounts(status resource.Status, counts store.Counts) resource.Status {
	status.Pending, status.Indexed, status.Failed, status.Skipped = counts[asset.Pending], counts[asset.Indexed], counts[asset.Failed], counts[asset.Skipped]
	status.Total, status.Flagged = counts.Total(), counts[store.Flagged]
	return status
}
