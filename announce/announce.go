// Package announce tells a DAM what became of its assets, by webhook and on NATS.
//
// It reads the store's feed, and keeps its place there. So an outage of either
// side loses nothing, and a receiver may get a message twice.
package announce

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"log/slog"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/blobworld/blobworld/internal/asset"
	"github.com/blobworld/blobworld/internal/pace"
	"github.com/blobworld/blobworld/internal/store"
)

const (
	pollPause   = 500 * time.Millisecond
	pageSize    = 500
	sendsAtOnce = 4

	// A round starts messages for roundTime, so it ends within its claim.
	roundTime   = 5 * time.Second
	sendTimeout = 15 * time.Second
	claimLife   = roundTime + sendTimeout + 5*time.Second

	// A message that is refused holds up no other, until maxRetries wait. Then the
	// receiver is taken to be down, and the rest stays in the feed.
	maxRetries   = 1000
	firstBackoff = 2 * time.Second
	maxBackoff   = 5 * time.Minute
	giveUpAfter  = 72 * time.Hour
)

var errClaimed = errors.New("another process is delivering")

// Announcer passes the feed on to one receiver. Any number may run.
type Announcer struct {
	Name  string // under which its place is kept
	Store *store.Store
	// Send returns nil once the receiver has a message.
	Send func(ctx context.Context, id, event string, body []byte) error
	Log  *slog.Logger
}

// Run works until ctx ends.
func (a Announcer) Run(ctx context.Context) {
	more := pace.NewBell()
	pace.EveryOrWhen(ctx, pollPause, more, a.Log, "announce by "+a.Name, func(ctx context.Context) error {
		behind, err := a.round(ctx, time.Now())
		if behind {
			more.Ring()
		}
		return err
	})
}

// round writes nothing unless there is something to send.
func (a Announcer) round(ctx context.Context, now time.Time) (behind bool, err error) {
	state, err := a.Store.Deliveries().GetOrZero(ctx, a.Name)
	if err != nil || now.Before(state.ClaimEnds) {
		return false, err
	}
	due, err := a.due(ctx, &state, now)
	if err != nil || len(due) == 0 {
		return false, err
	}
	claim := rand.Text()
	err = a.Store.Deliveries().Update(ctx, a.Name, func(held *store.Delivery, _ bool) error {
		if held.Claim != state.Claim || !held.ClaimEnds.Equal(state.ClaimEnds) {
			return errClaimed
		}
		held.Claim, held.ClaimEnds = claim, time.Now().Add(claimLife)
		return nil
	})
	if err == nil {
		outcomes := a.send(ctx, due)
		a.record(&state, due, outcomes, now)
		behind = len(due) >= pageSize || len(outcomes) < len(due)
		err = a.release(ctx, claim, state)
	}
	if errors.Is(err, errClaimed) {
		return false, nil
	}
	return behind, err
}

// release saves a round's progress, also when the process is stopping.
func (a Announcer) release(ctx context.Context, claim string, state store.Delivery) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), roundTime)
	defer cancel()
	state.Claim, state.ClaimEnds = claim, time.Time{}
	return a.Store.Deliveries().Update(ctx, a.Name, func(held *store.Delivery, _ bool) error {
		if held.Claim != claim {
			return errClaimed
		}
		*held = state
		return nil
	})
}

// due lists what to send, each asset once: new notices in the feed's order, then retries.
func (a Announcer) due(ctx context.Context, state *store.Delivery, now time.Time) (due []store.Notice, err error) {
	retries, err := a.dueRetries(ctx, state, now)
	if room := min(pageSize, maxRetries-len(state.Retries)); room > 0 && err == nil {
		due, err = a.Store.Feed(ctx, state.Place, room)
	}
	// A retry whose asset has changed since it was read is in the feed too.
	retries = slices.DeleteFunc(retries, func(retry store.Notice) bool {
		return slices.ContainsFunc(due, func(n store.Notice) bool { return n.ID == retry.ID })
	})
	return append(due, retries...), err
}

func (a Announcer) dueRetries(ctx context.Context, state *store.Delivery, now time.Time) (due []store.Notice, err error) {
	var ids []string
	for _, retry := range state.Retries {
		if !retry.Due.After(now) {
			ids = append(ids, retry.ID)
		}
	}
	if len(ids) == 0 {
		return nil, nil
	}
	notices, err := a.Store.Notices(ctx, ids)
	for _, id := range ids {
		if n := notices[id]; n.State == asset.Pending || n.Place > state.Place {
			// It has changed since, and the feed will bring it again.
			state.Retries = slices.DeleteFunc(state.Retries, func(r store.Retry) bool { return r.ID == id })
		} else {
			due = append(due, n)
		}
	}
	return due, err
}

// send gives the outcomes of as many notices, from the first on, as it had time for.
func (a Announcer) send(ctx context.Context, notices []store.Notice) []error {
	outcomes, end, started := make([]error, len(notices)), time.Now().Add(roundTime), 0
	var sends errgroup.Group
	sends.SetLimit(sendsAtOnce)
	for i, n := range notices {
		if ctx.Err() != nil || time.Now().After(end) {
			break
		}
		started++
		sends.Go(func() error {
			ctx, cancel := context.WithDeadline(ctx, end.Add(sendTimeout))
			defer cancel()
			change := Show(n)
			body, err := json.Marshal(change)
			if err == nil {
				err = a.Send(ctx, messageID(n), change.Type, body)
			}
			outcomes[i] = err
			return nil
		})
	}
	_ = sends.Wait() // the errors are in outcomes
	return outcomes[:started]
}

// record moves the place on, and books a retry for each refusal. Its pause is as
// long as the asset has been refused for, so the pauses double.
func (a Announcer) record(state *store.Delivery, notices []store.Notice, outcomes []error, now time.Time) {
	before := state.Problem
	for i, refusal := range outcomes {
		n, since := notices[i], now
		state.Place = max(state.Place, n.Place)
		if at := slices.IndexFunc(state.Retries, func(r store.Retry) bool { return r.ID == n.ID }); at >= 0 {
			since = state.Retries[at].Since
			state.Retries = slices.Delete(state.Retries, at, at+1)
		}
		switch refused := now.Sub(since); {
		case refusal == nil:
		case refused > giveUpAfter:
			a.Log.Error("gave up an announcement; the change feed still has it", "by", a.Name, "asset", n.ID, "error", refusal)
		default:
			state.Problem = refusal.Error()
			state.Retries = append(state.Retries, store.Retry{ID: n.ID, Since: since, Due: now.Add(min(max(refused, firstBackoff), maxBackoff))})
		}
	}
	if len(state.Retries) == 0 {
		state.Problem = ""
	} else if before == "" {
		a.Log.Warn("will announce again", "by", a.Name, "error", state.Problem)
	}
}
