package queryapi

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/blobworld/blobworld/events"
	"github.com/blobworld/blobworld/ingest"
	"github.com/blobworld/blobworld/internal/asset"
	"github.com/blobworld/blobworld/internal/store"
	"github.com/blobworld/blobworld/queryapi/resource"
)

func (s *service) reindex(ctx context.Context, in *jsonBody[*resource.ReindexRequest]) (*jsonBody[resource.Reindexing], error) {
	var state asset.State
	if in.Body != nil {
		state = asset.State(in.Body.State)
	}
	count, err := s.Store.OrderReindex(ctx, state)
	return &jsonBody[resource.Reindexing]{resource.Reindexing{Assets: count}}, err
}

func (s *service) orderScan(ctx context.Context, in *jsonBody[*resource.ScanRequest]) (*jsonBody[resource.Scan], error) {
	var scan store.Scan
	if in.Body != nil {
		scan.DryRun, scan.Force = in.Body.DryRun, in.Body.Force
	}
	scan, err := s.Store.OrderScan(ctx, scan)
	if errors.Is(err, store.ErrTooManyScans) {
		return nil, fault(http.StatusTooManyRequests, "body", err.Error())
	}
	return &jsonBody[resource.Scan]{ShowScan(scan)}, err
}

type scanInput struct {
	ID string `path:"id" maxLength:"64"`
}

func (s *service) getScan(ctx context.Context, in *scanInput) (*jsonBody[resource.Scan], error) {
	scan, err := s.Store.OrderedScans().Get(ctx, in.ID)
	if errors.Is(err, store.ErrNotFound) {
		return nil, fault(http.StatusNotFound, "path.id", fmt.Sprintf("there is no scan %q", in.ID))
	}
	return &jsonBody[resource.Scan]{ShowScan(scan)}, err
}

// ShowScan gives a scan's report as the API shows it.
func ShowScan(scan store.Scan) resource.Scan {
	shown := resource.Scan{
		ID: scan.ID, ScanRequest: resource.ScanRequest{DryRun: scan.DryRun, Force: scan.Force},
		Started: scan.Started, Finished: scan.Finished, Problem: scan.Problem,
		Listed: scan.Listed, Excluded: scan.Excluded, Duplicates: scan.Duplicates,
		Added: scan.Added, Changed: scan.Changed, Removed: scan.Removed, Held: scan.Held,
	}
	for _, example := range scan.Examples {
		shown.Examples = append(shown.Examples, resource.Finding(example))
	}
	return shown
}

type notificationInput struct {
	RawBody []byte `contentType:"application/json"`
}

// notify answers once the keys are queued, so a store that gets 503 can send them again.
func (s *service) notify(ctx context.Context, in *notificationInput) (*jsonBody[resource.Accepted], error) {
	if s.Bucket == "" {
		return nil, fault(http.StatusConflict, "body", "this library's source is a folder, not a bucket")
	}
	keys, objects, err := ingest.NotifiedKeys(in.RawBody, s.Bucket)
	if errors.Is(err, ingest.ErrUnconfirmed) {
		s.Log.Warn(err.Error()) // nobody reads what SNS is answered
		return &jsonBody[resource.Accepted]{}, nil
	} else if err != nil {
		return nil, invalid("body", err.Error())
	}
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	err = s.Bus.PublishHint(ctx, events.Hint{Keys: keys, Notified: true})
	return &jsonBody[resource.Accepted]{resource.Accepted{Keys: objects}}, err
}
