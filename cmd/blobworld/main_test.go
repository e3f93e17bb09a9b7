package main

import (
	"context"
	"encoding/json"
	"fmt"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/internal/testbed"
	"github.com/blobworld/blobworld/queryapi/resource"
	"github.com/blobworld/blobworld/segmenter/isolate"
)

func TestMain(m *testing.M) {
	isolate.RunChildIfAsked()
	os.Exit(m.Run())
}

func command(t *testing.T, stdin string, args ...string) (string, error) {
	var out strings.Builder
	err := run(t.Context(), args, strings.NewReader(stdin), &out, io.Discard)
	return out.String(), err
}

func output(t *testing.T, args ...string) string {
	t.Helper()
	out, err := command(t, "", args...)
	require.NoError(t, err)
	return out
}

// startServe points the other commands at a new server, through the environment.
func startServe(t *testing.T, folder string) (stop func()) {
	address := testbed.FreeAddress(t)
	t.Setenv("BLOBWORLD_LISTEN", address)
	t.Setenv("BLOBWORLD_SERVER", address)
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan struct{})
	go func() {
		defer close(done)
		assert.NoError(t, run(ctx, []string{"serve", folder, "--workers", "1"}, nil, io.Discard, io.Discard))
	}()
	stop = func() { cancel(); <-done }
	t.Cleanup(stop)
	testbed.AwaitListener(t, address)
	return stop
}

func TestServeSearchAndStatus(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	testbed.WriteFile(t, folder, "cat.jpg", testbed.Photo(t, "cat.jpg"))
	testbed.WriteFile(t, folder, "sub/tulips.jpg", testbed.Photo(t, "tulips.jpg"))
	testbed.WriteFile(t, folder, "broken\x1b[2J.jpg", testbed.Photo(t, "cat.jpg")[:100])
	stop := startServe(t, folder)

	require.Contains(t, output(t, "status", "--wait"), "2 indexed, 0 pending, 1 failed, 0 skipped")
	require.Regexp(t, `^"broken\\x1b\[2J.jpg"\t.+\n$`, output(t, "status", "--list", "failed"))

	table := output(t, "search", "sub/tulips.jpg", "--blob", "1", "--weights", "colour=2, position=0")
	require.Regexp(t, `(?s)^SCORE.*\n1.000 +sub/tulips.jpg +blob 1 .*cat.jpg`, table)
	require.Contains(t, output(t, "search", "--image", filepath.Join(folder, "cat.jpg"), "--blob", "1", "--limit", "1"), "cat.jpg")
	for flag, typed := range map[string][]string{
		"--point": {"0.5,0.6", "0.5, 0.6", "0.5 0.6", "(0.5, 0.6)"}, "--box": {"0.1,0.2,0.7,1", "[0.1, 0.2, 0.7, 1]"},
	} {
		for _, text := range typed[1:] {
			require.Equal(t, output(t, "search", "cat.jpg", flag, typed[0]), output(t, "search", "cat.jpg", flag, text))
		}
		_, err := command(t, "", "search", "cat.jpg", flag, "0.5, x")
		require.ErrorContains(t, err, `"x" is not a number`)
		_, err = command(t, "", "search", "cat.jpg", flag, "nan,1")
		require.ErrorContains(t, err, `"nan" is not a number`)
		_, err = command(t, "", "search", "cat.jpg", flag, "0.5,", "0.6")
		require.ErrorContains(t, err, "in quotes")
	}
	found, err := command(t, `{"limit":1,"query":{"like":{"asset":"cat.jpg","blob":1}}}`, "search", "--request", "-", "--json")
	require.NoError(t, err)
	require.Contains(t, found, `{"results":[{"asset":"cat.jpg"`)
	_, err = command(t, "", "search", "nobody.jpg", "--blob", "1")
	require.ErrorContains(t, err, "query.like.asset")

	t.Log("a second server on the same data is told so")
	_, err = command(t, "", "serve", folder, "--listen", "127.0.0.1:0")
	require.ErrorContains(t, err, "another Blobworld process")

	t.Log("a restart analyses nothing twice, and catches up with the folder")
	before := output(t, "status", "--list", "indexed", "--json")
	stop()
	_, err = command(t, "", "status")
	require.ErrorContains(t, err, "blobworld serve")
	testbed.WriteFile(t, folder, "z.jpg", testbed.Photo(t, "lake.jpg"))
	startServe(t, folder)
	added, kept := strings.CutPrefix(output(t, "status", "--wait", "--list", "indexed", "--json"), before)
	require.True(t, kept)
	require.Contains(t, added, `"id":"z.jpg"`)
}

func TestSegmentGoesOnPastABadFile(t *testing.T) {
	photo, folder := testbed.InRepository("testdata/photos/cat.jpg"), filepath.Join(t.TempDir(), "stages")
	out, err := command(t, "", "segment", "main_test.go", photo, "--stages", folder)
	require.ErrorContains(t, err, "1 of 2 files")
	var line segmented
	require.NoError(t, json.Unmarshal([]byte(out), &line))
	require.Equal(t, photo, line.File)
	require.NotEmpty(t, line.Blobs)
	sheet, err := os.Open(line.Stages)
	require.NoError(t, err)
	defer sheet.Close()
	_, err = png.Decode(sheet)
	require.NoError(t, err)
}

func TestEvaluateScoresQueriesAndIgnoresNoneOfThem(t *testing.T) {
	set := t.TempDir()
	for name, photo := range map[string]string{"a.jpg": "cat.jpg", "b.jpg": "cat.jpg", "c.jpg": "lake.jpg"} {
		testbed.WriteFile(t, set, "images/"+name, testbed.Photo(t, photo))
	}
	testbed.WriteFile(t, set, "truth/notes.txt", nil)
	_, err := command(t, "", "evaluate", set, "--feedback", "5")
	require.ErrorContains(t, err, "queries.jsonl")
	testbed.WriteFile(t, set, "queries.jsonl", []byte(`{"group":"cat","source":"a.jpg","query":{"like":{"asset":"a.jpg"}}}`))
	_, err = command(t, "", "evaluate", set)
	require.ErrorContains(t, err, "relevant.json")

	testbed.WriteFile(t, set, "relevant.json", []byte(`{"cat":["a.jpg","b.jpg"]}`))
	require.Regexp(t, `(?s)cat +0.100 +1.000.*\n0.6 +100% +0.00% +1.000 +0%`, output(t, "evaluate", set))
	require.Regexp(t, `cat +0.100 +1.000`, output(t, "evaluate", set, "--paper"))
	_, err = command(t, "", "evaluate", set, "--paper", "--like", `{"blob":11}`)
	require.ErrorContains(t, err, "line 1: query.like.blob", "the paper keeps at most ten regions")
	_, err = command(t, "", "evaluate", set, "--like", `{"blob":99}`)
	require.ErrorContains(t, err, "line 1: query.like.blob")
}

func TestMistakesAreNamed(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	t.Setenv("AWS_ACCESS_KEY_ID", "")
	t.Setenv("BLOBWORLD_LISTEN", "127.0.0.1:0")
	for args, want := range map[string]string{
		"serve":                  "name a folder",
		"serve no-such-folder":   "no-such-folder",
		"serve main.go":          "not a folder",
		"serve . --s3-bucket b":  "not both",
		"serve --s3-bucket b":    "--s3-endpoint",
		"serve . --listen :0":    "--api-key",
		"ingest .":               "--nats-url",
		"search":                 "give one of",
		"search a --weights x=1": `"x" is not`,
		"subscribe":              "--arn",

		"serve --s3-bucket b --s3-endpoint 127.0.0.1:1":        "should look like",
		"serve --s3-bucket b --s3-endpoint http://127.0.0.1:1": "AWS_ACCESS_KEY_ID",
	} {
		_, err := command(t, "", strings.Fields(args)...)
		assert.ErrorContains(t, err, want, args)
	}
	t.Setenv("BLOBWORLD_WORKERS", "many")
	_, err := command(t, "", "serve", ".")
	require.ErrorContains(t, err, "BLOBWORLD_WORKERS")
}

func TestProgressShowsRateAndTimeLeft(t *testing.T) {
	var screen strings.Builder
	display := &progress{out: &screen, terminal: true}
	display.show(resource.Status{Total: 1000, Pending: 750, Rate: 10, SecondsLeft: 75})
	require.Regexp(t, `25%.*250 of 1000, 10.0/s, 1m15s left`, screen.String())
	fmt.Fprintln(display, "a log line")
	require.Regexp(t, `\ra log line\n$`, screen.String())
}
