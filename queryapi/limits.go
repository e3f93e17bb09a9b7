package queryapi

import (
	"fmt"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"
)

// Limits on a request's body.
const (
	MaxImageBytes = 96 << 20
	// MaxSearchBytes holds such an image in base64, and a query around it.
	MaxSearchBytes = MaxImageBytes/3*4 + 1<<20
)

const (
	largeBody         = 1 << 20
	largeBodiesAtOnce = 4
	largeBodyWait     = 5 * time.Second
)

// limitLargeBodies bounds the memory that bodies take, as each is held whole.
func limitLargeBodies() echo.MiddlewareFunc {
	slots := make(chan struct{}, largeBodiesAtOnce)
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			switch size := c.Request().ContentLength; {
			case size > MaxSearchBytes:
				return echo.NewHTTPError(http.StatusRequestEntityTooLarge, fmt.Sprintf("a photo may have at most %d MiB", MaxImageBytes>>20))
			case size >= 0 && size <= largeBody:
				return next(c)
			}
			select {
			case slots <- struct{}{}:
				defer func() { <-slots }()
				return next(c)
			case <-time.After(largeBodyWait):
				c.Response().Header().Set("Retry-After", "1")
				return echo.NewHTTPError(http.StatusTooManyRequests, "too many photos are being sent at once")
			}
		}
	}
}
