package main

import (
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/blobworld/blobworld/queryapi/resource"
)

func keysCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "keys", Short: "Manage a server's API keys, with its own --api-key"}
	connect := clientFlags(cmd.PersistentFlags())

	var request resource.KeyRequest
	add := &cobra.Command{Use: "add NAME", Short: "Make a key, and print it this once", Args: cobra.ExactArgs(1)}
	add.Flags().StringVar(&request.Access, "access", "read", "what it allows: read, write or notify")
	add.Flags().StringArrayVar(&request.Groups, "group", nil, "limit a read key to this access `group`; may be repeated")
	add.RunE = func(cmd *cobra.Command, args []string) error {
		request.Name = args[0]
		key, err := connect().AddKey(cmd.Context(), request)
		if err != nil {
			return explain(err)
		}
		_, err = fmt.Fprintln(cmd.OutOrStdout(), key.Key)
		return err
	}

	list := &cobra.Command{Use: "list", Short: "List the keys", Args: cobra.NoArgs}
	list.RunE = func(cmd *cobra.Command, _ []string) error {
		keys, err := connect().Keys(cmd.Context())
		if err != nil {
			return explain(err)
		}
		table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "NAME\tACCESS\tCREATED\tGROUPS")
		for _, key := range keys.Keys {
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", key.Name, key.Access, key.Created.Format(time.DateOnly), printable(strings.Join(key.Groups, ", ")))
		}
		return table.Flush()
	}

	revoke := &cobra.Command{Use: "revoke NAME", Short: "End a key and the tokens that it issued", Args: cobra.ExactArgs(1)}
	revoke.RunE = func(cmd *cobra.Command, args []string) error {
		return explain(connect().RevokeKey(cmd.Context(), args[0]))
	}
	cmd.AddCommand(add, list, revoke)
	return cmd
}
