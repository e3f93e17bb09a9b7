package main

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/blobworld/blobworld/queryapi/client"
	"github.com/blobworld/blobworld/queryapi/resource"
)

func statusCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "status", Short: "Show how far a server has indexed", Args: cobra.NoArgs}
	connect := clientFlags(cmd.Flags())
	wait := cmd.Flags().Bool("wait", false, "first wait until nothing is pending")
	list := cmd.Flags().String("list", "", "list the assets in a `state`: pending, indexed, failed or skipped")
	asJSON := cmd.Flags().Bool("json", false, "print JSON")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		ctx, api, out := cmd.Context(), connect(), cmd.OutOrStdout()
		if *wait {
			display := newProgress(cmd.ErrOrStderr())
			err := api.Watch(ctx, func(status resource.Status) bool {
				display.show(status)
				return !status.Idle()
			})
			if display.clear(); err != nil {
				return explain(err)
			}
		}
		if *list != "" {
			return explain(listAssets(ctx, api, *list, *asJSON, out))
		}
		status, err := api.Status(ctx)
		if err != nil {
			return explain(err)
		}
		if *asJSON {
			return printJSON(out, status)
		}
		printStatus(out, *status)
		return nil
	}
	return cmd
}

func printStatus(out io.Writer, status resource.Status) {
	fmt.Fprintln(out, counts(status))
	if !status.Idle() {
		fmt.Fprintln(out, "Indexing:", describeProgress(status))
	}
	if status.Reindexing > 0 {
		fmt.Fprintf(out, "A reindex has %d more to queue\n", status.Reindexing)
	}
	if !status.LastEvent.IsZero() {
		fmt.Fprintf(out, "The source last reported a change %s ago\n", time.Since(status.LastEvent).Round(time.Second))
	}
	if status.Scan != nil && status.Scan.Problem != "" {
		fmt.Fprintln(out, "The last scan is incomplete:", printable(status.Scan.Problem))
	}
	if status.Failed > 0 {
		fmt.Fprintln(out, "To see why they failed: blobworld status --list failed")
		fmt.Fprintln(out, "To try them again:      blobworld reindex --state failed")
	}
}

func listAssets(ctx context.Context, api client.Client, state string, asJSON bool, out io.Writer) error {
	for a, err := range api.Assets(ctx, state) {
		switch {
		case err != nil:
		case asJSON:
			err = printJSON(out, a)
		case a.Reason == "":
			_, err = fmt.Fprintln(out, printable(a.ID))
		default:
			_, err = fmt.Fprintf(out, "%s\t%s\n", printable(a.ID), printable(a.Reason))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
