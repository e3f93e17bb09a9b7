package queryapi

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"unicode/utf8"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/asset"
	"github.com/blobworld/blobworld/internal/store"
	"github.com/blobworld/blobworld/queryapi/resource"
)

// AssetInput names an asset. It is exported so that huma fills it where it is embedded.
type AssetInput struct {
	ID string `path:"id" doc:"Percent-encoded, slashes too."`
}

// lookUp is the one way that a handler gets an asset. One that the caller may
// not see is store.ErrNotFound, like one that is not there.
func (s *service) lookUp(ctx context.Context, id string) (asset.Asset, error) {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	a, err := s.Store.Asset(ctx, id)
	if err == nil && !scope(ctx).Sees(a.Groups) {
		return asset.Asset{}, store.ErrNotFound
	}
	return a, err
}

// named is lookUp for the asset in a request's path.
func (s *service) named(ctx context.Context, id string) (asset.Asset, error) {
	a, err := s.lookUp(ctx, id)
	if errors.Is(err, store.ErrNotFound) {
		return a, fault(http.StatusNotFound, "path.id", fmt.Sprintf("there is no asset %q", id))
	}
	return a, err
}

// indexed is named for a route that has nothing to show of any other asset.
func (s *service) indexed(ctx context.Context, id string) (asset.Asset, error) {
	a, err := s.named(ctx, id)
	if err == nil && a.State != asset.Indexed {
		return a, fault(http.StatusNotFound, "path.id", fmt.Sprintf("asset %q is %s, not indexed", id, a.State))
	}
	return a, err
}

// document returns the analysis of an asset that was read a moment ago. It is
// store.ErrNotFound if the asset was not indexed, or has changed since.
func (s *service) document(ctx context.Context, a asset.Asset) (*blob.Document, error) {
	doc, err := s.Store.Document(ctx, a.ID)
	if errors.Is(err, store.ErrNotFound) && a.State == asset.Indexed {
		if now, _ := s.Store.Asset(ctx, a.ID); now.Seq == a.Seq {
			err = &asset.DamageError{ID: a.ID, Cause: errors.New("its document is missing")}
		}
	}
	// Logged here, since a search that only ranks the asset goes on without it.
	if _, damaged := errors.AsType[*asset.DamageError](err); damaged {
		s.Log.Error("cannot use a document", "error", err)
	}
	return doc, err
}

func (s *service) getAsset(ctx context.Context, in *AssetInput) (*jsonBody[resource.Asset], error) {
	for {
		a, err := s.named(ctx, in.ID)
		if err != nil {
			return nil, err
		}
		if _, err := s.indexAt(ctx, a.Seq); err != nil {
			return nil, err
		}
		if a.State != asset.Indexed {
			return &jsonBody[resource.Asset]{resource.Asset{Summary: summarize(ctx, a)}}, nil
		}
		doc, err := s.document(ctx, a)
		if errors.Is(err, store.ErrNotFound) {
			continue // it changed between the two reads, and its new state is the answer
		} else if err != nil {
			return nil, fmt.Errorf("document of %q: %w", a.ID, err)
		}
		return &jsonBody[resource.Asset]{resource.Asset{Summary: summarize(ctx, a), Analysis: &resource.Analysis{Description: *doc.Public()}}}, nil
	}
}

type listInput struct {
	State   string `query:"state" enum:"pending,indexed,failed,skipped" doc:"Only the assets in this state."`
	Flagged bool   `query:"flagged" doc:"Only those that the figure finder flagged."`
	Prefix  string `query:"prefix" maxLength:"1024" doc:"Only those whose id starts with this."`
	Cursor  string `query:"cursor" doc:"The next field of the page before."`
	Limit   int    `query:"limit" minimum:"1" maximum:"1000" default:"100"`
}

func (s *service) listAssets(ctx context.Context, in *listInput) (*jsonBody[resource.AssetPage], error) {
	after, err := base64.RawURLEncoding.DecodeString(in.Cursor)
	if err != nil || !utf8.Valid(after) {
		return nil, fault(http.StatusUnprocessableEntity, "query.cursor", "this is not the cursor of a listing")
	}
	if !utf8.ValidString(in.Prefix) || strings.ContainsRune(in.Prefix, 0) {
		return nil, fault(http.StatusUnprocessableEntity, "query.prefix", "the prefix must be UTF-8 text")
	}
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	wanted := store.Page{State: asset.State(in.State), Prefix: in.Prefix, After: string(after), Limit: in.Limit + 1}
	if in.Flagged {
		if wanted.State != "" && wanted.State != asset.Indexed {
			return nil, invalid("query.flagged", "only indexed assets are flagged")
		}
		wanted.State = store.Flagged
	}
	if seen := scope(ctx); seen.Restricted {
		wanted.Groups = append([]string{}, seen.Groups...)
	}
	assets, err := s.Store.List(ctx, wanted)
	if err != nil {
		return nil, err
	}
	page := resource.AssetPage{Assets: []resource.Summary{}}
	if len(assets) > in.Limit {
		assets = assets[:in.Limit]
		page.Next = base64.RawURLEncoding.EncodeToString([]byte(assets[in.Limit-1].ID))
	}
	var newest int64
	for _, a := range assets {
		page.Assets, newest = append(page.Assets, summarize(ctx, a)), max(newest, a.Seq)
	}
	_, err = s.indexAt(ctx, newest)
	return &jsonBody[resource.AssetPage]{page}, err
}

// summarize tells a restricted caller nothing of the bucket, of groups that are not
// theirs, or of how many writes the library has had.
func summarize(ctx context.Context, a asset.Asset) resource.Summary {
	summary := resource.Summary{
		ID: a.ID, State: string(a.State), Reason: a.Reason, Generation: a.Generation, Changed: a.Changed,
		Width: a.Width, Height: a.Height, Flagged: a.Flagged,
		Origin: string(a.Content.Origin), Version: a.Version, Labels: a.Labels, Groups: a.Groups,
	}
	switch seen := scope(ctx); {
	case seen.Restricted:
		summary.Groups, summary.Generation = seen.Among(a.Groups), a.Analyses
	case a.Content.Original != "":
		summary.Key, summary.PreviewKey = a.Content.Original, a.Content.Key
	case a.Content.Origin != asset.Uploaded:
		summary.Key = a.Content.Key
	}
	return summary
}
