package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"
	"go.mongodb.org/mongo-driver/v2/mongo/readconcern"
	"go.mongodb.org/mongo-driver/v2/mongo/readpref"
	"go.mongodb.org/mongo-driver/v2/mongo/writeconcern"
	"go.mongodb.org/mongo-driver/v2/x/mongo/driver/connstring"
	"golang.org/x/sync/semaphore"

	"github.com/blobworld/blobworld/internal/asset"
	"github.com/blobworld/blobworld/internal/codec"
)

// mongoTimeout bounds each operation, unless the URI sets timeoutMS.
const mongoTimeout = 30 * time.Second

const shelfIndex = "shelves"

type mongoDB struct {
	client                                  *mongo.Client
	assets, documents, named, trash, counts *mongo.Collection
	// These queue this process's commits, which would otherwise conflict and retry.
	writingAssets, writingRecords *semaphore.Weighted
}

// OpenMongo connects to a replica set and creates the indexes. The database is
// the one in the URI's path, or "blobworld".
func OpenMongo(ctx context.Context, uri string) (*Store, error) {
	parsed, err := connstring.ParseAndValidate(uri)
	if err != nil {
		return nil, fmt.Errorf("MongoDB URI: %w", err)
	}
	// Only what a majority holds is acknowledged or read, so a failover takes nothing back.
	client, err := mongo.Connect(options.Client().SetTimeout(mongoTimeout).ApplyURI(uri).SetAppName(appName).SetRegistry(codec.Registry).
		SetWriteConcern(writeconcern.Majority()).SetReadConcern(readconcern.Majority()).SetReadPreference(readpref.Primary()))
	if err != nil {
		return nil, fmt.Errorf("connect to MongoDB: %w", err)
	}
	db := client.Database(cmp.Or(parsed.Database, "blobworld"))
	s := &mongoDB{
		client: client, writingAssets: semaphore.NewWeighted(1), writingRecords: semaphore.NewWeighted(1),
		assets: db.Collection("assets"), documents: db.Collection("documents"),
		named: db.Collection("records"), trash: db.Collection("trash"), counts: db.Collection("tallies"),
	}
	if err := s.prepare(ctx, db); err != nil {
		return nil, errors.Join(fmt.Errorf("open MongoDB: %w", err), s.Close())
	}
	return &Store{s}, nil
}

func (s *mongoDB) prepare(ctx context.Context, db *mongo.Database) error {
	var hello struct {
		SetName string `bson:"setName"`
		Msg     string `bson:"msg"`
	}
	if err := db.RunCommand(ctx, bson.M{"hello": 1}).Decode(&hello); err != nil {
		return err
	}
	if hello.SetName == "" && hello.Msg != "isdbgrid" {
		return errors.New("transactions need a replica set, and one node will do: start mongod with --replSet rs0, then run rs.initiate()")
	}
	if _, err := s.Head(ctx); err != nil {
		return err
	}
	_, err := s.assets.Indexes().CreateMany(ctx, []mongo.IndexModel{
		{Keys: bson.D{{Key: "seq", Value: 1}}},
		{Keys: bson.D{{Key: "place", Value: 1}}},
		{Keys: bson.D{{Key: "content.key", Value: 1}}},
		{Keys: bson.D{{Key: "shelves", Value: 1}, {Key: "_id", Value: 1}}, Options: options.Index().SetName(shelfIndex)},
		{
			Keys:    bson.D{{Key: "state", Value: 1}, {Key: "seq", Value: 1}},
			Options: options.Index().SetPartialFilterExpression(bson.M{"state": asset.Pending}),
		},
	})
	if err != nil {
		return err
	}
	if _, err := s.counts.Indexes().CreateOne(ctx, mongo.IndexModel{Keys: bson.D{{Key: "groups", Value: 1}}}); err != nil {
		return err
	}
	_, err = s.named.UpdateByID(ctx, headKey, bson.M{"$setOnInsert": bson.M{"format": format}}, options.UpdateOne().SetUpsert(true))
	return err
}

func (s *mongoDB) Close() error {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	return s.client.Disconnect(ctx)
}

func (s *mongoDB) update(ctx context.Context, ids []string, edit func(*batch)) error {
	return s.transact(ctx, s.writingAssets, func(ctx context.Context) error {
		b, err := s.begin(ctx, ids)
		if err != nil {
			return err
		}
		if edit(b); b.empty() {
			return nil
		}
		return s.write(ctx, b)
	})
}

// begin writes to the head before anything else. That shuts other writers out
// until the commit, so sequence numbers become visible in order.
func (s *mongoDB) begin(ctx context.Context, ids []string) (*batch, error) {
	var head Head
	claim := bson.M{"$set": bson.M{"claim": bson.NewObjectID()}}
	err := s.named.FindOneAndUpdate(ctx, byID(headKey), claim, options.FindOneAndUpdate().SetUpsert(true).SetReturnDocument(options.After)).Decode(&head)
	if err != nil {
		return nil, err
	}
	if err := head.check(); err != nil {
		return nil, err
	}
	entries, err := find[entry](ctx, s.assets, byIDs(ids), options.Find())
	before := make(map[string]entry, len(entries))
	for _, r := range entries {
		before[r.ID] = r
	}
	return newBatch(head, before), err
}

func (s *mongoDB) write(ctx context.Context, b *batch) error {
	writes := map[*mongo.Collection][]mongo.WriteModel{s.named: {upsert(headKey, b.head)}}
	for id, r := range b.after {
		writes[s.assets] = append(writes[s.assets], upsert(id, shelved{r, shelvesOf(r.Asset)}))
	}
	for id, change := range b.tallies {
		sums := bson.M{"total": change.Counts.Total()}
		for state, count := range change.Counts {
			sums["counts."+string(state)] = count
		}
		writes[s.counts] = append(writes[s.counts],
			mongo.NewUpdateOneModel().SetFilter(byID(id)).SetUpsert(true).SetUpdate(bson.M{"$inc": sums, "$set": bson.M{"groups": change.Groups}}))
	}
	for id, doc := range b.documents {
		if doc == nil {
			writes[s.documents] = append(writes[s.documents], mongo.NewDeleteOneModel().SetFilter(byID(id)))
		} else {
			writes[s.documents] = append(writes[s.documents], upsert(id, doc))
		}
	}
	for _, name := range b.trash {
		writes[s.trash] = append(writes[s.trash], upsert(name, byID(name)))
	}
	for collection, models := range writes {
		if _, err := collection.BulkWrite(ctx, models, options.BulkWrite().SetOrdered(false)); err != nil {
			return err
		}
	}
	if len(b.tallies) == 0 {
		return nil
	}
	emptied := byIDs(slices.Collect(maps.Keys(b.tallies)))
	emptied["total"] = 0
	_, err := s.counts.DeleteMany(ctx, emptied)
	return err
}

// shelved adds the field that listings are indexed by.
type shelved struct {
	Entry   entry    `bson:",inline"`
	Shelves []string `bson:"shelves,omitempty"`
}

func (s *mongoDB) ForgetTrash(ctx context.Context, names []string) error {
	_, err := s.trash.DeleteMany(ctx, byIDs(names))
	return err
}

// editRecords writes the stamp first, which shuts out other writers of that kind.
func (s *mongoDB) editRecords(ctx context.Context, stamp record, keys span, edit func([]record) ([]record, error)) error {
	return s.transact(ctx, s.writingRecords, func(ctx context.Context) error {
		if _, err := s.named.BulkWrite(ctx, []mongo.WriteModel{upsert(stamp.Key, stamp)}); err != nil {
			return err
		}
		found, err := s.records(ctx, keys)
		if err != nil {
			return err
		}
		changes, err := edit(found)
		if err != nil || len(changes) == 0 {
			return err
		}
		models := make([]mongo.WriteModel, len(changes))
		for i, r := range changes {
			if models[i] = upsert(r.Key, r); r.Data == nil {
				models[i] = mongo.NewDeleteOneModel().SetFilter(byID(r.Key))
			}
		}
		_, err = s.named.BulkWrite(ctx, models)
		return err
	})
}

func upsert(id string, value any) mongo.WriteModel {
	return mongo.NewReplaceOneModel().SetFilter(byID(id)).SetReplacement(value).SetUpsert(true)
}

func byID(id string) bson.M { return bson.M{"_id": id} }

// byIDs copies ids because nil would be sent as null, which $in refuses.
func byIDs(ids []string) bson.M { return bson.M{"_id": bson.M{"$in": append([]string{}, ids...)}} }
