package codec_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/codec"
)

type shape struct {
	Outline blob.Outline
	Bytes   []byte
}

func TestValuesComeBackExactlyAndOnTheirOwn(t *testing.T) {
	for _, outline := range []blob.Outline{nil, {}, {{{0.1, 0.2}, {1, 0}}, {}, make([]blob.Point, 200)}} {
		want := shape{outline, []byte("signature")}
		data, err := codec.Marshal(want)
		require.NoError(t, err)
		var got shape
		require.NoError(t, codec.Unmarshal(data, &got))
		clear(data)
		require.Equal(t, want, got)
	}
}

func TestADamagedOutlineIsRefused(t *testing.T) {
	for _, damaged := range [][]byte{{0x80}, {2, 0, 0, 0, 0, 0, 0, 0, 0}, {0xff, 0xff, 0xff, 0xff, 0x0f}} {
		data, err := codec.Marshal(map[string][]byte{"outline": damaged})
		require.NoError(t, err)
		require.ErrorContains(t, codec.Unmarshal(data, new(shape)), "damaged outline")
	}
}
