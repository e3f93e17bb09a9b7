package queryapi

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/blobworld/blobworld/queryapi/access"
	"github.com/blobworld/blobworld/queryapi/rank"
)

// tokenParameter carries a token where no header can, as in an <img>.
const tokenParameter = "access_token"

// guard is the one check that every request passes. It leaves the caller in the
// request's context, for scope.
func (s *service) guard(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		request, header := c.Request(), c.Response().Header()
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		if s.APIKey == "" && !isLoopback((&url.URL{Host: request.Host}).Hostname()) {
			// Any other name may be a web site's, pointed at this machine.
			return echo.NewHTTPError(http.StatusForbidden, "without an API key, the server answers only as localhost or a loopback address")
		}
		rule, isRoute := s.rules[routeOf(c)]
		need := rule.need
		if need == access.Public {
			return next(c)
		}
		caller, err := s.identify(c, need)
		if err != nil {
			return err
		}
		if isRoute && !caller.Level.Allows(need) {
			return echo.NewHTTPError(http.StatusForbidden, fmt.Sprintf("this needs %s access, and the credential has %s", need, caller.Level))
		}
		header.Set("Cache-Control", "no-store")
		c.SetRequest(request.WithContext(access.With(request.Context(), caller)))
		return next(c)
	}
}

// scope is what the caller may see.
func scope(ctx context.Context) rank.Scope { return access.From(ctx).Scope }

// needWholeLibrary refuses what cannot be cut down to a caller's groups.
func needWholeLibrary(ctx context.Context) error {
	if scope(ctx).Restricted {
		return fault(http.StatusForbidden, "header.Authorization", "this needs a credential that sees the whole library")
	}
	return nil
}

func (s *service) identify(c echo.Context, need access.Level) (access.Caller, error) {
	request, header := c.Request(), c.Response().Header()
	credential, inURL := credentialOf(request, need)
	if s.APIKey == "" && !inURL && request.Header.Get("Authorization") == "" {
		if s.fromAnotherSite(request) {
			return access.Caller{}, echo.NewHTTPError(http.StatusForbidden, "without an API key, other web sites may not use this server: see --cors-origins")
		}
		return s.authority.Admin(), nil
	}
	ctx, cancel := context.WithTimeout(request.Context(), storeTimeout)
	defer cancel()
	caller, err := s.authority.Identify(ctx, credential)
	switch {
	case credential == "":
		err = errors.New("send a key or token as Authorization: Bearer KEY")
	case err == nil && inURL && !caller.Token:
		err = errors.New("only a token may go in a URL, since URLs are logged")
	case err == nil:
		header.Set("Cross-Origin-Resource-Policy", "cross-origin")
		return caller, nil
	case !errors.Is(err, access.ErrRefused):
		s.Log.Warn("cannot check a credential", "error", err)
		return caller, busy(c, http.StatusServiceUnavailable, outOfReach)
	}
	challenge := "Bearer"
	if need == access.Notify {
		challenge = `Basic realm="Blobworld"` // SNS sends its password only when asked so
	}
	header.Set("WWW-Authenticate", challenge)
	return caller, echo.NewHTTPError(http.StatusUnauthorized, err.Error())
}

func credentialOf(request *http.Request, need access.Level) (credential string, inURL bool) {
	scheme, bearer, _ := strings.Cut(request.Header.Get("Authorization"), " ")
	if strings.EqualFold(scheme, "Bearer") {
		return strings.TrimSpace(bearer), false
	}
	// Some S3 stores can only put a password in their webhook's URL.
	if _, password, ok := request.BasicAuth(); ok && need == access.Notify {
		return password, false
	}
	if params := request.URL.Query(); request.Method == http.MethodGet && params.Has(tokenParameter) {
		return params.Get(tokenParameter), true
	}
	return "", false
}

func (s *service) fromAnotherSite(request *http.Request) bool {
	origin, site := request.Header.Get("Origin"), request.Header.Get("Sec-Fetch-Site")
	if slices.Contains(s.CORSOrigins, origin) {
		return false
	}
	return site == "cross-site" || site == "same-site" ||
		origin != "" && origin != "http://"+request.Host && origin != "https://"+request.Host
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}
