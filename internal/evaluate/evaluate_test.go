package evaluate

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/segmenter/isolate"
)

func TestMain(m *testing.M) {
	isolate.RunChildIfAsked()
	os.Exit(m.Run())
}

func write(t *testing.T, path, text string) {
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
}

// halves saves a picture whose left and right differ.
func halves(t *testing.T, path string, img draw.Image, left, right color.Color) {
	size := img.Bounds().Size()
	draw.Draw(img, img.Bounds(), image.NewUniform(right), image.Point{}, draw.Src)
	draw.Draw(img, image.Rect(0, 0, size.X/2, size.Y), image.NewUniform(left), image.Point{}, draw.Src)
	write(t, path, "")
	file, err := os.Create(path)
	require.NoError(t, err)
	defer file.Close()
	require.NoError(t, png.Encode(file, img))
}

func TestFiguresMatchThoseWorkedOutByHand(t *testing.T) {
	dir := t.TempDir()
	for name, left := range map[string]color.NRGBA{"a": {200, 30, 30, 255}, "b": {190, 30, 30, 255}, "c": {170, 40, 30, 255}, "d": {30, 30, 200, 255}} {
		halves(t, filepath.Join(dir, "images", name+".png"), image.NewNRGBA(image.Rect(0, 0, 60, 40)), left, color.White)
	}
	write(t, filepath.Join(dir, "images", "notes.txt"), "no photo")
	pool, err := isolate.NewPool(isolate.Config{Workers: 1})
	require.NoError(t, err)
	defer pool.Close()
	library, err := Analyze(t.Context(), pool.Analyze, filepath.Join(dir, "images"), func(int, int) {})
	require.NoError(t, err)
	assert.Contains(t, library.Refused, "notes.txt")

	// Red ranks a, b, c, d. Without the source, one of the first two is wanted; blue finds its one photo first.
	write(t, filepath.Join(dir, "relevant.json"), `{"red":["a.png","b.png","d.png"],"blue":["d.png"]}`)
	red := `{"group":"red","source":"a.png","query":{"paint":{"color":"red"}}}` + "\r\n\r\n"
	write(t, filepath.Join(dir, "queries.jsonl"), "\ufeff"+red+red+`{"group":"blue","query":{"paint":{"color":"blue"}}}`)
	questions, err := ReadQuestions(dir)
	require.NoError(t, err)
	r, err := library.Retrieve(t.Context(), questions, 0)
	require.NoError(t, err)
	assert.InDelta(t, (0.5+1)/2, r.AtR, 1e-9)
	assert.InDelta(t, (0.2+0.1)/2, r.At10, 1e-9)

	r, err = library.Retrieve(t.Context(), questions, 2)
	require.NoError(t, err)
	assert.InDelta(t, 1, r.AtR, 1e-9, "c was marked wrong")

	for line, want := range map[string]string{
		`{"group":"red","source":"a.jpg","query":{"paint":{"color":"red"}}}`: `line 1: source: no photo "a.jpg"`,
		`{"group":"red","query":{"concept":{"name":"skye"}}}`:                "line 1: query.concept.name",
	} {
		write(t, filepath.Join(dir, "queries.jsonl"), line)
		questions, err = ReadQuestions(dir)
		require.NoError(t, err)
		_, err = library.Retrieve(t.Context(), questions, 0)
		assert.ErrorContains(t, err, want)
	}

	// One person agrees. The other sees one segment, which half covers, and half of all pairs of pixels agree.
	halves(t, filepath.Join(dir, "truth", "a_0.png"), image.NewGray(image.Rect(0, 0, 120, 80)), color.Black, color.White)
	halves(t, filepath.Join(dir, "truth", "a_1.png"), image.NewGray(image.Rect(0, 0, 120, 80)), color.Black, color.Black)
	agreement, err := library.Segment(filepath.Join(dir, "truth"))
	require.NoError(t, err)
	assert.InDeltaSlice(t, []float64{1, 0.75, 0.75}, []float64{float64(agreement.Photos), agreement.Covering, agreement.Rand}, 1e-6)

	library.Documents["trip/e.jpg"] = library.Documents["a.png"]
	halves(t, filepath.Join(dir, "truth", "trip", "e_0.png"), image.NewGray(image.Rect(0, 0, 60, 40)), color.Black, color.White)
	agreement, err = library.Segment(filepath.Join(dir, "truth"))
	require.NoError(t, err)
	assert.Equal(t, 2, agreement.Photos, "a photo in a subfolder counts")
}

func retrieved(t *testing.T, dir string) *Retrieval {
	t.Helper()
	pool, err := isolate.NewPool(isolate.Config{Workers: 1})
	require.NoError(t, err)
	defer pool.Close()
	library, err := Analyze(t.Context(), pool.Analyze, filepath.Join(dir, "images"), func(int, int) {})
	require.NoError(t, err)
	questions, err := ReadQuestions(dir)
	require.NoError(t, err)
	r, err := library.Retrieve(t.Context(), questions, 0)
	require.NoError(t, err)
	return r
}

func TestNamesMatchHoweverTheirAccentsAreSaved(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"cafe\u0301.png", "th\u00e9.png"} {
		halves(t, filepath.Join(dir, "images", name), image.NewNRGBA(image.Rect(0, 0, 60, 40)), color.Black, color.White)
	}
	write(t, filepath.Join(dir, "relevant.json"), `{"drinks":["caf\u00e9.png","the\u0301.png"]}`)
	write(t, filepath.Join(dir, "queries.jsonl"), `{"group":"drinks","source":"cafe\u0301.png","query":{"like":{"asset":"cafe\u0301.png"}}}`)
	r := retrieved(t, dir)
	assert.Equal(t, Precision{At10: 0.1, AtR: 1}, r.Precision)
}

func TestCutoffsCountResultsBeyondTheFirstPage(t *testing.T) {
	dir := t.TempDir()
	for i := range 16 {
		left, right := color.NRGBA{200, 30, 30, 255}, color.NRGBA{255, 255, 255, 255}
		if i >= 14 {
			left, right = color.NRGBA{30, 30, 200, 255}, color.NRGBA{0, 0, 0, 255}
		}
		halves(t, filepath.Join(dir, "images", fmt.Sprint(i, ".png")), image.NewNRGBA(image.Rect(0, 0, 30, 20)), left, right)
	}
	write(t, filepath.Join(dir, "relevant.json"), `{"red":["0.png","1.png","15.png"]}`)
	write(t, filepath.Join(dir, "queries.jsonl"), `{"group":"red","source":"0.png","query":{"like":{"asset":"0.png"}}}`)
	r := retrieved(t, dir)
	// The 13 copies of the source come back: one of the 2 right photos, and 12 of the 13 wrong ones.
	assert.Contains(t, r.Cutoffs, Cutoff{MinScore: 0.6, Right: 0.5, Wrong: 12.0 / 13, Precision: 1.0 / 13, Misled: 1})
}

func TestBadQueriesNameTheirLine(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "relevant.json"), `{"red":["a.png"]}`)
	for line, want := range map[string]string{
		`{"group":"red","qeury":{}}`: "qeury", `{"group":"rad"}`: "rad", `{"group":"red"} {}`: "more follows", `{"group":"red"}`: "query: needs one of",
	} {
		write(t, filepath.Join(dir, "queries.jsonl"), "\n"+line)
		_, err := ReadQuestions(dir)
		assert.ErrorContains(t, err, "line 2")
		assert.ErrorContains(t, err, want)
	}
	write(t, filepath.Join(dir, "relevant.json"), "{\n\"red\": [\"a.png\",]\n}")
	_, err := ReadQuestions(dir)
	assert.ErrorContains(t, err, "relevant.json, line 2")
}
