package queryapi

import (
	"context"
	"net/http"
	"testing"

	"github.com/danielgtaylor/huma/v2"
	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/events"
)

func TestACallerWhoLeavesIsHeldUntilItsQuestionEnds(t *testing.T) {
	gone, leave := context.WithCancel(t.Context())
	leave()
	answer, err := newMemo[int](1).get(gone, "key", func(ctx context.Context) (int, error) { return 7, ctx.Err() })
	require.NoError(t, err)
	require.Equal(t, 7, answer)
}

func TestQuestionsPassAGate(t *testing.T) {
	s := &service{gates: gates{questions: newGate("questions", 0, 0, 0)}}
	_, err := s.ask(t.Context(), &events.Question{})
	var refusal huma.StatusError
	require.ErrorAs(t, err, &refusal)
	require.Equal(t, http.StatusTooManyRequests, refusal.GetStatus())
}
