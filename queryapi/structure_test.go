package queryapi

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOnlyPhotosMayMakeABodyLarge(t *testing.T) {
	long := strings.Repeat("A", maxJSONText)
	abridged, err := abridge([]byte(`[{"asset": "\"\\", "image" : "` + long + `"}, {"Image":"AB\/` + long + `"}]`))
	require.NoError(t, err)
	require.JSONEq(t, `[{"asset": "\"\\", "image": "`+long[:256]+`"}, {"Image": "AB"}]`, string(abridged))
	for refusal, bodies := range map[string][]string{
		"beside its photos": {
			`{"asset":"` + long + `"}`, `{"` + long + `":1}`, `{"asset":"image","` + long + `":1}`,
			`{"image":1,"` + long + `":1}`, `{"image":["` + long + `"]}`,
			// This would take hours if each string had the text before it read again.
			strings.Repeat(" ", 8<<20) + strings.Repeat(`"image"`, 1<<20),
		},
		"nested": {strings.Repeat(`{"}":`, maxJSONDepth+1)},
	} {
		for _, body := range bodies {
			_, err := abridge([]byte(body))
			assert.ErrorContains(t, err, refusal, body[:20])
		}
	}
}

func FuzzTextIsNoStructure(f *testing.F) {
	f.Add(`\"` + strings.Repeat("[", maxJSONDepth) + `\`)
	f.Add(`{"image":"a\`)
	f.Add(`{"image":"a\u002B"}`)
	f.Fuzz(func(t *testing.T, text string) {
		if abridged, err := abridge([]byte(text)); err == nil && json.Valid([]byte(text)) {
			require.True(t, json.Valid(abridged), "%s", abridged)
		}
		body, err := json.Marshal([]string{text, text})
		require.NoError(t, err)
		abridged, err := abridge(body)
		require.Equal(t, len(body) > maxJSONText, err != nil)
		if err == nil {
			require.Equal(t, body, abridged)
		}
	})
}
