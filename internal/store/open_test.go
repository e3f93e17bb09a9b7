package store

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	"go.etcd.io/bbolt"
)

func TestSecondOpenIsToldSo(t *testing.T) {
	path := filepath.Join(t.TempDir(), "store.db")
	s, err := OpenFile(path)
	require.NoError(t, err)
	defer s.Close()
	_, err = OpenFile(path)
	require.ErrorIs(t, err, ErrInUse)
}

func TestADamagedRecordIsNamed(t *testing.T) {
	s, err := OpenFile(filepath.Join(t.TempDir(), "store.db"))
	require.NoError(t, err)
	defer s.Close()
	require.NoError(t, s.backend.(bolt).db.Update(func(tx *bbolt.Tx) error { return bucket(tx, boltAssets).Put([]byte("a.jpg"), []byte("torn")) }))
	_, err = s.Asset(t.Context(), "a.jpg")
	require.ErrorIs(t, err, ErrDamaged)
	require.ErrorContains(t, err, `"a.jpg"`)
}

func TestNewerFormatIsRefusedUntouched(t *testing.T) {
	path := filepath.Join(t.TempDir(), "store.db")
	s, err := OpenFile(path)
	require.NoError(t, err)
	require.NoError(t, s.backend.(bolt).db.Update(func(tx *bbolt.Tx) error { return put(tx, boltRecords, headKey, Head{Format: format + 1}) }))
	require.NoError(t, s.Close())
	before, err := os.ReadFile(path)
	require.NoError(t, err)

	_, err = OpenFile(path)
	require.ErrorIs(t, err, ErrNewerFormat)
	after, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Equal(t, before, after)
}
