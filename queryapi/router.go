package queryapi

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"reflect"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humaecho"
	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/blobworld/blobworld/queryapi/resource"
)

// uploadTimeout is how long a request's body may take to arrive.
const uploadTimeout = 2 * time.Minute

func (s *service) router() http.Handler {
	e := echo.New()
	e.HTTPErrorHandler = s.writeEchoError
	e.Pre(routeOnEscapedPath)
	e.Use(middleware.RecoverWithConfig(middleware.RecoverConfig{LogErrorFunc: panicAsError}),
		s.guard, limitLargeBodies(), unescapeParams)
	api := humaecho.NewV4(e, s.openAPI())

	const assets = "/v1/assets/{id}"
	route(s, api, get("/v1/status", "getStatus", "Count the assets in each state"), s.status)
	route(s, api, get("/v1/assets", "listAssets", "List assets"), s.listAssets)
	route(s, api, get(assets, "getAsset", "Get an asset's state and analysis"), s.getAsset)
	route(s, api, getImage(assets+"/thumbnail", "getThumbnail", "Get a small upright sRGB copy"), s.thumbnail)
	route(s, api, getImage(assets+"/preview", "getPreview", "Decode the original at screen size"), s.preview)
	route(s, api, getImage(assets+"/maps/blobs.png", "getBlobMap", "Get the blob id of each pixel"), s.blobMap)
	route(s, api, getImage(assets+"/maps/skin.png", "getSkinMap", "Get the pixels that look like skin"), s.skinMap)
	route(s, api, get(assets+"/stages", "listStages", "List the stages of the analysis"), s.listStages)
	route(s, api, getImage(assets+"/stages/{file}", "getStage", "Draw one stage of the analysis"), s.stage)
	route(s, api, post("/v1/search", "search", "Search by region", MaxSearchBytes), s.search)
	route(s, api, post("/v1/analyze", "analyze", "Analyse a photo without indexing it", MaxImageBytes), s.analyze)

	// An asset has the fields of its analysis only once it is indexed.
	schemas := api.OpenAPI().Components.Schemas
	schemas.Schema(reflect.TypeFor[resource.Asset](), false, "").Required = schemas.Schema(reflect.TypeFor[resource.Summary](), false, "").Required
	return e
}

func (s *service) openAPI() huma.Config {
	config := huma.DefaultConfig("Blobworld", s.Version)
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

// unmarshalText accepts the byte order marks and UTF-16 that Windows editors and shells write.
func unmarshalText(data []byte, value any) error {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, value)
}

// route registers a handler, whose errors need not be problems yet.
func route[I, O any](s *service, api huma.API, op huma.Operation, handle func(context.Context, *I) (*O, error)) {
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
	op.Errors = []int{http.StatusNotFound}
	return op
}

func post(path, id, summary string, maxBytes int64) huma.Operation {
	return huma.Operation{
		Method: http.MethodPost, Path: path, OperationID: id, Summary: summary,
		MaxBodyBytes: maxBytes, BodyReadTimeout: uploadTimeout,
	}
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
