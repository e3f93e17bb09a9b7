package main

import (
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/blobworld/blobworld/internal/evaluate"
	"github.com/blobworld/blobworld/queryapi/query"
	"github.com/blobworld/blobworld/segmenter/isolate"
)

// mostGroupsShown keeps the table of groups to one screen.
const mostGroupsShown = 20

type evaluation struct {
	Photos    int                 `json:"photos"`
	Retrieval *evaluate.Retrieval `json:"retrieval,omitempty"`
	Segments  *evaluate.Agreement `json:"segments,omitempty"`
}

func evaluateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "evaluate DIR", Short: "Score the search on your own labelled photos", Args: cobra.ExactArgs(1),
		Long: "Score the search on your own labelled photos. DIR holds images/, and either\n" +
			"queries.jsonl with relevant.json, or segmentations in truth/. No server is needed.",
		Example: "  blobworld evaluate my-set\n  blobworld evaluate my-set --paper\n  blobworld evaluate my-set --like '{\"literal\": true}'",
	}
	like := cmd.Flags().String("like", "", "fields to set in every like term, as `JSON`")
	marks := cmd.Flags().Uint8("feedback", 0, "mark this many first results right or wrong, and score the refined ranking")
	paper := cmd.Flags().Bool("paper", false, "use the 1997 paper's blobs and its 11 numbers, for comparison")
	asJSON := cmd.Flags().Bool("json", false, "print JSON")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *marks > query.MaxMarks {
			return fmt.Errorf("--feedback must be at most %d", query.MaxMarks)
		}
		var questions *evaluate.Questions
		truth := filepath.Join(args[0], "truth")
		if !exists(truth) || exists(filepath.Join(args[0], "queries.jsonl")) || *like != "" || *marks > 0 {
			var err error
			if questions, err = evaluate.ReadQuestions(args[0]); err != nil {
				return err
			}
		}
		if *paper && questions != nil {
			if err := questions.SetLike(`{"features": "paper"}`); err != nil {
				return err
			}
		}
		if *like != "" {
			if err := questions.SetLike(*like); err != nil {
				return fmt.Errorf("--like: %w", err)
			}
		}
		library, err := analyzeFolder(cmd, filepath.Join(args[0], "images"), *paper)
		if err != nil {
			return err
		}
		e := evaluation{Photos: len(library.Documents)}
		if questions != nil {
			e.Retrieval, err = library.Retrieve(cmd.Context(), questions, int(*marks))
		} else {
			e.Segments, err = library.Segment(truth)
		}
		if err != nil {
			return err
		} else if *asJSON {
			return printJSON(cmd.OutOrStdout(), e)
		}
		return e.print(cmd.OutOrStdout())
	}
	return cmd
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func analyzeFolder(cmd *cobra.Command, folder string, paper bool) (*evaluate.Library, error) {
	pool, err := isolate.NewPool(isolate.Config{})
	if err != nil {
		return nil, err
	}
	defer pool.Close()
	analyze := pool.Analyze
	if paper {
		analyze = pool.Paper
	}
	bar := newProgress(cmd.ErrOrStderr())
	library, err := evaluate.Analyze(cmd.Context(), analyze, folder, func(done, total int) { bar.say(fmt.Sprintf("%d of %d", done, total)) })
	if bar.say(""); err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(library.Refused)) {
		cmd.PrintErrf("left out %s: %s\n", printable(name), printable(library.Refused[name]))
	}
	return library, nil
}

func (e *evaluation) print(out io.Writer) error {
	if s := e.Segments; s != nil {
		_, err := fmt.Fprintf(out, "%d photos: covering %.3f, Rand index %.3f\n", s.Photos, s.Covering, s.Rand)
		return err
	}
	r, table := e.Retrieval, tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "GROUP\tP@10\tR-PRECISION")
	if len(r.Groups) <= mostGroupsShown {
		for _, name := range slices.Sorted(maps.Keys(r.Groups)) {
			fmt.Fprintf(table, "%s\t%.3f\t%.3f\n", printable(name), r.Groups[name].At10, r.Groups[name].AtR)
		}
	}
	fmt.Fprintf(table, "mean of %d\t%.3f\t%.3f\n", len(r.Groups), r.At10, r.AtR)
	fmt.Fprintln(table, "\nMIN_SCORE\tOF RIGHT PHOTOS\tOF WRONG PHOTOS\tPRECISION\tQUERIES WITH A WRONG RESULT")
	for _, c := range r.Cutoffs {
		fmt.Fprintf(table, "%.1f\t%.0f%%\t%.2f%%\t%.3f\t%.0f%%\n", c.MinScore, 100*c.Right, 100*c.Wrong, c.Precision, 100*c.Misled)
	}
	fmt.Fprintf(table, "\n%d queries over %d photos\n", r.Queries, e.Photos)
	return table.Flush()
}
