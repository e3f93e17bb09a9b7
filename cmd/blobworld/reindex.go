package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"
)

func reindexCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "reindex [ASSET...]", Short: "Have a server analyse assets again",
		Example: "  blobworld reindex --state failed\n  blobworld reindex tiger.jpg\n  blobworld reindex --all",
	}
	state := cmd.Flags().String("state", "", "the assets in this `state`: indexed, failed or skipped")
	all := cmd.Flags().Bool("all", false, "the whole library")
	connect := clientFlags(cmd.Flags())
	cmd.MarkFlagsMutuallyExclusive("state", "all")
	cmd.RunE = func(cmd *cobra.Command, ids []string) error {
		if (len(ids) > 0) == (*all || *state != "") {
			return errors.New("give one of assets' ids, --state and --all")
		}
		count := int64(len(ids))
		for _, id := range ids {
			if _, err := connect().Retry(cmd.Context(), id); err != nil {
				return explain(err)
			}
		}
		if len(ids) == 0 {
			order, err := connect().Reindex(cmd.Context(), *state)
			if err != nil {
				return explain(err)
			}
			count = order.Assets
		}
		_, err := fmt.Fprintf(cmd.OutOrStdout(), "Assets to analyse again: %d. To follow them: blobworld status --wait\n", count)
		return err
	}
	return cmd
}
