package ingest

import (
	"cmp"
	"context"
	"errors"
	"hash/maphash"
	"io/fs"
	"time"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/events"
	"github.com/blobworld/blobworld/ingest/source"
	"github.com/blobworld/blobworld/internal/asset"
	"github.com/blobworld/blobworld/internal/pace"
	"github.com/blobworld/blobworld/internal/store"
)

// ErrEmptyListing reports a source that lists nothing while the store has its
// assets. An unmounted disk looks like that, so nothing is removed.
var ErrEmptyListing = errors.New("the source is suddenly empty, so nothing was removed")

// Scan compares the whole source with the store once. It also queues the assets
// that an earlier version of the analysis settled.
func (in Ingest) Scan(ctx context.Context) error { return in.scan(ctx, nil) }

func (in Ingest) scan(ctx context.Context, found pace.Bell) error {
	s := &scan{Ingest: in, found: found, seed: maphash.MakeSeed(), seen: map[uint64]struct{}{}}
	s.report.Started = time.Now()
	if err := in.Store.ReportScan(ctx, s.report); err != nil {
		return err
	}
	err := s.list(ctx)
	if err == nil {
		err = in.eachPage(ctx, "", func(assets []asset.Asset) error { return s.review(ctx, assets) })
	}
	if err = cmp.Or(err, s.problem); err != nil {
		s.report.Problem = err.Error()
	}
	s.report.Finished = time.Now()
	return cmp.Or(in.Store.ReportScan(ctx, s.report), err)
}

type scan struct {
	Ingest
	found  pace.Bell
	report store.Scan
	// problem is the first thing that made the scan incomplete without ending it.
	problem  error
	reported time.Time

	// seen holds hashes, not keys, to stay small. A collision delays one removal until the next scan.
	seed maphash.Seed
	seen map[uint64]struct{}
}

func (s *scan) list(ctx context.Context) error {
	var objects []source.Object
	for object, err := range s.Source.List(ctx) {
		if err != nil {
			s.problem = cmp.Or(s.problem, err)
			continue
		}
		s.seen[maphash.String(s.seed, object.Key)] = struct{}{}
		if objects = append(objects, object); len(objects) == batchSize {
			if err := s.compare(ctx, objects); err != nil {
				return err
			}
			objects = objects[:0]
		}
	}
	return s.compare(ctx, objects)
}

// compare takes the listing's word for new objects, which the segmenter checks
// as it reads. For known ones the listing may be older than the store.
func (s *scan) compare(ctx context.Context, objects []source.Object) error {
	keys := make([]string, len(objects))
	for i, object := range objects {
		keys[i] = object.Key
	}
	known, err := s.Store.Assets(ctx, keys)
	if err != nil {
		return err
	}
	var added []store.Want
	var changed []string
	for _, object := range objects {
		if a := known[object.Key]; !a.Exists() {
			added = append(added, wantObject(object, events.Backfill))
		} else if a.Content != watched(object) {
			changed = append(changed, object.Key)
		}
	}
	if _, err := s.Apply(ctx, added...); err != nil {
		return err
	}
	s.problem = cmp.Or(s.problem, s.reconcile(ctx, changed, events.Backfill))
	if len(added)+len(changed) > 0 {
		s.found.Ring()
	}
	s.report.Listed += int64(len(objects))
	if time.Since(s.reported) < time.Second {
		return nil
	}
	s.reported = time.Now()
	return s.Store.ReportScan(ctx, s.report)
}

// review removes the assets that the listing lacked and the source confirms
// gone, and queues those that are out of date.
func (s *scan) review(ctx context.Context, assets []asset.Asset) error {
	var missing []string
	var outdated []store.Want
	for _, a := range assets {
		if _, listed := s.seen[maphash.String(s.seed, a.ID)]; !listed && a.Content.Origin == asset.Watched {
			missing = append(missing, a.ID)
		}
		if a.State != asset.Pending && a.Analysis < blob.AnalysisVersion {
			outdated = append(outdated, store.Want{ID: a.ID, Again: true})
		}
	}
	if len(missing) > 0 && s.report.Listed == 0 {
		s.problem = cmp.Or(s.problem, ErrEmptyListing)
	}
	if s.mayRemove() {
		s.problem = cmp.Or(s.problem, s.reconcile(ctx, missing, events.Backfill))
	}
	_, err := s.Apply(ctx, outdated...)
	return err
}

// mayRemove lets one forbidden subfolder pass, or a lost+found would stop all
// removals for good. Its own assets stay, as the source cannot confirm them gone.
func (s *scan) mayRemove() bool {
	return s.report.Listed > 0 && (s.problem == nil || errors.Is(s.problem, fs.ErrPermission))
}
