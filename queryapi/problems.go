package queryapi

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v4"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/events"
	"github.com/blobworld/blobworld/internal/asset"
	"github.com/blobworld/blobworld/internal/store"
	"github.com/blobworld/blobworld/queryapi/follow"
	"github.com/blobworld/blobworld/queryapi/query"
)

// fault is a problem with one field of a request.
func fault(status int, location, message string) error {
	return huma.NewError(status, message, &huma.ErrorDetail{Location: location, Message: message})
}

// invalid is a fault in a field's value. Its detail names the field, like one that huma finds.
func invalid(location, message string) error {
	return huma.Error422UnprocessableEntity(location+": "+message, &huma.ErrorDetail{Location: location, Message: message})
}

// busy is a middleware's refusal of a request that may be sent again.
func busy(c echo.Context, status int, message string) error {
	c.Response().Header().Set("Retry-After", "1")
	return echo.NewHTTPError(status, message)
}

const outOfReach = "a service behind the API is out of reach or busy; the server's log has the cause"

// problem turns a handler's error into an RFC 9457 problem. What went wrong
// behind the API is logged, and not shown: it may name hosts and paths.
func (s *service) problem(ctx context.Context, operation string, err error) error {
	if _, ok := errors.AsType[huma.StatusError](err); ok {
		return err
	}
	if bad, ok := errors.AsType[*query.Error](err); ok {
		return huma.Error422UnprocessableEntity(bad.Error(), &huma.ErrorDetail{Location: strings.TrimSuffix("body."+bad.Location, "."), Message: bad.Message})
	}
	if refusal, ok := errors.AsType[*events.RefusalError](err); ok && refusal.Cause != events.Unavailable {
		return fault(http.StatusConflict, "path.id", refusal.Reason)
	}
	if damage, ok := errors.AsType[*asset.DamageError](err); ok {
		return huma.Error500InternalServerError(damage.Error())
	} else if errors.Is(err, blob.ErrBadMap) {
		return huma.Error500InternalServerError("the stored map of an example is damaged; to repair it, run blobworld reindex with the example's id")
	}
	if errors.Is(err, store.ErrDamaged) {
		s.Log.Error("cannot answer a request", "operation", operation, "error", err)
		return huma.Error500InternalServerError(store.ErrDamaged.Error() + "; the server's log has the cause")
	}
	detail := outOfReach
	if errors.Is(err, follow.ErrBehind) || errors.Is(err, events.ErrNoSegmenter) {
		detail = err.Error()
	} else if ctx.Err() == nil {
		s.Log.Warn("cannot answer a request", "operation", operation, "error", err)
	}
	return huma.ErrorWithHeaders(huma.Error503ServiceUnavailable(detail), http.Header{"Retry-After": {"1"}})
}

// maxFaults is the most that one problem lists.
const maxFaults = 20

// trimProblem keeps huma from quoting the request, which may hold a whole photo,
// and has the detail of a validation problem name its first fault.
func trimProblem(_ huma.Context, _ string, body any) (any, error) {
	if problem, ok := body.(*huma.ErrorModel); ok {
		problem.Errors = problem.Errors[:min(len(problem.Errors), maxFaults)]
		for _, detail := range problem.Errors {
			detail.Value = nil
		}
		if problem.Detail == "validation failed" && len(problem.Errors) > 0 {
			problem.Detail = problem.Errors[0].Location + ": " + problem.Errors[0].Message
		}
	}
	return body, nil
}

// writeEchoError gives the errors of routing and middleware the same shape.
func (s *service) writeEchoError(err error, c echo.Context) {
	refusal, ok := errors.AsType[*echo.HTTPError](err)
	if !ok {
		s.Log.Error("a handler failed", "path", c.Path(), "error", err)
		refusal = echo.ErrInternalServerError
	}
	detail := fmt.Sprint(refusal.Message)
	if errors.Is(err, echo.ErrNotFound) {
		detail = "no such route; a slash in an asset's id is written %2F"
	}
	if !c.Response().Committed {
		c.Response().Header().Set(echo.HeaderContentType, "application/problem+json")
		_ = c.JSON(refusal.Code, huma.NewError(refusal.Code, detail)) // fails only if the caller has gone
	}
}

func panicAsError(_ echo.Context, err error, stack []byte) error {
	return fmt.Errorf("panic: %w\n%s", err, stack)
}
