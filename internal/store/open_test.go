package store

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestSecondOpenIsToldSo(t *testing.T) {
	path := filepath.Join(t.TempDir(), "store.db")
	s, err := OpenFile(path)
	require.NoError(t, err)
	defer s.Close()
	_, err = OpenFile(path)
	require.ErrorIs(t, err, ErrInUse)
}

func TestNewerFormatIsRefusedUntouched(t *testing.T) {
	path := filepath.Join(t.TempDir(), "store.db")
	s, err := OpenFile(path)
	require.NoError(t, err)
	require.NoError(t, s.setNote(t.Context(), headNote, Head{Format: format + 1}))
	require.NoError(t, s.Close())
	before, err := os.ReadFile(path)
	require.NoError(t, err)

	_, err = OpenFile(path)
	require.ErrorIs(t, err, ErrNewerFormat)
	after, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Equal(t, before, after)
}
