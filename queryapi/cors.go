package queryapi

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"
)

// ParseOrigins writes origins as browsers send them, so that "https://DAM.example:443/" matches.
func ParseOrigins(given []string) (origins []string, err error) {
	for _, text := range given {
		u, err := url.Parse(strings.ToLower(strings.TrimSpace(text)))
		if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || strings.Contains(u.Host, "*") || strings.Trim(u.Path, "/") != "" {
			return nil, fmt.Errorf("the CORS origin %q should look like https://dam.example.com, with no path or wildcard", text)
		}
		origins = append(origins, u.Scheme+"://"+strings.TrimSuffix(u.Host, map[string]string{"http": ":80", "https": ":443"}[u.Scheme]))
	}
	return origins, nil
}

// cors lets the listed sites call the API. Cookies play no part.
func (s *service) cors() echo.MiddlewareFunc {
	return middleware.CORSWithConfig(middleware.CORSConfig{
		Skipper:         func(c echo.Context) bool { return !strings.HasPrefix(c.Request().URL.Path, "/v1/") },
		AllowOriginFunc: func(origin string) (bool, error) { return slices.Contains(s.CORSOrigins, origin), nil },
		AllowHeaders:    []string{"Authorization", "Content-Type", "If-None-Match"},
		ExposeHeaders:   []string{"ETag", "Retry-After"},
		MaxAge:          7200,
	})
}
