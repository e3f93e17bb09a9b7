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
	// The scan is read first: if it has finished, the counts hold all that it found.
	scan, err := s.Store.LastScan(ctx)
	if err != nil {
		return nil, err
	}
	head, _, err := s.current(ctx)
	if err != nil {
		return nil, err
	}
	status := resource.Status{
		Pending: head.Counts[asset.Pending], Indexed: head.Counts[asset.Indexed],
		Failed: head.Counts[asset.Failed], Skipped: head.Counts[asset.Skipped],
	}
	status.Total = status.Pending + status.Indexed + status.Failed + status.Skipped
	if !scan.Started.IsZero() {
		status.Scan, status.Scanning = new(resource.Scan(scan)), scan.Finished.IsZero()
	}
	if rate := s.follower.Rate(); rate > 0 && status.Pending > 0 {
		status.Rate, status.SecondsLeft = math.Round(rate*100)/100, int64(math.Ceil(float64(status.Pending)/rate))
	}
	return &jsonBody[resource.Status]{status}, nil
}
