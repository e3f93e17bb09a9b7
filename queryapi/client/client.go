// Package client calls Blobworld's REST API.
package client

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"net/http"
	"net/url"
	"strings"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/queryapi/query"
	"github.com/blobworld/blobworld/queryapi/resource"
)

// Client is safe for concurrent use.
type Client struct {
	URL    string       // such as http://127.0.0.1:8080
	APIKey string       // empty for a server without one
	HTTP   *http.Client // nil for http.DefaultClient
}

// Problem is the server's refusal of a request (RFC 9457).
type Problem struct { //nolint:errname // the RFC's word
	Status int    `json:"status"`
	Detail string `json:"detail"`
	Errors []struct {
		Location string `json:"location"`
		Message  string `json:"message"`
	} `json:"errors"`
}

func (p *Problem) Error() string {
	return cmp.Or(p.Detail, "the server answered "+http.StatusText(p.Status))
}

// Status counts the assets in each state.
func (c Client) Status(ctx context.Context) (*resource.Status, error) {
	return call[resource.Status](ctx, c, http.MethodGet, "/v1/status", "", nil)
}

// Asset returns an asset's state and, once it is indexed, its analysis.
func (c Client) Asset(ctx context.Context, id string) (*resource.Asset, error) {
	return call[resource.Asset](ctx, c, http.MethodGet, assetPath(id), "", nil)
}

// Assets yields the assets in a state, or all for "", page after page.
func (c Client) Assets(ctx context.Context, state string) iter.Seq2[resource.Summary, error] {
	return func(yield func(resource.Summary, error) bool) {
		params := url.Values{"limit": {"1000"}}
		if state != "" {
			params.Set("state", state)
		}
		for {
			page, err := call[resource.AssetPage](ctx, c, http.MethodGet, "/v1/assets?"+params.Encode(), "", nil)
			if err != nil {
				yield(resource.Summary{}, err)
				return
			}
			for _, a := range page.Assets {
				if !yield(a, nil) {
					return
				}
			}
			if page.Next == "" {
				return
			}
			params.Set("cursor", page.Next)
		}
	}
}

// Search returns one page of results.
func (c Client) Search(ctx context.Context, request *query.Request) (*query.Response, error) {
	return callJSON[query.Response](ctx, c, http.MethodPost, "/v1/search", request)
}

// SearchJSON is Search for a request that is JSON already.
func (c Client) SearchJSON(ctx context.Context, request []byte) (*query.Response, error) {
	return call[query.Response](ctx, c, http.MethodPost, "/v1/search", "application/json", request)
}

// Analyze describes a photo without indexing it.
func (c Client) Analyze(ctx context.Context, photo []byte) (*blob.Description, error) {
	return call[blob.Description](ctx, c, http.MethodPost, "/v1/analyze", "application/octet-stream", photo)
}

// Stages lists the pictures of an asset's analysis.
func (c Client) Stages(ctx context.Context, id string) (*resource.Stages, error) {
	return call[resource.Stages](ctx, c, http.MethodGet, assetPath(id)+"/stages", "", nil)
}

// Picture fetches "thumbnail", "preview", "maps/NAME.png" or "stages/NAME.png" of an asset.
func (c Client) Picture(ctx context.Context, id, name string) ([]byte, error) {
	return c.send(ctx, http.MethodGet, assetPath(id)+"/"+name, "", nil)
}

func assetPath(id string) string { return "/v1/assets/" + url.PathEscape(id) }

func callJSON[T any](ctx context.Context, c Client, method, path string, request any) (*T, error) {
	body, err := json.Marshal(request)
	if err != nil {
		return nil, fmt.Errorf("encode the request: %w", err)
	}
	return call[T](ctx, c, method, path, "application/json", body)
}

func call[T any](ctx context.Context, c Client, method, path, mediaType string, body []byte) (*T, error) {
	data, err := c.send(ctx, method, path, mediaType, body)
	if err != nil {
		return nil, err
	}
	var answer T
	if err := json.Unmarshal(data, &answer); err != nil {
		return nil, fmt.Errorf("%s does not answer like a Blobworld server: %w", c.URL, err)
	}
	return &answer, nil
}

func (c Client) send(ctx context.Context, method, path, mediaType string, body []byte) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, strings.TrimSuffix(c.URL, "/")+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	if mediaType != "" {
		request.Header.Set("Content-Type", mediaType)
	}
	if c.APIKey != "" {
		request.Header.Set("Authorization", "Bearer "+c.APIKey)
	}
	response, err := cmp.Or(c.HTTP, http.DefaultClient).Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode >= http.StatusMultipleChoices {
		problem := &Problem{Status: response.StatusCode}
		_ = json.Unmarshal(data, problem) // a proxy's page leaves just the status
		return nil, problem
	}
	return data, err
}
