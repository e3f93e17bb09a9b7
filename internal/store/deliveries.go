package store

import (
	"context"
	"time"
)

// Delivery says how far the feed has been passed on to one receiver.
type Delivery struct {
	Place   int64   `bson:"place"`   // of the last notice that was tried
	Retries []Retry `bson:"retries"` // the assets up to there that it has not taken
	Problem string  `bson:"problem"` // the latest refusal, while there are retries

	// One process at a time delivers: the holder of Claim, until ClaimEnds.
	Claim     string    `bson:"claim"`
	ClaimEnds time.Time `bson:"claim_ends"`
}

// Retry is an asset to announce again, as it stands by then.
type Retry struct {
	ID    string    `bson:"id"`
	Since time.Time `bson:"since"`
	Due   time.Time `bson:"due"`
}

// Deliveries are named by their receiver.
func (s *Store) Deliveries() Records[Delivery] { return Records[Delivery]{s, "deliveries"} }

// Holds reports whether a change that was once read is still part of the log's
// past. It is not if the store has since been emptied, or restored from before it.
func (s *Store) Holds(ctx context.Context, id string, seq int64) (bool, error) {
	found, err := s.Assets(ctx, []string{id})
	return found[id].Seq >= seq, err
}
