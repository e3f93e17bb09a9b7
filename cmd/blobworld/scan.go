package main

import (
	"context"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/blobworld/blobworld/internal/stack"
	"github.com/blobworld/blobworld/internal/store"
	"github.com/blobworld/blobworld/queryapi"
	"github.com/blobworld/blobworld/queryapi/resource"
)

func scanCommand() *cobra.Command {
	var request resource.ScanRequest
	cmd := &cobra.Command{Use: "scan", Short: "Have a server compare its source with its index now", Args: cobra.NoArgs}
	cmd.Flags().BoolVar(&request.DryRun, "dry-run", false, "report what would change, and change nothing")
	cmd.Flags().BoolVar(&request.Force, "force", false, "remove what is gone from the source, however much it is")
	asJSON := cmd.Flags().Bool("json", false, "print the report as JSON")
	connect := clientFlags(cmd.Flags())
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		display := newProgress(cmd.ErrOrStderr())
		scan, err := connect().Scan(cmd.Context(), request, func(scan resource.Scan) { display.say(describeScan(scan)) })
		if display.say(""); err != nil {
			return explain(err)
		}
		return printScan(cmd.OutOrStdout(), *scan, *asJSON)
	}
	return cmd
}

func dryRun(ctx context.Context, config stack.Config, out io.Writer, display *progress) error {
	scan, err := stack.DryRun(ctx, config, func(scan store.Scan) { display.say(describeScan(queryapi.ShowScan(scan))) })
	if display.say(""); err != nil {
		return err
	}
	return printScan(out, queryapi.ShowScan(scan), false)
}

func describeScan(scan resource.Scan) string {
	if scan.Started.IsZero() {
		return "Waiting for an ingest"
	}
	return fmt.Sprintf("%d listed: %d added, %d changed, %d removed, %d held, %d excluded, %d duplicates",
		scan.Listed, scan.Added, scan.Changed, scan.Removed, scan.Held, scan.Excluded, scan.Duplicates)
}

func printScan(out io.Writer, scan resource.Scan, asJSON bool) (err error) {
	if asJSON {
		err = printJSON(out, scan)
	} else {
		table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
		for _, example := range scan.Examples {
			fmt.Fprintf(table, "%s\t%s", example.Action, printable(example.Key))
			if example.ID != "" && example.ID != example.Key {
				fmt.Fprint(table, " as ", printable(example.ID))
			}
			fmt.Fprintln(table)
		}
		if fmt.Fprintln(table, describeScan(scan)); scan.DryRun {
			fmt.Fprintln(table, "This was a dry run: nothing has changed.")
		}
		err = table.Flush()
	}
	if scan.Problem != "" {
		return fmt.Errorf("the scan is incomplete: %s", printable(scan.Problem))
	}
	return err
}
