package client

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strconv"

	"github.com/blobworld/blobworld/queryapi/resource"
)

// Put adds or replaces an asset under the DAM's id.
func (c Client) Put(ctx context.Context, id string, fields resource.Fields) (*resource.Written, error) {
	return callJSON[resource.Written](ctx, c, http.MethodPut, assetPath(id), fields)
}

// Patch changes the fields that are set.
func (c Client) Patch(ctx context.Context, id string, fields resource.Fields) (*resource.Written, error) {
	return callJSON[resource.Written](ctx, c, http.MethodPatch, assetPath(id), fields)
}

// Delete removes an asset, unless it has seen a higher version. Version 0 always does.
func (c Client) Delete(ctx context.Context, id string, version int64) (*resource.Written, error) {
	return call[resource.Written](ctx, c, http.MethodDelete, assetPath(id)+"?version="+strconv.FormatInt(version, 10), "", nil)
}

// Upload is Patch with the photo's bytes in place of a key. It adds the asset if need be.
func (c Client) Upload(ctx context.Context, id string, photo []byte, fields resource.Fields) (*resource.Written, error) {
	params := url.Values{"version": {strconv.FormatInt(fields.Version, 10)}, "group": fields.Groups}
	if fields.Groups != nil && len(fields.Groups) == 0 {
		params.Set("group", "")
	}
	if fields.Labels != nil {
		params.Set("label", "") // so that none clears them
	}
	for name, values := range fields.Labels {
		for _, value := range values {
			params.Add("label", name+":"+value)
		}
	}
	return call[resource.Written](ctx, c, http.MethodPut, assetPath(id)+"/image?"+params.Encode(), "application/octet-stream", photo)
}

// Batch sends lines of resource.BatchLine as NDJSON, and returns an answer for each.
func (c Client) Batch(ctx context.Context, lines []byte) (answers []resource.BatchAnswer, err error) {
	data, err := c.send(ctx, http.MethodPost, "/v1/batch", "application/x-ndjson", lines)
	if err != nil {
		return nil, err
	}
	for line := range bytes.Lines(data) {
		var answer resource.BatchAnswer
		if err := json.Unmarshal(line, &answer); err != nil {
			return nil, fmt.Errorf("read the answer to a batch: %w", err)
		}
		answers = append(answers, answer)
	}
	return answers, nil
}

// Retry has one asset analysed again.
func (c Client) Retry(ctx context.Context, id string) (*resource.Written, error) {
	return call[resource.Written](ctx, c, http.MethodPost, assetPath(id)+"/retry", "", nil)
}

// Reindex has the assets in a state, or all for "", analysed again.
func (c Client) Reindex(ctx context.Context, state string) (*resource.Reindexing, error) {
	return callJSON[resource.Reindexing](ctx, c, http.MethodPost, "/v1/reindex", resource.ReindexRequest{State: state})
}

// Changes reads the change feed after a cursor, or from its beginning for "".
func (c Client) Changes(ctx context.Context, cursor string) (*resource.Changes, error) {
	return call[resource.Changes](ctx, c, http.MethodGet, "/v1/changes?limit=1000&cursor="+url.QueryEscape(cursor), "", nil)
}
