package queryapi

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image/png"
	"io/fs"
	"net/http"
	"net/url"
	"strings"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/events"
	"github.com/blobworld/blobworld/internal/asset"
	"github.com/blobworld/blobworld/internal/files"
	"github.com/blobworld/blobworld/internal/store"
	"github.com/blobworld/blobworld/queryapi/resource"
)

// previewSide is the longer side of a preview, unless the photo is smaller.
const previewSide = 1280

// PictureInput names a picture of an asset.
type PictureInput struct {
	AssetInput
	IfNoneMatch string `header:"If-None-Match" doc:"The ETag of a copy that the caller holds."`
}

type pictureOutput struct {
	Status       int
	ContentType  string `header:"Content-Type"`
	ETag         string `header:"ETag"`
	CacheControl string `header:"Cache-Control"`
	Body         []byte
}

// picture serves what draw makes of an indexed asset. Callers keep it for as
// long as the generation lasts, but ask each time, so a delete holds at once.
func (s *service) picture(ctx context.Context, in *PictureInput, draw func(asset.Asset) (events.Picture, error)) (*pictureOutput, error) {
	a, err := s.indexed(ctx, in.ID)
	if err != nil {
		return nil, err
	}
	// The time tells apart the analyses that a store counts twice after a restore.
	out := &pictureOutput{Status: http.StatusNotModified, ETag: fmt.Sprintf(`"%d-%d"`, a.Asked, a.Analyses), CacheControl: "private, no-cache"}
	if strings.Contains(in.IfNoneMatch, out.ETag) {
		return out, nil
	}
	picture, err := draw(a)
	out.Status, out.ContentType, out.Body = http.StatusOK, picture.MediaType, picture.Data
	return out, err
}

func (s *service) thumbnail(ctx context.Context, in *PictureInput) (*pictureOutput, error) {
	return s.picture(ctx, in, func(a asset.Asset) (events.Picture, error) {
		data, err := files.Read(ctx, s.Files, a.Thumbnail.Name)
		if errors.Is(err, fs.ErrNotExist) {
			err = fault(http.StatusNotFound, "path.id", fmt.Sprintf("the thumbnail of %q is gone", a.ID))
		}
		return events.Picture{MediaType: a.Thumbnail.MediaType, Data: data}, err
	})
}

func (s *service) blobMap(ctx context.Context, in *PictureInput) (*pictureOutput, error) {
	return s.mapOf(ctx, in, (*blob.Document).BlobMap)
}

func (s *service) skinMap(ctx context.Context, in *PictureInput) (*pictureOutput, error) {
	return s.mapOf(ctx, in, func(d *blob.Document) blob.Map { return d.Skin })
}

// mapOf serves one of a document's maps as a grey PNG.
func (s *service) mapOf(ctx context.Context, in *PictureInput, pick func(*blob.Document) blob.Map) (*pictureOutput, error) {
	return s.picture(ctx, in, func(a asset.Asset) (events.Picture, error) {
		doc, err := s.document(ctx, a)
		if errors.Is(err, store.ErrNotFound) {
			return events.Picture{}, fault(http.StatusNotFound, "path.id", fmt.Sprintf("asset %q has just changed", a.ID))
		} else if err != nil {
			return events.Picture{}, err
		}
		img, err := pick(doc).Image()
		if err != nil {
			return events.Picture{}, &asset.DamageError{ID: a.ID, Cause: err}
		}
		var encoded bytes.Buffer
		err = png.Encode(&encoded, img)
		return events.Picture{MediaType: "image/png", Data: encoded.Bytes()}, err
	})
}

func (s *service) preview(ctx context.Context, in *PictureInput) (*pictureOutput, error) {
	return s.picture(ctx, in, func(a asset.Asset) (events.Picture, error) {
		pictures, err := s.drawn(ctx, a, events.Preview)
		if err != nil {
			return events.Picture{}, err
		}
		return pictures[0], nil
	})
}

func (s *service) listStages(ctx context.Context, in *AssetInput) (*jsonBody[resource.Stages], error) {
	a, err := s.indexed(ctx, in.ID)
	if err != nil {
		return nil, err
	}
	pictures, err := s.drawn(ctx, a, events.Stages)
	stages := make([]resource.Stage, len(pictures))
	for i, p := range pictures {
		stages[i] = resource.Stage{Name: p.Name, Title: p.Title, URL: "/v1/assets/" + url.PathEscape(a.ID) + "/stages/" + p.Name + ".png"}
	}
	return &jsonBody[resource.Stages]{resource.Stages{Stages: stages}}, err
}

type stageInput struct {
	PictureInput
	File string `path:"file" doc:"The stage's name, then .png."`
}

func (s *service) stage(ctx context.Context, in *stageInput) (*pictureOutput, error) {
	return s.picture(ctx, &in.PictureInput, func(a asset.Asset) (events.Picture, error) {
		pictures, err := s.drawn(ctx, a, events.Stages)
		if err != nil {
			return events.Picture{}, err
		}
		for _, picture := range pictures {
			if picture.Name+".png" == in.File {
				return picture, nil
			}
		}
		return events.Picture{}, fault(http.StatusNotFound, "path.file", fmt.Sprintf("there is no stage %q", in.File))
	})
}

// drawn has a segmenter work on the original, once for a whole page of stages.
func (s *service) drawn(ctx context.Context, a asset.Asset, task events.Task) ([]events.Picture, error) {
	return s.pictures.get(ctx, string(task)+a.Job().Token(), func(ctx context.Context) ([]events.Picture, error) {
		answer, err := s.ask(ctx, &events.Question{Task: task, Content: &a.Content, Side: previewSide})
		if err != nil {
			return nil, err
		}
		return answer.Pictures, nil
	})
}
