package main

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/blobworld/blobworld/internal/stack"
)

func doctorCommand() *cobra.Command {
	var config stack.Config
	cmd := &cobra.Command{
		Use: "doctor [FOLDER]", Short: "Try each connection, and name what is wrong", Args: cobra.MaximumNArgs(1),
		Long: "Try each connection that serve would make with the same flags and environment.\n" +
			"Like serve, it creates the streams in NATS and the indexes in MongoDB if they are missing.",
	}
	cmd.Flags().SortFlags = false
	libraryFlags(cmd.Flags(), &config)
	webhookFlags(cmd.Flags(), &config)
	timeout := cmd.Flags().Duration("timeout", 10*time.Second, "how long the checks may take")
	asJSON := cmd.Flags().Bool("json", false, "print a line of JSON for each check")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 {
			config.Folder = args[0]
		}
		findings, err := stack.Examine(cmd.Context(), config, *timeout)
		broken, out := 0, cmd.OutOrStdout()
		for _, finding := range findings {
			if finding.Grade == stack.Broken {
				broken++
			}
			if *asJSON {
				err = printJSON(out, finding)
				continue
			}
			fmt.Fprintf(out, "%-4s  %-13s  %s\n", finding.Grade, finding.Subject, printable(finding.Detail))
			if finding.Advice != "" {
				fmt.Fprintf(out, "%21s%s\n", "", finding.Advice)
			}
		}
		if broken > 0 {
			return fmt.Errorf("%d of %d checks failed", broken, len(findings))
		}
		return err
	}
	return cmd
}
