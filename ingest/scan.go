package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/ingest/source"
	"github.com/blobworld/blobworld/internal/asset"
	"github.com/blobworld/blobworld/internal/store"
)

// ErrBrake reports a scan that would remove much of the library. An unmounted
// disk, a wrong bucket and a mistyped rule look like that, so it removes nothing.
var ErrBrake = errors.New("if that is right, run: blobworld scan --force")

// The brake holds when more than this many assets, and this share of them, would go.
const (
	brakeCount = 100
	brakeShare = 0.1
)

const examplesOfEach = 10

// Scan compares the whole source with the store once, and also queues the assets
// that another version of the analysis settled. It passes its report to progress
// at the start, about once a second, and at the end.
func (in Ingest) Scan(ctx context.Context, order store.Scan, progress func(store.Scan) error) error {
	s := &scan{Ingest: in, progress: progress, inventory: newInventory(), examples: map[string]int{}}
	s.report = store.Scan{ID: order.ID, DryRun: order.DryRun, Force: order.Force, Started: time.Now()}
	if err := s.tell(); err != nil {
		return err
	}
	err := in.eachPage(ctx, s.takeStock)
	if err == nil {
		err = s.list(ctx)
	}
	if err == nil {
		err = s.removeMissing(ctx)
	}
	// Analysing what the brake holds would only take it out of the index.
	if err == nil && s.outdated && s.report.Held == 0 {
		err = in.eachPage(ctx, func(assets []asset.Asset) error { return s.queueOutdated(ctx, assets) })
	}
	if err = cmp.Or(err, s.problem); err != nil {
		s.report.Problem = err.Error()
	}
	s.report.Finished = time.Now()
	return cmp.Or(s.tell(), err)
}

type scan struct {
	Ingest
	progress  func(store.Scan) error
	report    store.Scan
	inventory *inventory
	examples  map[string]int
	outdated  bool // another version of the analysis settled some asset
	// problem is the first thing that made the scan incomplete without ending it.
	problem error
}

func (s *scan) tell() error {
	if s.report.Finished.IsZero() && time.Since(s.report.Reported) < time.Second {
		return nil
	}
	s.report.Reported = time.Now()
	return s.progress(s.report)
}

func (s *scan) note(count *int64, finding store.Finding) {
	*count++
	if s.examples[finding.Action]++; s.examples[finding.Action] <= examplesOfEach {
		s.report.Examples = append(s.report.Examples, finding)
	}
}

func (s *scan) apply(ctx context.Context, wants []store.Want) error {
	if s.report.DryRun {
		return nil
	}
	_, err := s.Apply(ctx, wants...)
	return err
}

// settle has the source decide on keys, as the listing may be older than the store.
func (s *scan) settle(ctx context.Context, keys []string) {
	if !s.report.DryRun {
		s.problem = cmp.Or(s.problem, s.reconcile(ctx, keys, byScan))
	}
}

func (s *scan) takeStock(assets []asset.Asset) error {
	for _, a := range assets {
		s.inventory.add(a, s.Rules)
		s.outdated = s.outdated || isOutdated(a)
	}
	return s.tell()
}

func isOutdated(a asset.Asset) bool {
	return a.State != asset.Pending && a.Analysis != blob.AnalysisVersion
}

func (s *scan) queueOutdated(ctx context.Context, assets []asset.Asset) error {
	var outdated []store.Want
	for _, a := range assets {
		if isOutdated(a) {
			outdated = append(outdated, store.Want{ID: a.ID, Generation: a.Generation, Again: true})
		}
	}
	return cmp.Or(s.apply(ctx, outdated), s.tell())
}

// list asks the store and the source nothing more about an object that has not changed.
func (s *scan) list(ctx context.Context) error {
	var added []source.Object
	var changed []string
	flush := func() error {
		s.settle(ctx, changed)
		err := s.add(ctx, added)
		added, changed = added[:0], changed[:0]
		return cmp.Or(err, s.tell())
	}
	for object, err := range s.Source.List(ctx) {
		if err != nil {
			s.problem = cmp.Or(s.problem, err)
			continue
		}
		switch id, known := s.Rules.ID(object.Key), s.inventory.check(object); {
		case known == differs:
			changed = append(changed, object.Key)
			s.note(&s.report.Changed, store.Finding{Action: "change", Key: object.Key, ID: id})
		case known == same:
		case id == "":
			s.note(&s.report.Excluded, store.Finding{Action: "exclude", Key: object.Key})
		default:
			added = append(added, object)
		}
		if s.report.Listed++; s.report.Listed%batchSize == 0 {
			if err := flush(); err != nil {
				return err
			}
		}
	}
	return flush()
}

// add takes the listing's word for new objects, which the segmenter checks as it reads.
func (s *scan) add(ctx context.Context, objects []source.Object) error {
	if len(objects) == 0 {
		return nil
	}
	ids := make([]string, len(objects))
	for i, object := range objects {
		ids[i] = s.Rules.ID(object.Key)
	}
	known, err := s.Store.Assets(ctx, ids)
	if err != nil {
		return err
	}
	var wants []store.Want
	for i, object := range objects {
		id, content := ids[i], watched(object)
		switch a := known[id]; {
		case a.Content.Key == object.Key: // an event added it meanwhile
		case !a.Exists() && s.inventory.claim(id, object):
			wants = append(wants, store.Want{ID: id, Content: &content, Create: true})
			s.note(&s.report.Added, store.Finding{Action: "add", Key: object.Key, ID: id})
		default:
			s.inventory.spare[id] = object
			s.note(&s.report.Duplicates, store.Finding{Action: "duplicate", Key: object.Key, ID: id})
		}
	}
	return s.apply(ctx, wants)
}

// removeMissing removes the watched assets that the listing lacked and the source confirms gone.
func (s *scan) removeMissing(ctx context.Context) error {
	missing, lost := s.inventory.missing()
	// One forbidden subfolder passes, or a lost+found would stop all removals for
	// good. Its own assets stay, as the source cannot confirm them gone.
	if missing == 0 || s.problem != nil && (s.report.Listed == 0 || !errors.Is(s.problem, fs.ErrPermission)) {
		return nil
	}
	braked := s.report.Listed == 0 || lost > brakeCount && float64(lost) > brakeShare*float64(s.inventory.watched)
	count, action := &s.report.Removed, "remove"
	if braked = braked && !s.report.Force; braked {
		count, action = &s.report.Held, "hold"
		s.problem = fmt.Errorf("%d of %d assets are no longer in the source or its rules, so none was removed; %w", missing, s.inventory.watched, ErrBrake)
	}
	return s.eachPage(ctx, func(assets []asset.Asset) error {
		var gone []string
		var moved []store.Want
		for _, a := range assets {
			if !s.inventory.lacks(a) {
				continue
			}
			if object, ok := s.inventory.spare[a.ID]; ok {
				moved = append(moved, store.Want{ID: a.ID, Generation: a.Generation, Content: new(watched(object))})
				s.note(&s.report.Changed, store.Finding{Action: "change", Key: object.Key, ID: a.ID})
				continue
			}
			if s.note(count, store.Finding{Action: action, Key: a.Content.Key, ID: a.ID}); !braked {
				gone = append(gone, a.Content.Key)
			}
		}
		s.settle(ctx, gone)
		return cmp.Or(s.apply(ctx, moved), s.tell())
	})
}
