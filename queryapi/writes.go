package queryapi

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/blobworld/blobworld/ingest"
	"github.com/blobworld/blobworld/internal/asset"
	"github.com/blobworld/blobworld/internal/files"
	"github.com/blobworld/blobworld/internal/store"
	"github.com/blobworld/blobworld/queryapi/resource"
)

// writeTimeout is how long a commit may take, its wait for other writers included.
const writeTimeout = 20 * time.Second

type written = jsonBody[resource.Written]

type fieldsInput struct {
	AssetInput
	Body resource.Fields
}

func (s *service) putAsset(ctx context.Context, in *fieldsInput) (*written, error) {
	return s.writeFields(ctx, in, true)
}

func (s *service) patchAsset(ctx context.Context, in *fieldsInput) (*written, error) {
	return s.writeFields(ctx, in, false)
}

func (s *service) writeFields(ctx context.Context, in *fieldsInput, replace bool) (*written, error) {
	want, err := s.wantFields(in.ID, in.Body, replace)
	if err != nil {
		return nil, err
	}
	return s.write(ctx, want)
}

// VersionInput names an asset and a version of it.
type VersionInput struct {
	AssetInput
	Version int64 `query:"version" minimum:"0" doc:"The write undoes nothing that a higher version wrote."`
}

func (s *service) deleteAsset(ctx context.Context, in *VersionInput) (*written, error) {
	return s.write(ctx, store.Want{ID: in.ID, Version: in.Version, Delete: true})
}

func (s *service) retryAsset(ctx context.Context, in *AssetInput) (*written, error) {
	return s.write(ctx, store.Want{ID: in.ID, Again: true})
}

type uploadInput struct {
	VersionInput
	Labels      []string `query:"label,explode" doc:"NAME:VALUE, once for each. Without any, the labels stay as they are; an empty one clears them."`
	Groups      []string `query:"group,explode" doc:"An access group, once for each. Without any, the groups stay as they are; an empty one clears them."`
	IfNoneMatch string   `header:"If-None-Match" enum:"*" doc:"Refuse to replace an asset that exists."`
	ContentType string   `header:"Content-Type"`
	RawBody     []byte   `contentType:"application/octet-stream"`
}

// Resolve keeps an empty parameter apart from an absent one, which huma does not.
func (in *uploadInput) Resolve(ctx huma.Context) []error {
	params := new(ctx.URL()).Query()
	isEmpty := func(value string) bool { return value == "" }
	in.Labels, in.Groups = slices.DeleteFunc(params["label"], isEmpty), slices.DeleteFunc(params["group"], isEmpty)
	return nil
}

func (s *service) uploadAsset(ctx context.Context, in *uploadInput) (*written, error) {
	if strings.HasPrefix(in.ContentType, "multipart/") {
		return nil, fault(http.StatusUnsupportedMediaType, "body", "send the file's bytes as the body, as curl -T does, and not a form")
	}
	want := store.Want{ID: in.ID, Version: in.Version, Groups: sortedSet(in.Groups), Create: in.IfNoneMatch != ""}
	if in.Labels != nil {
		want.Labels = map[string][]string{}
	}
	for _, label := range in.Labels {
		name, value, ok := strings.Cut(label, ":")
		if !ok {
			return nil, invalid("query.label", "a label is written NAME:VALUE")
		}
		want.Labels[name] = append(want.Labels[name], value)
	}
	if err := cmp.Or(checkText("path.id", in.ID, maxKeyBytes), checkMetadata("query.label", "query.group", want)); err != nil {
		return nil, err
	}
	want.Content = &asset.Content{Origin: asset.Uploaded, Key: files.UploadName(), Fingerprint: fmt.Sprintf("%x", sha256.Sum256(in.RawBody))}
	receipt := files.ReceiptName(want.Content.Key)
	if err := s.Files.Put(ctx, receipt, []byte(in.ID)); err != nil {
		return nil, err
	}
	if err := s.Files.Put(ctx, want.Content.Key, in.RawBody); err != nil {
		return nil, err
	}
	// Only a commit takes the file on or lets go of it, so a caller who leaves does not stop it.
	answer, err := s.write(context.WithoutCancel(ctx), want)
	if answer != nil { // the store has decided
		_ = s.Files.Remove(ctx, receipt) // or else it is swept away
	}
	return answer, err
}

// write applies one change, ahead of any backfill.
func (s *service) write(ctx context.Context, want store.Want) (*written, error) {
	if err := checkText("path.id", want.ID, maxKeyBytes); err != nil {
		return nil, err
	}
	want.Live = true
	outcomes, err := s.apply(ctx, want)
	if err != nil {
		return nil, err
	}
	effect, err := effectOf(want, outcomes[0])
	answer := resource.Written{Effect: effect}
	if a := outcomes[0].Asset; a.Exists() {
		answer.Asset = new(summarize(ctx, a))
	}
	return &written{answer}, err
}

func (s *service) apply(ctx context.Context, wants ...store.Want) ([]store.Outcome, error) {
	ctx, cancel := context.WithTimeout(ctx, writeTimeout)
	defer cancel()
	return ingest.Writer{Bus: s.Bus, Store: s.Store, Log: s.Log}.Push(ctx, wants...)
}

// effectOf names what a write did, or returns the problem if it was refused.
func effectOf(want store.Want, outcome store.Outcome) (string, error) {
	switch outcome.Effect {
	case store.Missing:
		return "", fault(http.StatusNotFound, "path.id", fmt.Sprintf("there is no asset %q", want.ID))
	case store.Present:
		return "", fault(http.StatusPreconditionFailed, "path.id", fmt.Sprintf("there is an asset %q already", want.ID))
	case store.Conflict:
		if outcome.Asset.Content.Origin == asset.Watched {
			return "", fault(http.StatusConflict, "path.id", fmt.Sprintf("asset %q follows a file in the source: change or remove it there", want.ID))
		}
		return "", fault(http.StatusConflict, "body.key", store.ErrWatched.Error())
	default:
		return string(outcome.Effect), nil
	}
}
