package testbed

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"
	"go.mongodb.org/mongo-driver/v2/x/mongo/driver/connstring"
)

// Database connects to the database in a URI's path.
func Database(t testing.TB, uri string) *mongo.Database {
	t.Helper()
	parsed, err := connstring.Parse(uri)
	require.NoError(t, err)
	client, err := mongo.Connect(options.Client().ApplyURI(uri))
	require.NoError(t, err)
	t.Cleanup(func() { _ = client.Disconnect(context.WithoutCancel(t.Context())) })
	return client.Database(parsed.Database)
}

// Dump writes each collection to NAME.bson in a folder, as mongodump does, but without its indexes.
func Dump(t testing.TB, db *mongo.Database, folder string) {
	t.Helper()
	names, err := db.ListCollectionNames(t.Context(), bson.M{})
	require.NoError(t, err)
	for _, name := range names {
		cursor, err := db.Collection(name).Find(t.Context(), bson.M{})
		require.NoError(t, err)
		var data []byte
		for cursor.Next(t.Context()) {
			data = append(data, cursor.Current...)
		}
		require.NoError(t, cursor.Err())
		WriteFile(t, folder, name+".bson", data)
	}
}

// Restore inserts what Dump wrote.
func Restore(t testing.TB, db *mongo.Database, folder string) {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(folder, "*.bson"))
	require.NoError(t, err)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		var documents []bson.Raw
		for dump := bytes.NewReader(data); ; {
			document, err := bson.ReadDocument(dump)
			if errors.Is(err, io.EOF) {
				break
			}
			require.NoError(t, err)
			documents = append(documents, document)
		}
		if len(documents) > 0 {
			_, err = db.Collection(strings.TrimSuffix(filepath.Base(path), ".bson")).InsertMany(t.Context(), documents)
			require.NoError(t, err)
		}
	}
}
