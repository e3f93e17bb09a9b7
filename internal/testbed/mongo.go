package testbed

import (
	"errors"
	"net"
	"testing"

	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"
)

// Mongo is a replica set of one mongod.
type Mongo struct {
	*Process
	Address string
	// Admin is its admin database, without credentials.
	Admin *mongo.Database
}

// StartMongo starts mongod with any further arguments, and waits until it takes writes.
func StartMongo(t testing.TB, args ...string) *Mongo {
	t.Helper()
	path, address := Find(t, "mongod", "mongodb"), FreeAddress(t)
	host, port, _ := net.SplitHostPort(address)
	if len(args) == 0 {
		args = []string{"--replSet", "rs0"}
	}
	args = append(args, "--dbpath", t.TempDir(), "--bind_ip", host, "--port", port, "--nounixsocket", "--wiredTigerCacheSizeGB", "1")
	m := &Mongo{Process: Start(t, path, args, nil), Address: address}
	AwaitListener(t, address)

	client, err := mongo.Connect(options.Client().ApplyURI(m.URI("")))
	require.NoError(t, err)
	t.Cleanup(func() { _ = client.Disconnect(t.Context()) })
	m.Admin = client.Database("admin")
	require.NoError(t, m.Admin.RunCommand(t.Context(), bson.M{"replSetInitiate": bson.M{}}).Err())
	Eventually(t, func() error {
		var hello struct {
			Primary bool `bson:"isWritablePrimary"`
		}
		if err := m.Admin.RunCommand(t.Context(), bson.M{"hello": 1}).Decode(&hello); err != nil || hello.Primary {
			return err
		}
		return errors.New("mongod is not the primary")
	})
	return m
}

// URI names one of its databases.
func (m *Mongo) URI(database string) string {
	return "mongodb://" + m.Address + "/" + database + "?directConnection=true"
}
