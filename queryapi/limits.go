package queryapi

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"runtime"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v4"

	"github.com/blobworld/blobworld/events"
)

// Limits on a request's body.
const (
	MaxImageBytes = 96 << 20
	// MaxSearchBytes holds such an image in base64, and a query around it.
	MaxSearchBytes = MaxImageBytes/3*4 + maxJSONText
	largeBody      = 1 << 20
	hugeBody       = 32 << 20
)

// gates bound the work that one server takes on.
type gates struct{ requests, largeBodies, hugeBodies, searches, questions *gate }

func newGates() gates {
	const patience = 5 * time.Second
	return gates{
		requests: newGate("requests", 512, 0, 0),
		// Each is held in memory whole, several times over.
		largeBodies: newGate("large bodies", 4, 64, patience),
		hugeBodies:  newGate("very large bodies", 2, 64, patience),
		// More would only share the same cores.
		searches: newGate("searches", max(8, 2*runtime.GOMAXPROCS(0)), 128, patience),
		// NATS drops a burst of large messages, and their askers would wait out the timeout.
		questions: newGate("photos for the segmenters", 16, 128, patience),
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

// ask puts a question to a segmenter.
func (s *service) ask(ctx context.Context, question *events.Question) (*events.Answer, error) {
	return gated(s.gates.questions, func(ctx context.Context, question *events.Question) (*events.Answer, error) {
		return s.desk.Ask(ctx, *question)
	})(ctx, question)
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
		size, limit := c.Request().ContentLength, s.rules[routeOf(c)].maxBytes
		if size < 0 && limit > largeBody {
			if size = readAhead(c); size > largeBody {
				size = limit
			}
		}
		switch {
		case limit > 0 && size > limit:
			return echo.NewHTTPError(http.StatusRequestEntityTooLarge, tooLarge(limit))
		case limit > 0 && size > hugeBody:
			return s.gates.hugeBodies.pass(c, next)
		case limit > 0 && size > largeBody:
			return s.gates.largeBodies.pass(c, next)
		default:
			return next(c)
		}
	}
}

// readAhead measures a body of undeclared length, as far as it takes to tell a small one.
// The handler reads it from its start, and meets any error again.
func readAhead(c echo.Context) int64 {
	_ = http.NewResponseController(c.Response()).SetReadDeadline(time.Now().Add(uploadTimeout))
	request := c.Request()
	head, _ := io.ReadAll(io.LimitReader(request.Body, largeBody+1))
	request.Body = io.NopCloser(io.MultiReader(bytes.NewReader(head), request.Body))
	return int64(len(head))
}

func tooLarge(limit int64) string {
	if limit < 1<<20 {
		return fmt.Sprintf("the body may have at most %d KiB", limit>>10)
	}
	return fmt.Sprintf("the body may have at most %d MiB", limit>>20)
}
