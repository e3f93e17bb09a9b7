package store

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"
	"go.mongodb.org/mongo-driver/v2/mongo/readconcern"
	"golang.org/x/sync/semaphore"
)

// appName tells our sessions from those of other programs with the same user.
const appName = "blobworld"

const (
	writeConflictCode = 112
	// turnPause is about the longest between two tries for a turn. The driver's own
	// pauses grow to half a second, and would seldom meet a gap in a backfill.
	turnPause = 10 * time.Millisecond
	// abandonedAfter is how long an open transaction may be silent before a waiting process ends it.
	abandonedAfter = 3 * time.Second
)

var errNotOurTurn = errors.New("other processes keep the store busy")

// transact runs work in a transaction. Work starts with a write that all writers
// make, which fails at once while another process has its turn.
func (s *mongoDB) transact(ctx context.Context, queue *semaphore.Weighted, work func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, 2*mongoTimeout)
	defer cancel()
	if err := queue.Acquire(ctx, 1); err != nil {
		return err
	}
	defer queue.Release(1)
	for looked := time.Now(); ; {
		start := time.Now()
		if err := s.attempt(ctx, work); !errors.Is(err, errNotOurTurn) {
			return err
		}
		// A server that is slow to refuse is overloaded, and is asked less often.
		pause := turnPause/2 + rand.N(turnPause/2) + min(2*time.Since(start), time.Second)
		if time.Since(looked) > abandonedAfter/3 {
			s.endAbandoned(ctx)
			looked = time.Now()
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("%w: %w", errNotOurTurn, ctx.Err())
		case <-time.After(pause):
		}
	}
}

func (s *mongoDB) attempt(ctx context.Context, work func(context.Context) error) error {
	session, err := s.client.StartSession()
	if err != nil {
		return err
	}
	defer session.EndSession(context.WithoutCancel(ctx))
	start := time.Now()
	_, err = session.WithTransaction(ctx, func(ctx context.Context) (any, error) {
		err := work(ctx)
		if refusal, ok := errors.AsType[mongo.ServerError](err); ok && refusal.HasErrorCode(writeConflictCode) {
			err = errNotOurTurn
		}
		return nil, err
	}, options.Transaction().SetReadConcern(readconcern.Snapshot()))
	if err == nil && time.Since(start) > 4*turnPause {
		time.Sleep(turnPause) // a run of long commits leaves gaps for other processes
	}
	return err
}

// endAbandoned aborts the transactions of processes that were killed, which MongoDB
// would let block all writers for a minute or more. A process that was only slow
// tries again. Users may list and kill their own sessions; where that fails, the
// minute has to pass.
func (s *mongoDB) endAbandoned(ctx context.Context) {
	admin := s.client.Database("admin", options.Database().SetReadConcern(readconcern.Local()))
	cursor, err := admin.Aggregate(ctx, bson.A{
		bson.M{"$currentOp": bson.M{"idleSessions": true}},
		bson.M{"$match": bson.M{"type": "idleSession", "appName": appName, "transaction.timeInactiveMicros": bson.M{"$gt": abandonedAfter.Microseconds()}}},
		bson.M{"$replaceWith": bson.M{"id": "$lsid.id"}},
	})
	var sessions []bson.Raw
	// An empty list would kill all of the user's sessions.
	if err == nil && cursor.All(ctx, &sessions) == nil && len(sessions) > 0 {
		admin.RunCommand(ctx, bson.M{"killSessions": sessions})
	}
}
