package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"
	"go.mongodb.org/mongo-driver/v2/mongo/readconcern"
	"go.mongodb.org/mongo-driver/v2/mongo/readpref"
	"go.mongodb.org/mongo-driver/v2/mongo/writeconcern"
	"go.mongodb.org/mongo-driver/v2/x/mongo/driver/connstring"

	"github.com/blobworld/blobworld/internal/asset"
	"github.com/blobworld/blobworld/internal/codec"
)

// mongoTimeout bounds each operation, unless the URI sets timeoutMS.
const mongoTimeout = 30 * time.Second

type mongoDB struct {
	client                          *mongo.Client
	assets, documents, notes, trash *mongo.Collection
	// writing queues this process's commits, which would otherwise conflict on the head and retry.
	writing sync.Mutex
}

// OpenMongo connects to a replica set and creates the indexes. The database is
// the one in the URI's path, or "blobworld".
func OpenMongo(ctx context.Context, uri string) (*Store, error) {
	parsed, err := connstring.ParseAndValidate(uri)
	if err != nil {
		return nil, fmt.Errorf("MongoDB URI: %w", err)
	}
	// Only what a majority holds is acknowledged or read, so a failover takes nothing back.
	client, err := mongo.Connect(options.Client().SetTimeout(mongoTimeout).SetAppName("blobworld").ApplyURI(uri).SetRegistry(codec.Registry).
		SetWriteConcern(writeconcern.Majority()).SetReadConcern(readconcern.Majority()).SetReadPreference(readpref.Primary()))
	if err != nil {
		return nil, fmt.Errorf("connect to MongoDB: %w", err)
	}
	db := client.Database(cmp.Or(parsed.Database, "blobworld"))
	s := &mongoDB{
		client: client, assets: db.Collection("assets"), documents: db.Collection("documents"),
		notes: db.Collection("notes"), trash: db.Collection("trash"),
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
		{Keys: bson.D{{Key: "state", Value: 1}, {Key: "_id", Value: 1}}},
		{
			Keys:    bson.D{{Key: "state", Value: 1}, {Key: "seq", Value: 1}},
			Options: options.Index().SetPartialFilterExpression(bson.M{"state": asset.Pending}),
		},
	})
	if err != nil {
		return err
	}
	_, err = s.notes.UpdateByID(ctx, headNote, bson.M{"$setOnInsert": bson.M{"format": format}}, options.UpdateOne().SetUpsert(true))
	return err
}

func (s *mongoDB) Close() error {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	return s.client.Disconnect(ctx)
}

func (s *mongoDB) update(ctx context.Context, ids []string, edit func(*batch)) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	session, err := s.client.StartSession()
	if err != nil {
		return err
	}
	defer session.EndSession(ctx)
	_, err = session.WithTransaction(ctx, func(ctx context.Context) (any, error) {
		b, err := s.begin(ctx, ids)
		if err != nil {
			return nil, err
		}
		if edit(b); b.empty() {
			return nil, nil
		}
		return nil, s.write(ctx, b)
	}, options.Transaction().SetReadConcern(readconcern.Snapshot()))
	return err
}

// begin writes to the head before anything else. That shuts other writers out
// until the commit, so sequence numbers become visible in order.
func (s *mongoDB) begin(ctx context.Context, ids []string) (*batch, error) {
	var head Head
	claim := bson.M{"$set": bson.M{"claim": bson.NewObjectID()}}
	err := s.notes.FindOneAndUpdate(ctx, byID(headNote), claim, options.FindOneAndUpdate().SetUpsert(true).SetReturnDocument(options.After)).Decode(&head)
	if err != nil {
		return nil, err
	}
	if err := head.check(); err != nil {
		return nil, err
	}
	records, err := find[record](ctx, s.assets, byIDs(ids), options.Find())
	before := make(map[string]record, len(records))
	for _, r := range records {
		before[r.ID] = r
	}
	return newBatch(head, before), err
}

func (s *mongoDB) write(ctx context.Context, b *batch) error {
	writes := map[*mongo.Collection][]mongo.WriteModel{s.notes: {upsert(headNote, b.head)}}
	for id, r := range b.after {
		writes[s.assets] = append(writes[s.assets], upsert(id, r))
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
	return nil
}

func (s *mongoDB) ForgetTrash(ctx context.Context, names []string) error {
	_, err := s.trash.DeleteMany(ctx, byIDs(names))
	return err
}

func (s *mongoDB) setNote(ctx context.Context, name string, value any) error {
	_, err := s.notes.ReplaceOne(ctx, byID(name), value, options.Replace().SetUpsert(true))
	return err
}

func upsert(id string, value any) mongo.WriteModel {
	return mongo.NewReplaceOneModel().SetFilter(byID(id)).SetReplacement(value).SetUpsert(true)
}

func byID(id string) bson.M { return bson.M{"_id": id} }

// byIDs copies ids because nil would be sent as null, which $in refuses.
func byIDs(ids []string) bson.M { return bson.M{"_id": bson.M{"$in": append([]string{}, ids...)}} }
