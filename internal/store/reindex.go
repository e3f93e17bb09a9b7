package store

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"

	"github.com/blobworld/blobworld/internal/asset"
)

// Reindex is an order to analyse assets again, which ingest works through.
type Reindex struct {
	ID    string      `bson:"id"`
	State asset.State `bson:"state"` // empty for all
	Seq   int64       `bson:"seq"`   // later generations are new enough
	After string      `bson:"after"` // the last id that was dealt with
	Left  int64       `bson:"left"`  // about how many are not yet queued
}

func (r Reindex) name() string { return cmp.Or(string(r.State), "all") }

// Reindexes are the orders in hand, one for each state.
func (s *Store) Reindexes() Records[Reindex] { return Records[Reindex]{s, "reindexes"} }

// OrderReindex returns how many assets the order covers.
func (s *Store) OrderReindex(ctx context.Context, state asset.State) (int64, error) {
	head, err := s.Head(ctx)
	order := Reindex{ID: rand.Text(), State: state, Seq: head.Seq, Left: head.Counts[state]}
	if state == "" {
		order.Left = head.Counts.Total() - head.Counts[asset.Pending]
	}
	if err != nil || order.Left == 0 {
		return 0, err
	}
	return order.Left, s.Reindexes().Put(ctx, order.name(), order)
}

// AdvanceReindex saves an order's progress, unless another has replaced it.
func (s *Store) AdvanceReindex(ctx context.Context, order Reindex, done bool) error {
	if done {
		return s.Reindexes().DeleteIf(ctx, order.name(), func(held Reindex) bool { return held.ID == order.ID })
	}
	err := s.Reindexes().Update(ctx, order.name(), func(held *Reindex, _ bool) error {
		if held.ID != order.ID {
			return ErrNotFound
		}
		*held = order
		return nil
	})
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	return err
}
