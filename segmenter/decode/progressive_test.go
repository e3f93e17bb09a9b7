package decode

import (
	"bytes"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// eighthSide makes the files in testdata/progressive, 768 x 512, decode at an eighth.
const eighthSide = 96

func TestDroppingFineScansChangesNoPixel(t *testing.T) {
	for _, kind := range []string{"420", "422", "444", "grey", "restarts"} {
		t.Run(kind, func(t *testing.T) {
			file := read(t, filepath.Join("progressive", kind+".jpg"))
			require.Less(t, len(withoutFineScans(file)), len(file))

			// A fill byte is legal before a marker, and makes withoutFineScans leave the file alone.
			whole := append(bytes.Clone(file[:len(file)-2]), 0xFF, 0xFF, markerEnd)
			require.Equal(t, whole, withoutFineScans(whole))
			require.Equal(t, mustDecode(t, whole, eighthSide), mustDecode(t, file, eighthSide))
		})
	}
}

func TestOnlyWholeProgressiveFilesLoseScans(t *testing.T) {
	progressive := read(t, "progressive/420.jpg")
	cut := progressive[:len(progressive)*2/3]
	for _, file := range [][]byte{read(t, "same/srgb.jpg"), cut} {
		require.Equal(t, file, withoutFineScans(file))
	}
	want := mustDecode(t, progressive, eighthSide).Pixels
	wantColor(t, mustDecode(t, cut, eighthSide).Pixels, 80, 50, want.NRGBAAt(80, 50), 12)
	require.Equal(t, want, mustDecode(t, append(progressive, "\x00\x00\x00\x18ftypmp42\xff\xda"...), eighthSide).Pixels)
}

func FuzzFineScansKeepTheFileAJPEG(f *testing.F) {
	f.Add([]byte("\xff\xc2\x00\x0b\x08\x00\x08\x00\x08\x01\x01\x11\x00\xff\xda\x00\x08\x01\x01\x00\x01\x3f\x00ab\xff\x00\xff\xd0\xff\xd9"))
	f.Add([]byte("\xff\xc2\x00\x02\xff\xda\x00\x02\xff"))
	f.Fuzz(func(t *testing.T, rest []byte) {
		file := append([]byte{0xFF, 0xD8}, rest...)
		before := bytes.Clone(file)
		got := withoutFineScans(file)
		require.Equal(t, before, file)
		require.True(t, bytes.Equal(got, file) || bytes.HasSuffix(got, []byte{0xFF, markerEnd}))
	})
}
