package queryapi

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/blobworld/blobworld/queryapi/rank"
)

// guard admits the holder of the key or, when there is none, this machine's
// programs and this server's own pages.
func (s *service) guard(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		request, header := c.Request(), c.Response().Header()
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		isAPI := strings.HasPrefix(request.URL.Path, "/v1/")
		switch {
		case s.APIKey != "":
			if isAPI && !bears(request, s.APIKey) {
				header.Set("WWW-Authenticate", "Bearer")
				return echo.NewHTTPError(http.StatusUnauthorized, "send the API key as Authorization: Bearer KEY")
			}
		case !isLoopback((&url.URL{Host: request.Host}).Hostname()):
			// Any other name may be a web site's, pointed at this machine.
			return echo.NewHTTPError(http.StatusForbidden, "without an API key, the server answers only as localhost or a loopback address")
		case isAPI && fromAnotherSite(request):
			return echo.NewHTTPError(http.StatusForbidden, "without an API key, other web sites may not use this server")
		}
		return next(c)
	}
}

// scope is what the caller may see. All who pass the guard see everything.
func scope(context.Context) rank.Scope { return rank.Scope{} }

func bears(request *http.Request, key string) bool {
	scheme, given, _ := strings.Cut(request.Header.Get("Authorization"), " ")
	// Hashes are compared so that the time taken does not tell the key's length either.
	want, got := sha256.Sum256([]byte(key)), sha256.Sum256([]byte(strings.TrimSpace(given)))
	return strings.EqualFold(scheme, "Bearer") && subtle.ConstantTimeCompare(want[:], got[:]) == 1
}

func fromAnotherSite(request *http.Request) bool {
	if site := request.Header.Get("Sec-Fetch-Site"); site == "cross-site" || site == "same-site" {
		return true
	}
	origin := request.Header.Get("Origin")
	return origin != "" && origin != "http://"+request.Host
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}
