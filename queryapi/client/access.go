package client

import (
	"context"
	"net/http"
	"net/url"

	"github.com/blobworld/blobworld/queryapi/resource"
)

// IssueToken returns a short-lived credential for a browser.
func (c Client) IssueToken(ctx context.Context, request resource.TokenRequest) (*resource.Token, error) {
	return callJSON[resource.Token](ctx, c, http.MethodPost, "/v1/tokens", request)
}

// RevokeTokens ends the tokens that have been issued for a subject.
func (c Client) RevokeTokens(ctx context.Context, subject string) error {
	_, err := c.send(ctx, http.MethodDelete, "/v1/tokens?subject="+url.QueryEscape(subject), "", nil)
	return err
}

// AddKey makes an API key. Its secret cannot be had again.
func (c Client) AddKey(ctx context.Context, request resource.KeyRequest) (*resource.Key, error) {
	return callJSON[resource.Key](ctx, c, http.MethodPost, "/v1/keys", request)
}

// Keys lists the API keys.
func (c Client) Keys(ctx context.Context) (*resource.Keys, error) {
	return call[resource.Keys](ctx, c, http.MethodGet, "/v1/keys", "", nil)
}

// RevokeKey ends an API key and the tokens that it issued.
func (c Client) RevokeKey(ctx context.Context, name string) error {
	_, err := c.send(ctx, http.MethodDelete, "/v1/keys/"+url.PathEscape(name), "", nil)
	return err
}
