package queryapi

import (
	"errors"
	"testing"

	"github.com/danielgtaylor/huma/v2"
	"github.com/stretchr/testify/require"
)

func FuzzFeedCursors(f *testing.F) {
	f.Add(feedCursor{7, "dir/é"}.String())
	f.Add(feedCursor{-1, "a"}.String())
	f.Fuzz(func(t *testing.T, text string) {
		if cursor, ok := parseFeedCursor(text); ok && text != "" {
			again, _ := parseFeedCursor(cursor.String())
			require.Equal(t, cursor, again)
			require.Positive(t, cursor.place)
		}
	})
}

// A line is refused as the caller's fault, or asks only for what the store can hold.
func FuzzBatchLines(f *testing.F) {
	f.Add([]byte(`{"id":"1","key":"a/b","preview_key":"c","version":2,"labels":{"a":["b"]},"groups":["c"]}`))
	f.Add([]byte(`{"op":"patch","id":"1","labels":{"a\u0000":null},"groups":null}`))
	f.Add([]byte(`{"op":"delete","id":"1","Version":-1}`))
	s, validator := &service{Server: Server{Push: true}}, huma.NewModelValidator()
	f.Fuzz(func(t *testing.T, line []byte) {
		want, err := s.wantLine(validator, line)
		if err != nil {
			problem, ok := errors.AsType[huma.StatusError](err)
			require.True(t, ok && problem.GetStatus()/100 == 4, err)
			return
		}
		require.NoError(t, errors.Join(checkText("", want.ID, maxKeyBytes), checkMetadata("", "", want)))
		require.GreaterOrEqual(t, want.Version, int64(0))
		if want.Content != nil {
			require.NoError(t, checkKey("", want.Content.Key))
		}
	})
}
