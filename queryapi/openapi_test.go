package queryapi_test

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
)

// conformance is the transport of this package's tests. Another implementation
// of OpenAPI holds every answer to the description that the server gives.
type conformance struct {
	mu       sync.Mutex
	spec     *openapi3.T
	unproven map[string]bool // the operations that have not succeeded yet
}

func (c *conformance) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil || !strings.HasPrefix(request.URL.Path, "/v1/") {
		return response, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err == nil {
		err = c.check(request, response, body)
	}
	if err != nil {
		return nil, fmt.Errorf("not as OpenAPI describes: %.300w", err)
	}
	answer := *response
	answer.Body = io.NopCloser(bytes.NewReader(body))
	return &answer, nil
}

func (c *conformance) check(request *http.Request, response *http.Response, body []byte) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.spec == nil {
		if err := c.load("http://" + request.URL.Host + "/openapi.json"); err != nil {
			return err
		}
	}
	route, succeeded := c.route(request), response.StatusCode < http.StatusMultipleChoices
	switch mediaType := response.Header.Get("Content-Type"); {
	case route == nil && succeeded && request.Method != http.MethodOptions:
		return fmt.Errorf("there is no operation for %s", request.URL)
	case route == nil:
		return nil
	case succeeded:
		delete(c.unproven, route.Operation.OperationID)
		if described := route.Operation.Responses.Status(response.StatusCode); described == nil {
			return fmt.Errorf("it has no status %d", response.StatusCode)
		} else if content := described.Value.Content.Get(mediaType); content != nil && !strings.HasPrefix(mediaType, "application/json") {
			return checkLines(mediaType, content.Schema.Value, body)
		}
	}
	return openapi3filter.ValidateResponse(request.Context(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: &openapi3filter.RequestValidationInput{Request: request, Route: route},
		Status:                 response.StatusCode, Header: response.Header, Body: io.NopCloser(bytes.NewReader(body)),
		Options: &openapi3filter.Options{IncludeResponseStatus: true},
	})
}

func checkLines(mediaType string, schema *openapi3.Schema, body []byte) error {
	if mediaType != "application/x-ndjson" {
		return nil // a picture
	}
	for line := range bytes.Lines(body) {
		value, err := openapi3filter.JSONBodyDecoder(bytes.NewReader(line), nil, nil, nil)
		if err == nil {
			err = schema.VisitJSON(value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *conformance) load(url string) error {
	response, err := new(http.Client).Get(url)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	loader := openapi3.NewLoader()
	spec, err := loader.LoadFromIoReader(response.Body)
	if err != nil {
		return err
	}
	if err := spec.Validate(loader.Context, openapi3.AllowExtraSiblingFields("patternDescription")); err != nil {
		return err
	}
	c.spec, c.unproven = spec, map[string]bool{}
	for _, item := range spec.Paths.Map() {
		for _, operation := range item.Operations() {
			c.unproven[operation.OperationID] = true
		}
	}
	return nil
}

func (c *conformance) route(request *http.Request) *routers.Route {
	for _, path := range c.spec.Paths.InMatchingOrder() {
		fits := slices.EqualFunc(strings.Split(path, "/"), strings.Split(request.URL.EscapedPath(), "/"),
			func(pattern, part string) bool { return pattern == part || strings.HasPrefix(pattern, "{") })
		if item := c.spec.Paths.Value(path); fits && item.Operations()[request.Method] != nil {
			return &routers.Route{Spec: c.spec, Path: path, PathItem: item, Method: request.Method, Operation: item.GetOperation(request.Method)}
		}
	}
	return nil
}

func (c *conformance) untested() []string { return slices.Sorted(maps.Keys(c.unproven)) }
