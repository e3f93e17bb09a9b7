package stack

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAReplicaSetThatWasNeverInitiated(t *testing.T) {
	err := errors.New("server selection error: context deadline exceeded, current topology: { Type: ReplicaSetNoPrimary, Servers: [{ Addr: db:27017, Type: RSGhost }, ] }")
	require.Contains(t, advise("store", err), "rs.initiate()")
}
