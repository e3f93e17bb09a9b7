package queryapi

import (
	"net/http"
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"github.com/blobworld/blobworld/queryapi/access"
	"github.com/blobworld/blobworld/queryapi/resource"
)

const (
	assetPath = "/v1/assets/{id}"
	// maxSmallBody bounds a body that holds no photo and no batch.
	maxSmallBody = 1 << 20
)

func (s *service) readRoutes(api huma.API) {
	const need = access.Read
	route(s, api, need, get("/v1/status", "getStatus", "Count the assets in each state"), s.status)
	route(s, api, need, get("/v1/assets", "listAssets", "List assets"), s.listAssets)
	route(s, api, need, get(assetPath, "getAsset", "Get an asset's state and analysis"), s.getAsset)
	route(s, api, need, getImage(assetPath+"/thumbnail", "getThumbnail", "Get a small upright sRGB copy"), s.thumbnail)
	route(s, api, need, getImage(assetPath+"/preview", "getPreview", "Decode the original at screen size"), s.preview)
	route(s, api, need, getImage(assetPath+"/maps/blobs.png", "getBlobMap", "Get the blob id of each pixel"), s.blobMap)
	route(s, api, need, getImage(assetPath+"/maps/skin.png", "getSkinMap", "Get the pixels that look like skin"), s.skinMap)
	route(s, api, need, get(assetPath+"/stages", "listStages", "List the stages of the analysis"), s.listStages)
	route(s, api, need, getImage(assetPath+"/stages/{file}", "getStage", "Draw one stage of the analysis"), s.stage)
	route(s, api, need, post("/v1/search", "search", "Search by region", MaxSearchBytes), gated(s.gates.searches, s.search))
	route(s, api, need, get("/v1/changes", "listChanges", "Read what became of the assets, in order"), s.changes)
	route(s, api, need, post("/v1/analyze", "analyze", "Analyse a photo without indexing it", MaxImageBytes), s.analyze)

	api.OpenAPI().Webhooks = map[string]*huma.PathItem{"change": {Post: &huma.Operation{
		OperationID: "change", Summary: "What became of an asset, signed as Standard Webhooks describes",
		RequestBody: &huma.RequestBody{Content: map[string]*huma.MediaType{"application/json": {Schema: schemaOf[resource.Change](api, true)}}},
		Responses:   map[string]*huma.Response{"2XX": {Description: "It was taken. Any other answer has it sent again."}},
	}}}

	// An asset has the fields of its analysis only once it is indexed.
	schemaOf[resource.Asset](api, false).Required = schemaOf[resource.Summary](api, false).Required
}

func (s *service) writeRoutes(api huma.API) {
	const need = access.Write
	route(s, api, need, put(assetPath, "putAsset", "Add or replace an asset under the DAM's id", maxFieldsBytes), s.putAsset)
	route(s, api, need, withBody(http.MethodPatch, assetPath, "patchAsset", "Change some fields of an asset", maxFieldsBytes), s.patchAsset)
	route(s, api, need, del(assetPath, "deleteAsset", "Remove an asset"), s.deleteAsset)
	route(s, api, need, put(assetPath+"/image", "uploadAsset", "Add or replace an asset by sending its bytes", MaxImageBytes), s.uploadAsset)
	route(s, api, need, post(assetPath+"/retry", "retryAsset", "Analyse an asset again", 0), s.retryAsset)
	route(s, api, need, accepted(post("/v1/reindex", "reindex", "Analyse many assets again", maxSmallBody)), s.reindex)
	route(s, api, need, accepted(post("/v1/scans", "orderScan", "Have the source scanned", maxSmallBody)), s.orderScan)
	route(s, api, need, get("/v1/scans/{id}", "getScan", "Follow a scan that was asked for"), s.getScan)

	notify := post("/v1/notifications", "notify", "Report changes of the bucket, as an S3 store does", maxSmallBody)
	notify.SkipValidateBody = true
	route(s, api, access.Notify, notify, s.notify)

	batch := post("/v1/batch", "batch", "Put, patch and delete assets, one a line", MaxBatchBytes)
	batch.Responses = map[string]*huma.Response{"200": {
		Description: "One line for each line that was sent.",
		Content:     map[string]*huma.MediaType{ndjson: {Schema: schemaOf[resource.BatchAnswer](api, true)}},
	}}
	route(s, api, need, batch, s.batch)
	api.OpenAPI().Paths[batch.Path].Post.RequestBody.Content[ndjson].Schema = schemaOf[resource.BatchLine](api, true)
}

func (s *service) accessRoutes(api huma.API) {
	route(s, api, access.Read, get("/v1/access", "getAccess", "Say what the caller's credential allows"), s.getAccess)
	route(s, api, access.Read, post("/v1/tokens", "issueToken", "Issue a short-lived token for a browser", maxSmallBody), s.issueToken)
	route(s, api, access.Write, del("/v1/tokens", "revokeTokens", "Revoke the tokens of a subject"), s.revokeTokens)
	route(s, api, access.Admin, post("/v1/keys", "addKey", "Make an API key", maxSmallBody), s.addKey)
	route(s, api, access.Admin, get("/v1/keys", "listKeys", "List the API keys"), s.listKeys)
	route(s, api, access.Admin, del("/v1/keys/{name}", "revokeKey", "Revoke an API key, and the tokens that it issued"), s.revokeKey)
}

func schemaOf[T any](api huma.API, asReference bool) *huma.Schema {
	return api.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[T](), asReference, "")
}
