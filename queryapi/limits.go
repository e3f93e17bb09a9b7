package queryapi

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"runtime"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v4"
)

// Limits on a request's body.
const (
	MaxImageBytes = 96 << 20
	// MaxSearchBytes holds such an image in base64, and a query around it.
	MaxSearchBytes = MaxImageBytes/3*4 + 1<<20
	// maxJSONValues keeps a body of that size from being all structure, which takes many times its size to decode.
	maxJSONValues = 20_000
	largeBody     = 1 << 20
)

// gates bound the work that one server takes on.
type gates struct{ requests, largeBodies, searches *gate }

func newGates() gates {
	const patience = 5 * time.Second
	return gates{
		requests: newGate("requests", 512, 0, 0),
		// Each is held in memory whole.
		largeBodies: newGate("large bodies", 4, 64, patience),
		// More would only share the same cores.
		searches: newGate("searches", max(8, 2*runtime.GOMAXPROCS(0)), 128, patience),
	}
}

// gate lets some work run, has a bounded number wait a while, and refuses the rest.
type gate struct {
	refusal           string
	running, admitted chan struct{}
	patience          time.Duration
}

func newGate(what string, atOnce, waiting int, patience time.Duration) *gate {
	return &gate{
		refusal: fmt.Sprintf("the server is busy: it handles %d %s at once", atOnce, what),
		running: make(chan struct{}, atOnce), admitted: make(chan struct{}, atOnce+waiting), patience: patience,
	}
}

// enter must be followed by leave if it returns true.
func (g *gate) enter(ctx context.Context) bool {
	select {
	case g.admitted <- struct{}{}:
	default:
		return false
	}
	select {
	case g.running <- struct{}{}:
		return true
	default:
	}
	select {
	case g.running <- struct{}{}:
		return true
	case <-ctx.Done():
	case <-time.After(g.patience):
	}
	<-g.admitted
	return false
}

func (g *gate) leave() {
	<-g.running
	<-g.admitted
}

func (g *gate) pass(c echo.Context, next echo.HandlerFunc) error {
	if !g.enter(c.Request().Context()) {
		return busy(c, http.StatusTooManyRequests, g.refusal)
	}
	defer g.leave()
	return next(c)
}

// gated has a handler pass a gate once its body has arrived, so a slow sender holds no place.
func gated[I, O any](g *gate, handle func(context.Context, *I) (*O, error)) func(context.Context, *I) (*O, error) {
	return func(ctx context.Context, input *I) (*O, error) {
		if !g.enter(ctx) {
			return nil, huma.ErrorWithHeaders(huma.Error429TooManyRequests(g.refusal), http.Header{"Retry-After": {"1"}})
		}
		defer g.leave()
		return handle(ctx, input)
	}
}

// limitRequests spares the probes, so that a busy server is not taken for a dead one.
func (s *service) limitRequests(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if !strings.HasPrefix(c.Path(), "/v1/") {
			return next(c)
		}
		return s.gates.requests.pass(c, next)
	}
}

// limitBodies refuses a body that is too large before any of it is read.
func (s *service) limitBodies(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		switch size, limit := c.Request().ContentLength, s.rules[routeOf(c)].maxBytes; {
		case limit > 0 && size > limit:
			return echo.NewHTTPError(http.StatusRequestEntityTooLarge, tooLarge(limit))
		case limit > largeBody && (size < 0 || size > largeBody):
			return s.gates.largeBodies.pass(c, next)
		default:
			return next(c)
		}
	}
}

func tooLarge(limit int64) string {
	if limit < 1<<20 {
		return fmt.Sprintf("the body may have at most %d KiB", limit>>10)
	}
	return fmt.Sprintf("the body may have at most %d MiB", limit>>20)
}

// checkStructure counts by punctuation, of which base64 has none.
func checkStructure(json []byte) error {
	if bytes.Count(json, []byte(","))+bytes.Count(json, []byte("["))+bytes.Count(json, []byte("{")) > maxJSONValues {
		return fmt.Errorf("a body may hold at most %d JSON values", maxJSONValues)
	}
	return nil
}
