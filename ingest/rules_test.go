package ingest

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/events"
	"github.com/blobworld/blobworld/internal/store"
	"github.com/blobworld/blobworld/internal/testbed"
)

func compile(t *testing.T, config RulesConfig) Rules {
	rules, err := config.Compile()
	require.NoError(t, err)
	return rules
}

func TestRules(t *testing.T) {
	rules := compile(t, RulesConfig{Include: []string{"*.{jpg,png}, /originals/"}, Exclude: []string{"thumbs", "*-[0-9]*x[0-9]*.*"}})
	for key, taken := range map[string]bool{
		"a.jpg": true, "deep/A.JPG": true, "originals/x/9f2c": true, "thumbs.jpg": true,
		"a.gif": false, "deep/originals/9f2c": false, "deep/thumbs/a.jpg": false, "a-300x200.jpg": false,
	} {
		assert.Equal(t, taken, rules.ID(key) == key, key)
	}
	for want, config := range map[string]RulesConfig{
		"valid glob": {Exclude: []string{"[a"}}, "one group": {IDPattern: "a.*"}, "missing closing": {IDPattern: "(a"}, "watches none": {Push: true, IDPattern: "(a)"},
	} {
		_, err := config.Compile()
		assert.ErrorContains(t, err, want)
	}
}

func TestAnIDKeepsItsLabelsWhenItsKeyChanges(t *testing.T) {
	in, root := onFolder(t, "7/v1", "7/v2", "loose")
	in.Rules = compile(t, RulesConfig{IDPattern: `^(\d+)/`})
	report, err := scanAs(t, in, store.Scan{DryRun: true})
	require.NoError(t, err)
	require.Equal(t, []int64{3, 1, 1, 1}, []int64{report.Listed, report.Added, report.Duplicates, report.Excluded})
	require.Empty(t, ids(t, in))

	require.NoError(t, scanOnce(t, in))
	_, err = in.Apply(t.Context(), store.Want{ID: "7", Groups: []string{"staff"}})
	require.NoError(t, err)
	before := assets(t, in)
	require.NoError(t, scanOnce(t, in))
	require.Equal(t, before, assets(t, in), "two keys of one id do not take turns")

	require.NoError(t, os.Remove(filepath.Join(root, before["7"].Content.Key)))
	require.NoError(t, scanOnce(t, in))
	require.NotEqual(t, before["7"].Content.Key, assets(t, in)["7"].Content.Key)

	testbed.WriteFile(t, root, "7/v3", nil)
	require.NoError(t, in.reconcile(t.Context(), []string{"7/v3"}, byEvent))
	require.Equal(t, "7/v3", assets(t, in)["7"].Content.Key)
	require.Equal(t, []string{"staff"}, assets(t, in)["7"].Groups)
}

func TestTheBrakeHoldsAMassRemoval(t *testing.T) {
	names := []string{"kept"}
	for i := range brakeCount + 1 {
		names = append(names, fmt.Sprint("album/", i))
	}
	in, root := onFolder(t, names...)
	require.NoError(t, scanOnce(t, in))
	require.NoError(t, os.Rename(filepath.Join(root, "album"), filepath.Join(root, "renamed")))
	require.NoError(t, scanOnce(t, in), "a rename loses nothing")

	require.NoError(t, os.RemoveAll(filepath.Join(root, "renamed")))
	require.NoError(t, (&listener{Ingest: in}).takeHints(t.Context(), []events.Hint{{Keys: []string{"renamed/1"}}}))
	require.Len(t, ids(t, in), len(names), "a segmenter that misses its object does not get ahead of the brake")
	report, err := scanAs(t, in, store.Scan{})
	require.ErrorIs(t, err, ErrBrake)
	require.EqualValues(t, brakeCount+1, report.Held)
	require.Len(t, ids(t, in), len(names))

	_, err = scanAs(t, in, store.Scan{Force: true})
	require.NoError(t, err)
	require.Equal(t, []string{"kept"}, ids(t, in))
}

func TestARenameKeepsItsLabelsWhenTheDeleteComesFirst(t *testing.T) {
	for name, find := range map[string]func(Ingest) error{
		"event": func(in Ingest) error { return in.reconcile(t.Context(), []string{"7/new"}, byEvent) },
		"scan":  func(in Ingest) error { return scanOnce(t, in) },
	} {
		in, root := onFolder(t, "7/old")
		in.Rules = compile(t, RulesConfig{IDPattern: `^(\d+)/`})
		require.NoError(t, scanOnce(t, in))
		want := store.Want{ID: "7", Groups: []string{"staff"}, Labels: map[string][]string{"licence": {"free"}}}
		_, err := in.Apply(t.Context(), want)
		require.NoError(t, err)

		require.NoError(t, os.Rename(filepath.Join(root, "7/old"), filepath.Join(root, "7/new")))
		require.NoError(t, in.reconcile(t.Context(), []string{"7/old"}, byEvent))
		require.Empty(t, ids(t, in))
		require.NoError(t, find(in))
		a := assets(t, in)["7"]
		assert.Equal(t, want, store.Want{ID: a.ID, Groups: a.Groups, Labels: a.Labels}, name)
	}
}
