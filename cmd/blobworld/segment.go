package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/segmenter/isolate"
)

// segmented is one line of output.
type segmented struct {
	File   string `json:"file"`
	Stages string `json:"stages,omitempty"`
	*blob.Description
}

func segmentCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "segment FILE...", Short: "Print the regions of photos, one line of JSON each", Args: cobra.MinimumNArgs(1),
		Example: "  blobworld segment tiger.jpg --stages out | jq '.blobs[].color_name'",
	}
	folder := cmd.Flags().String("stages", "", "also draw every stage of each analysis into this `folder`")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		pool, err := isolate.NewPool(isolate.Config{Workers: 1})
		if err != nil {
			return err
		}
		defer pool.Close()
		failures, taken := 0, map[string]int{}
		for _, path := range paths {
			line := segmented{File: path}
			if *folder != "" {
				line.Stages = filepath.Join(*folder, sheetName(path, taken))
			}
			if err := line.fill(cmd.Context(), pool); cmd.Context().Err() != nil {
				return context.Cause(cmd.Context())
			} else if err != nil {
				failures++
				cmd.PrintErrf("%s: %s\n", printable(path), printable(err.Error()))
			} else if err := printJSON(cmd.OutOrStdout(), line); err != nil {
				return err
			}
		}
		if failures > 0 {
			return fmt.Errorf("%d of %d files could not be segmented", failures, len(paths))
		}
		return nil
	}
	return cmd
}

// sheetName numbers the sheets of files that share a name.
func sheetName(path string, taken map[string]int) string {
	name := filepath.Base(path)
	if taken[name]++; taken[name] > 1 {
		return fmt.Sprintf("%s.stages-%d.png", name, taken[name])
	}
	return name + ".stages.png"
}

func (s *segmented) fill(ctx context.Context, pool *isolate.Pool) error {
	file, err := os.Open(s.File)
	if err != nil {
		return err
	}
	defer file.Close()
	var photo bytes.Buffer // a pipe cannot be read twice
	result, err := pool.Analyze(ctx, io.TeeReader(file, &photo))
	if err != nil {
		return err
	}
	if s.Description = result.Document.Public(); s.Stages == "" {
		return nil
	}
	sheet, err := pool.Sheet(ctx, &photo)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(s.Stages), 0o750); err != nil {
		return err
	}
	return os.WriteFile(s.Stages, sheet, 0o644) //nolint:gosec // the user's own picture, under their umask
}
