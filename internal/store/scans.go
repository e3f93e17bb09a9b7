package store

import (
	"context"
	"crypto/rand"
	"errors"
	"time"
)

// Scan reports on a comparison of the source with the store.
type Scan struct {
	ID     string `bson:"id"` // empty unless it was ordered
	DryRun bool   `bson:"dry_run"`
	Force  bool   `bson:"force"` // past the brake on removals

	Started  time.Time `bson:"started"`  // zero while it waits
	Reported time.Time `bson:"reported"` // its last sign of life
	Finished time.Time `bson:"finished"` // zero while it runs
	Problem  string    `bson:"problem"`

	Listed     int64     `bson:"listed"`
	Excluded   int64     `bson:"excluded"`
	Duplicates int64     `bson:"duplicates"`
	Added      int64     `bson:"added"`
	Changed    int64     `bson:"changed"`
	Removed    int64     `bson:"removed"`
	Held       int64     `bson:"held"`
	Examples   []Finding `bson:"examples"`
}

// Finding is what a scan made of one key.
type Finding struct {
	Action string `bson:"action"`
	Key    string `bson:"key"`
	ID     string `bson:"id"`
}

func (s *Store) scans() Records[Scan] { return Records[Scan]{s, "scans"} }

// LastScan is zero before the first scan. It is never a dry run.
func (s *Store) LastScan(ctx context.Context) (Scan, error) { return s.scans().GetOrZero(ctx, "last") }

// ReportScan saves a scan's progress. Removals stay held until a scan has
// finished without holding them.
func (s *Store) ReportScan(ctx context.Context, scan Scan) error {
	if !scan.DryRun {
		err := s.scans().Update(ctx, "last", func(last *Scan, _ bool) error {
			held := last.Held
			if *last = scan; scan.Held == 0 && scan.Finished.IsZero() {
				last.Held = held
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	if scan.ID == "" {
		return nil
	}
	return s.OrderedScans().Put(ctx, scan.ID, scan)
}

// ErrTooManyScans reports that orders are piling up.
var ErrTooManyScans = errors.New("several scans are waiting already; is an ingest running?")

const (
	maxWaitingScans = 8
	// scanReportLife is how long the report of an ordered scan can be read.
	scanReportLife = time.Hour
)

// OrderedScans are the scans that were asked for through the API, by id.
func (s *Store) OrderedScans() Records[Scan] { return Records[Scan]{s, "ordered-scans"} }

// OrderScan leaves a scan for an ingest to take up.
func (s *Store) OrderScan(ctx context.Context, order Scan) (Scan, error) {
	waiting := map[string]bool{}
	err := s.OrderedScans().DeleteIf(ctx, "", func(scan Scan) bool {
		if scan.Finished.IsZero() {
			waiting[scan.ID] = true
		}
		return !scan.Finished.IsZero() && time.Since(scan.Finished) > scanReportLife
	})
	if err != nil {
		return order, err
	} else if len(waiting) >= maxWaitingScans {
		return order, ErrTooManyScans
	}
	order.ID = rand.Text()
	return order, s.OrderedScans().Put(ctx, order.ID, order)
}

type event struct {
	At time.Time `bson:"at"`
}

func (s *Store) events() Records[event] { return Records[event]{s, "events"} }

// LastEvent is when the source last reported a change; zero if it never has.
func (s *Store) LastEvent(ctx context.Context) (time.Time, error) {
	last, err := s.events().GetOrZero(ctx, "last")
	return last.At, err
}

// ReportEvent sets LastEvent.
func (s *Store) ReportEvent(ctx context.Context, at time.Time) error {
	return s.events().Put(ctx, "last", event{at})
}
