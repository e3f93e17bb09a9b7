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
	require.NoError(t, checkStructure([]byte(`{"asset": "\"\\", "image" : "`+long+`"}`)))
	for refusal, bodies := range map[string][]string{
		"beside its photos": {`{"asset":"` + long + `"}`, `{"` + long + `":1}`, `{"asset":"image","` + long + `":1}`},
		"nested":            {strings.Repeat(`{"}":`, maxJSONDepth+1)},
	} {
		for _, body := range bodies {
			assert.ErrorContains(t, checkStructure([]byte(body)), refusal, body[:20])
		}
	}
}

func FuzzTextIsNoStructure(f *testing.F) {
	f.Add(`\"` + strings.Repeat("[", maxJSONDepth) + `\`)
	f.Fuzz(func(t *testing.T, text string) {
		_ = checkStructure([]byte(text))
		body, err := json.Marshal([]string{text, text})
		require.NoError(t, err)
		require.Equal(t, len(body) > maxJSONText, checkStructure(body) != nil)
	})
}
