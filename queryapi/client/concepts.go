package client

import (
	"context"
	"net/http"
	"net/url"

	"github.com/blobworld/blobworld/queryapi/resource"
)

func conceptPath(name string) string { return "/v1/concepts/" + url.PathEscape(name) }

// AddExample labels a part of a photo, and starts the concept if it is new.
func (c Client) AddExample(ctx context.Context, concept string, example *resource.ExampleRequest) (*resource.Example, error) {
	return callJSON[resource.Example](ctx, c, http.MethodPost, conceptPath(concept)+"/examples", example)
}

// Train makes the concept's next model, which searches use from then on.
func (c Client) Train(ctx context.Context, concept string) (*resource.ConceptModel, error) {
	return call[resource.ConceptModel](ctx, c, http.MethodPost, conceptPath(concept)+"/models", "", nil)
}

// DeleteConcept removes a taught concept with its examples and models.
func (c Client) DeleteConcept(ctx context.Context, concept string) error {
	_, err := c.send(ctx, http.MethodDelete, conceptPath(concept), "", nil)
	return err
}
