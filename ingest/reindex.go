package ingest

import (
	"context"

	"github.com/blobworld/blobworld/internal/asset"
	"github.com/blobworld/blobworld/internal/store"
)

// reindexWindow is the most assets that a reindex makes pending at once. The
// rest of the library stays searchable meanwhile.
const reindexWindow = 500

// reindex takes the next step of each reindex that was ordered.
func (in Ingest) reindex(ctx context.Context) error {
	orders, err := in.Store.Reindexes().List(ctx, "")
	if err != nil || len(orders) == 0 {
		return err
	}
	// Analysing what the source has lost would only take it out of the index.
	if scan, err := in.Store.LastScan(ctx); err != nil || scan.Held > 0 {
		return err
	}
	for _, order := range orders {
		if err := in.advance(ctx, order.Value); err != nil {
			return err
		}
	}
	return nil
}

func (in Ingest) advance(ctx context.Context, order store.Reindex) error {
	head, err := in.Store.Head(ctx)
	room := reindexWindow - int(head.Counts[store.Reindexing])
	if err != nil || room < reindexWindow/4 {
		return err
	}
	assets, err := in.Store.List(ctx, store.Page{State: order.State, After: order.After, Limit: room})
	if err != nil {
		return err
	}
	var wants []store.Want
	for _, a := range assets {
		if order.After = a.ID; a.State != asset.Pending && a.Generation <= order.Seq {
			wants = append(wants, store.Want{ID: a.ID, Generation: a.Generation, Again: true, Reindex: true})
		}
	}
	outcomes, err := in.Apply(ctx, wants...)
	if err != nil {
		return err
	}
	// The feeder would come to them only after the whole backfill, and they cannot be found until then.
	if head.Counts[asset.Pending] >= queueDepth {
		in.queueIf(ctx, outcomes, func(a asset.Asset) bool { return a.Reindexed })
	}
	order.Left = max(order.Left-int64(len(wants)), 1)
	return in.Store.AdvanceReindex(ctx, order, len(assets) < room)
}
