package events_test

import (
	"log/slog"
	"path/filepath"
	"testing"

	"github.com/nats-io/jwt/v2"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nkeys"
	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/events"
	"github.com/blobworld/blobworld/internal/testbed"
)

func TestACredentialsFileOpensAnAccount(t *testing.T) {
	text := func(value string, err error) string {
		require.NoError(t, err)
		return value
	}
	create := func(kind nkeys.PrefixByte) (nkeys.KeyPair, string) {
		key, err := nkeys.CreatePair(kind)
		require.NoError(t, err)
		return key, text(key.PublicKey())
	}
	operator, operatorID := create(nkeys.PrefixByteOperator)
	_, systemID := create(nkeys.PrefixByteAccount)
	account, accountID := create(nkeys.PrefixByteAccount)
	user, userID := create(nkeys.PrefixByteUser)

	claims, accounts := jwt.NewAccountClaims(accountID), new(server.MemAccResolver)
	claims.Limits.JetStreamLimits = jwt.JetStreamLimits{DiskStorage: jwt.NoLimit, Streams: jwt.NoLimit, Consumer: jwt.NoLimit}
	accounts.Store(accountID, text(claims.Encode(operator)))
	accounts.Store(systemID, text(jwt.NewAccountClaims(systemID).Encode(operator)))
	s, err := server.NewServer(&server.Options{
		Host: "127.0.0.1", Port: server.RANDOM_PORT, NoSigs: true, NoLog: true, JetStream: true, StoreDir: t.TempDir(), AuthTimeout: 60,
		TrustedOperators: []*jwt.OperatorClaims{jwt.NewOperatorClaims(operatorID)}, AccountResolver: accounts, SystemAccount: systemID,
	})
	require.NoError(t, err)
	s.Start()
	defer s.Shutdown()
	require.True(t, s.ReadyForConnections(testbed.Patience))

	config, log := events.Config{URL: s.ClientURL()}, slog.New(slog.DiscardHandler)
	_, err = events.Connect(t.Context(), config, log)
	require.ErrorIs(t, err, nats.ErrAuthorization)

	seed, _ := user.Seed()
	file, err := jwt.FormatUserConfig(text(jwt.NewUserClaims(userID).Encode(account)), seed)
	require.NoError(t, err)
	folder := t.TempDir()
	testbed.WriteFile(t, folder, "user.creds", file)
	config.CredentialsFile = filepath.Join(folder, "user.creds")
	bus, err := events.Connect(t.Context(), config, log)
	require.NoError(t, err)
	bus.Close()
}
