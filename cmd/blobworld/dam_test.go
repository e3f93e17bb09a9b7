package main

import (
	"io"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/internal/testbed"
)

func TestADAMsCommands(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	t.Setenv("BLOBWORLD_TIMEOUT", testbed.Patience.String())
	t.Setenv("BLOBWORLD_PUSH", "true")
	t.Setenv("BLOBWORLD_API_KEY", "0123456789abcdef")
	testbed.WriteFile(t, folder, "cat", testbed.Photo(t, "cat.jpg"))
	startServe(t, folder)
	key := strings.TrimSpace(output(t, "keys", "add", "dam", "--access", "write"))
	require.Regexp(t, `\ndam +write`, output(t, "keys", "list"))

	lines := `{"id":"1","key":"cat"}` + strings.Repeat("\r\n", pushLines) + `{"id":"2"}` + "\r\n" + `{"id":"1","key":"cat"}`
	utf16 := "\xff\xfe" + strings.Join(strings.Split(lines, ""), "\x00") + "\x00"
	var out, complaints strings.Builder
	require.ErrorContains(t, run(t.Context(), []string{"push", "-", "--api-key", key}, strings.NewReader(utf16), &out, &complaints), "some lines were refused")
	require.Equal(t, "2002 lines, 1 queued, 1 refused, 1 unchanged\n", out.String())
	require.Contains(t, complaints.String(), "line 2001: body.key")
	require.Contains(t, output(t, "status", "--wait"), "1 indexed")

	require.Contains(t, output(t, "reindex", "--all"), "again: 1.")
	require.Contains(t, output(t, "reindex", "1"), "again: 1.")
	require.Contains(t, output(t, "scan"), "1 listed: 0 added, 0 changed")
	require.Regexp(t, `ok +store +embedded, and in use`, output(t, "doctor", folder))

	output(t, "keys", "revoke", "dam")
	_, err := command(t, "", "status", "--api-key", key)
	require.ErrorContains(t, err, "not valid")
}

func TestRulesAreTriedWithoutAServer(t *testing.T) {
	folder, home := t.TempDir(), t.TempDir()
	t.Setenv("XDG_DATA_HOME", home)
	t.Setenv("BLOBWORLD_TIMEOUT", testbed.Patience.String())
	testbed.WriteFile(t, folder, "7/original", nil)
	testbed.WriteFile(t, folder, "7/small", nil)
	require.Regexp(t, `(?s)add +7/original as 7\n.*2 listed: 1 added`, output(t, "serve", folder, "--dry-run", "--id-pattern", "(.*)/original"))
	require.Regexp(t, `warn +source +the rules leave out all`, output(t, "doctor", folder, "--include", "*.jpg"))
	require.ErrorContains(t, run(t.Context(), []string{"doctor", folder + "/typo"}, nil, io.Discard, io.Discard), "1 of 7 checks failed")
	left, err := os.ReadDir(home)
	require.NoError(t, err)
	require.Empty(t, left)
}
