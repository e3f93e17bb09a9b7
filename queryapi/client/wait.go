package client

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/blobworld/blobworld/queryapi/resource"
)

const pollPause = 250 * time.Millisecond

// Watch passes the status to see a few times a second, until see returns false.
// It waits out a server that is loading its index or has lost a service.
func (c Client) Watch(ctx context.Context, see func(resource.Status) (more bool)) error {
	for {
		status, err := c.Status(ctx)
		if err == nil && !see(*status) {
			return nil
		}
		if err == nil || IsBusy(err) {
			err = pause(ctx)
		}
		if err != nil {
			return err
		}
	}
}

// WaitUntilIdle returns once no scan is running and no asset is pending.
func (c Client) WaitUntilIdle(ctx context.Context) (last resource.Status, err error) {
	err = c.Watch(ctx, func(status resource.Status) bool {
		last = status
		return !status.Idle()
	})
	return last, err
}

// Scan has the source scanned, and returns the report when it has finished. It
// passes the report so far to see a few times a second.
func (c Client) Scan(ctx context.Context, request resource.ScanRequest, see func(resource.Scan)) (*resource.Scan, error) {
	scan, err := callJSON[resource.Scan](ctx, c, http.MethodPost, "/v1/scans", request)
	for err == nil && scan.Finished.IsZero() {
		see(*scan)
		if err = pause(ctx); err == nil {
			scan, err = call[resource.Scan](ctx, c, http.MethodGet, "/v1/scans/"+scan.ID, "", nil)
		}
	}
	return scan, err
}

// IsBusy reports a refusal that may pass, so that the request can be sent again.
func IsBusy(err error) bool {
	problem, ok := errors.AsType[*Problem](err)
	return ok && (problem.Status == http.StatusServiceUnavailable || problem.Status == http.StatusTooManyRequests)
}

func pause(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(pollPause):
		return nil
	}
}
