package queryapi

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humaecho"
	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/blobworld/blobworld/queryapi/access"
	"github.com/blobworld/blobworld/queryapi/web"
)

// uploadTimeout is how long a request's body may take to arrive.
const uploadTimeout = 2 * time.Minute

// rule is what the middleware asks of a route's requests.
type rule struct {
	need     access.Level
	maxBytes int64 // 0 if it reads no body
}

func routeOf(c echo.Context) string { return c.Request().Method + " " + c.Path() }

func (s *service) router() http.Handler {
	e := echo.New()
	e.HTTPErrorHandler = s.writeEchoError
	e.Pre(routeOnEscapedPath)
	e.Use(s.timeRequests(), middleware.RecoverWithConfig(middleware.RecoverConfig{LogErrorFunc: panicAsError}),
		s.cors(), s.limitRequests, s.guard, s.limitBodies, refuseUnread, unescapeParams)
	api := humaecho.NewV4(e, s.openAPI())
	s.readRoutes(api)
	s.writeRoutes(api)
	s.accessRoutes(api)
	s.conceptRoutes(api)
	s.healthRoutes(e)

	for _, path := range []string{"/openapi.json", "/openapi.yaml", "/openapi-3.0.json", "/openapi-3.0.yaml"} {
		s.rules["GET "+path] = rule{need: access.Public}
	}
	page := web.Handler()
	s.mount(e, access.Public, "/", page)
	s.mount(e, access.Public, "/static/*", page)
	return e
}

// mount serves what OpenAPI does not describe.
func (s *service) mount(e *echo.Echo, need access.Level, path string, handler http.Handler) {
	for _, method := range []string{http.MethodGet, http.MethodHead} {
		s.rules[method+" "+path] = rule{need: need}
		e.Add(method, path, echo.WrapHandler(handler))
	}
}

func (s *service) openAPI() huma.Config {
	config := huma.DefaultConfig("Blobworld", cmp.Or(s.Version, "devel"))
	config.Info.Description = "Region-based image search."
	// The docs page would load from a CDN, and the hooks would add $schema to every body.
	config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", nil
	// curl -d calls its body a form unless told otherwise.
	format := huma.Format{Marshal: huma.DefaultJSONFormat.Marshal, Unmarshal: unmarshalText}
	config.Formats = map[string]huma.Format{"application/json": format, "json": format, echo.MIMEApplicationForm: format}
	config.Transformers = []huma.Transformer{trimProblem}
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"key": {Type: "http", Scheme: "bearer"}}
	if s.APIKey != "" {
		config.Security = []map[string][]string{{"key": {}}}
	}
	return config
}

// plainText undoes the byte order marks and UTF-16 that Windows editors and shells write.
func plainText(data []byte) ([]byte, error) {
	if len(data) == 0 || data[0] < utf8.RuneSelf {
		return data, nil // it has no mark, and may be too large to copy
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return text, err
}

func unmarshalText(data []byte, value any) error {
	text, err := plainText(data)
	if err != nil {
		return err
	}
	abridged, err := abridge(text)
	if err != nil {
		return err
	}
	// huma decodes a body twice. The first time it only validates, with a regular expression
	// for base64 that is slow and takes no line breaks. The second finds any later fault in a photo.
	if _, validating := value.(*any); validating {
		text = abridged
	}
	return json.Unmarshal(text, value)
}

// route registers a handler, whose errors need not be problems yet, and tells
// the guard what access it needs.
func route[I, O any](s *service, api huma.API, need access.Level, op huma.Operation, handle func(context.Context, *I) (*O, error)) {
	s.rules[op.Method+" "+strings.NewReplacer("{", ":", "}", "").Replace(op.Path)] = rule{need, op.MaxBodyBytes}
	op.Description = strings.TrimSpace(op.Description + " Needs " + string(need) + " access.")
	// A version or dry_run that is in the wrong place must not be taken for none.
	op.RejectUnknownQueryParameters = op.Method != http.MethodGet && need != access.Read && need != access.Notify
	op.Extensions = map[string]any{"x-access": need}
	huma.Register(api, op, func(ctx context.Context, input *I) (*O, error) {
		output, err := handle(ctx, input)
		if err != nil {
			return nil, s.problem(ctx, op.OperationID, err)
		}
		return output, nil
	})
}

// jsonBody is the output of a handler that answers with JSON.
type jsonBody[T any] struct{ Body T }

func get(path, id, summary string) huma.Operation {
	return huma.Operation{Method: http.MethodGet, Path: path, OperationID: id, Summary: summary}
}

func getImage(path, id, summary string) huma.Operation {
	op := get(path, id, summary)
	op.Responses = map[string]*huma.Response{
		"200": {Description: "The picture.", Content: map[string]*huma.MediaType{"image/*": {Schema: &huma.Schema{Type: "string", Format: "binary"}}}},
		"304": {Description: "It is still the one named in If-None-Match."},
	}
	op.Responses["default"] = &huma.Response{Description: "Error", Content: map[string]*huma.MediaType{
		"application/problem+json": {Schema: &huma.Schema{Ref: "#/components/schemas/ErrorModel"}},
	}}
	return op
}

func del(path, id, summary string) huma.Operation {
	return huma.Operation{Method: http.MethodDelete, Path: path, OperationID: id, Summary: summary}
}

func post(path, id, summary string, maxBytes int64) huma.Operation {
	return withBody(http.MethodPost, path, id, summary, maxBytes)
}

func put(path, id, summary string, maxBytes int64) huma.Operation {
	return withBody(http.MethodPut, path, id, summary, maxBytes)
}

func withBody(method, path, id, summary string, maxBytes int64) huma.Operation {
	return huma.Operation{
		Method: method, Path: path, OperationID: id, Summary: summary,
		MaxBodyBytes: maxBytes, BodyReadTimeout: uploadTimeout,
	}
}

// accepted marks an operation that answers before its work is done.
func accepted(op huma.Operation) huma.Operation {
	op.DefaultStatus = http.StatusAccepted
	return op
}

// routeOnEscapedPath makes Echo's parameters always escaped. Left alone, they
// are so only when the path holds something like %2F.
func routeOnEscapedPath(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if u := c.Request().URL; u.RawPath == "" {
			u.RawPath = u.EscapedPath()
		}
		return next(c)
	}
}

// refuseUnread refuses the parts of a write that would otherwise be dropped in silence.
func refuseUnread(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		request := c.Request()
		if _, err := url.ParseQuery(request.URL.RawQuery); err != nil && request.Method != http.MethodGet {
			return echo.NewHTTPError(http.StatusBadRequest, "the query is not percent-encoded: "+err.Error())
		}
		// Some clients send {} for no body.
		if request.Method == http.MethodDelete && request.ContentLength > int64(len("{}")) {
			return echo.NewHTTPError(http.StatusBadRequest, "a DELETE takes no body: give a version as ?version=N")
		}
		return next(c)
	}
}

func unescapeParams(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) (err error) {
		values := c.ParamValues()
		for i := range values {
			if values[i], err = url.PathUnescape(values[i]); err != nil {
				return echo.NewHTTPError(http.StatusBadRequest, "the path is not percent-encoded")
			}
		}
		c.SetParamValues(values...)
		return next(c)
	}
}
