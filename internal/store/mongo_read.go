package store

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"github.com/blobworld/blobworld/internal/asset"
)

func find[T any](ctx context.Context, c *mongo.Collection, filter bson.M, opts *options.FindOptionsBuilder) (values []T, err error) {
	cursor, err := c.Find(ctx, filter, opts)
	if err != nil {
		return nil, err
	}
	err = cursor.All(ctx, &values)
	if _, damaged := errors.AsType[*bson.DecodeError](err); damaged {
		return nil, fmt.Errorf("%w: among the %s: %w", ErrDamaged, c.Name(), err)
	}
	return values, err
}

// first asks for the first few in a field's order, in one round trip.
func first(limit int, field string) *options.FindOptionsBuilder {
	return options.Find().SetSort(bson.M{field: 1}).SetLimit(int64(limit)).SetBatchSize(int32(limit))
}

func (s *mongoDB) findAssets(ctx context.Context, filter bson.M, opts *options.FindOptionsBuilder) ([]asset.Asset, error) {
	return find[asset.Asset](ctx, s.assets, filter, opts.SetProjection(bson.M{"signature": 0, "shelves": 0, "palette": 0, "tags": 0}))
}

func (s *mongoDB) Head(ctx context.Context) (head Head, err error) {
	if err := s.named.FindOne(ctx, byID(headKey)).Decode(&head); err != nil && !errors.Is(err, mongo.ErrNoDocuments) {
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

func (s *mongoDB) document(ctx context.Context, id string) ([]byte, error) {
	data, err := s.documents.FindOne(ctx, byID(id)).Raw()
	if errors.Is(err, mongo.ErrNoDocuments) {
		return nil, ErrNotFound
	}
	return data, err
}

// shelvesAtOnce keeps below the 200 index scans that MongoDB merges in order;
// with more it would sort all that they hold.
const shelvesAtOnce = 128

func (s *mongoDB) list(ctx context.Context, shelves []string, page Page) (assets []asset.Asset, err error) {
	ids := bson.M{"$gt": page.After, "$gte": page.Prefix}
	if page.Prefix != "" {
		ids["$lte"] = startingWith(page.Prefix).last
	}
	for shelves := range slices.Chunk(shelves, shelvesAtOnce) {
		more, err := s.findAssets(ctx, bson.M{"shelves": bson.M{"$in": shelves}, "_id": ids}, first(page.Limit, "_id").SetHint(shelfIndex))
		if err != nil {
			return nil, err
		}
		assets = append(assets, more...)
	}
	slices.SortFunc(assets, func(a, b asset.Asset) int { return strings.Compare(a.ID, b.ID) })
	assets = slices.CompactFunc(assets, func(a, b asset.Asset) bool { return a.ID == b.ID })
	return assets[:min(len(assets), page.Limit)], nil
}

func (s *mongoDB) WithKeys(ctx context.Context, keys []string) ([]asset.Asset, error) {
	return s.findAssets(ctx, inSource(bson.M{"$in": append([]string{}, keys...)}), options.Find())
}

func (s *mongoDB) KeysBelow(ctx context.Context, prefix string) (keys []string, err error) {
	assets, err := s.findAssets(ctx, inSource(bson.M{"$gte": prefix, "$lte": startingWith(prefix).last}), options.Find())
	for _, a := range assets {
		keys = append(keys, a.Content.Key)
	}
	return keys, err
}

func inSource(key bson.M) bson.M {
	return bson.M{"content.key": key, "content.origin": bson.M{"$in": bson.A{asset.Watched, asset.Pushed}}}
}

func (s *mongoDB) tallies(ctx context.Context, groups []string) ([]tally, error) {
	return find[tally](ctx, s.counts, bson.M{"groups": bson.M{"$in": append([]string{}, groups...)}}, options.Find())
}

func (s *mongoDB) findNotices(ctx context.Context, filter bson.M, opts *options.FindOptionsBuilder) ([]Notice, error) {
	return find[Notice](ctx, s.assets, filter, opts.SetProjection(bson.M{"signature": 0, "shelves": 0}))
}

func (s *mongoDB) Feed(ctx context.Context, after int64, limit int) ([]Notice, error) {
	return s.findNotices(ctx, bson.M{"place": bson.M{"$gt": after}}, first(limit, "place"))
}

func (s *mongoDB) Notices(ctx context.Context, ids []string) (map[string]Notice, error) {
	found, err := s.findNotices(ctx, byIDs(ids), options.Find())
	notices := make(map[string]Notice, len(found))
	for _, n := range found {
		notices[n.ID] = n
	}
	return notices, err
}

func (s *mongoDB) Changes(ctx context.Context, after int64, limit int) ([]Change, error) {
	fields := bson.M{"seq": 1, "state": 1, "labels": 1, "groups": 1, "signature": 1}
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

func (s *mongoDB) records(ctx context.Context, keys span) ([]record, error) {
	return find[record](ctx, s.named, bson.M{"_id": bson.M{"$gte": keys.first, "$lte": keys.last}}, options.Find().SetSort(bson.M{"_id": 1}))
}
