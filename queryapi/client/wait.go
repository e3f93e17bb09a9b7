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
		if problem, ok := errors.AsType[*Problem](err); err != nil && (!ok || problem.Status != http.StatusServiceUnavailable) {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pollPause):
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
