package store

import (
	"context"
	"errors"
	"regexp"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/asset"
)

func find[T any](ctx context.Context, c *mongo.Collection, filter bson.M, opts *options.FindOptionsBuilder) (values []T, err error) {
	cursor, err := c.Find(ctx, filter, opts)
	if err != nil {
		return nil, err
	}
	err = cursor.All(ctx, &values)
	return values, err
}

// first asks for the first few in a field's order, in one round trip.
func first(limit int, field string) *options.FindOptionsBuilder {
	return options.Find().SetSort(bson.M{field: 1}).SetLimit(int64(limit)).SetBatchSize(int32(limit))
}

func (s *mongoDB) findAssets(ctx context.Context, filter bson.M, opts *options.FindOptionsBuilder) ([]asset.Asset, error) {
	return find[asset.Asset](ctx, s.assets, filter, opts.SetProjection(bson.M{"signature": 0}))
}

func (s *mongoDB) Head(ctx context.Context) (head Head, err error) {
	if err := s.note(ctx, headNote, &head); err != nil {
		return head, err
	}
	return head, head.check()
}

func (s *mongoDB) Assets(ctx context.Context, ids []string) (map[string]asset.Asset, error) {
	found, err := s.findAssets(ctx, byIDs(ids), options.Find())
	assets := make(map[string]asset.Asset, len(found))
	for _, a := range found {
		assets[a.ID] = a
	}
	return assets, err
}

func (s *mongoDB) Document(ctx context.Context, id string) (*blob.Document, error) {
	var doc blob.Document
	err := s.documents.FindOne(ctx, byID(id)).Decode(&doc)
	if errors.Is(err, mongo.ErrNoDocuments) {
		return nil, ErrNotFound
	}
	return &doc, err
}

func (s *mongoDB) List(ctx context.Context, page Page) ([]asset.Asset, error) {
	id := bson.M{"$gt": page.After}
	if page.Prefix != "" {
		id["$regex"] = "^" + regexp.QuoteMeta(page.Prefix) // an anchored literal is a range of the index
	}
	filter, opts := bson.M{"_id": id, "state": page.State}, first(page.Limit, "_id")
	if page.State == "" {
		filter["state"] = bson.M{"$ne": asset.Deleted}
		opts.SetHint("_id_")
	}
	return s.findAssets(ctx, filter, opts)
}

func (s *mongoDB) Changes(ctx context.Context, after int64, limit int) ([]Change, error) {
	fields := bson.M{"seq": 1, "state": 1, "analysis": 1, "labels": 1, "groups": 1, "signature": 1}
	return find[Change](ctx, s.assets, bson.M{"seq": bson.M{"$gt": after}}, first(limit, "seq").SetProjection(fields))
}

func (s *mongoDB) Pending(ctx context.Context, after int64, limit int) ([]asset.Asset, error) {
	return s.findAssets(ctx, bson.M{"state": asset.Pending, "seq": bson.M{"$gt": after}}, first(limit, "seq"))
}

func (s *mongoDB) Trash(ctx context.Context, limit int) (names []string, err error) {
	files, err := find[struct {
		Name string `bson:"_id"`
	}](ctx, s.trash, bson.M{}, first(limit, "_id"))
	for _, file := range files {
		names = append(names, file.Name)
	}
	return names, err
}

func (s *mongoDB) note(ctx context.Context, name string, value any) error {
	if err := s.notes.FindOne(ctx, byID(name)).Decode(value); !errors.Is(err, mongo.ErrNoDocuments) {
		return err
	}
	return nil
}
