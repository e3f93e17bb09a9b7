package store

import (
	"context"
	"crypto/rand"
	"errors"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"

	"github.com/blobworld/blobworld/internal/asset"
	"github.com/blobworld/blobworld/internal/testbed"
)

func TestATransactionThatWasAbandonedBlocksNoWriter(t *testing.T) {
	home, ctx := t.TempDir(), t.Context()
	testbed.WriteFile(t, home, "key", []byte(rand.Text()))
	server := testbed.StartMongo(t, "--replSet", "rs0", "--keyFile", filepath.Join(home, "key"), "--setParameter", "transactionLifetimeLimitSeconds=3600")
	require.NoError(t, server.Admin.RunCommand(ctx, bson.D{
		{Key: "createUser", Value: "least"}, {Key: "pwd", Value: "password"}, {Key: "roles", Value: bson.A{"readWriteAnyDatabase"}},
	}).Err())
	var stores [2]*Store
	for i := range stores {
		s, err := OpenMongo(ctx, "mongodb://least:password@"+server.Address+"/library?directConnection=true&authSource=admin")
		require.NoError(t, err)
		defer s.Close()
		stores[i] = s
	}
	stalled, tries := stores[0].backend.(*mongoDB), 0
	err := stalled.transact(ctx, stalled.writingAssets, func(inside context.Context) error {
		b, err := stalled.begin(inside, nil)
		if tries++; err != nil || tries > 1 {
			return errors.Join(err, errors.New("it was aborted"))
		}
		_, err = stores[1].Want(ctx, Want{ID: "a", Content: &asset.Content{}})
		require.NoError(t, err)
		return stalled.write(inside, b)
	})
	require.Error(t, err)
	head, err := stores[0].Head(ctx)
	require.NoError(t, err)
	require.EqualValues(t, 1, head.Seq, "the stalled process wrote nothing")
}
