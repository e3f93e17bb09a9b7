// Command blobworld indexes a photo library and searches it by region.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/blobworld/blobworld/internal/stack"
	"github.com/blobworld/blobworld/segmenter/isolate"
)

func main() {
	isolate.RunChildIfAsked()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	if err := run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr); err != nil {
		fmt.Fprintln(os.Stderr, "blobworld:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) error {
	root := rootCommand()
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	return root.ExecuteContext(ctx)
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "blobworld",
		Short: "Search a photo library by region",
		Long: "Search a photo library by region.\n\n" +
			"Each flag can also be set in the environment: --nats-url is BLOBWORLD_NATS_URL.",
		Version:       buildVersion(),
		SilenceErrors: true, SilenceUsage: true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error { return flagsFromEnvironment(cmd.Flags()) },
	}
	root.AddCommand(
		roleCommand(stack.All, "Index a folder or bucket and serve the API"),
		roleCommand(stack.Ingest, "Run only the role that follows the source"),
		roleCommand(stack.Segmenter, "Run only the role that analyses photos"),
		roleCommand(stack.Indexer, "Run only the role that stores the analyses"),
		roleCommand(stack.QueryAPI, "Run only the role that serves the API"),
		subscribeCommand(), segmentCommand(), evaluateCommand(), searchCommand(), statusCommand(),
		pushCommand(), scanCommand(), reindexCommand(), keysCommand(), doctorCommand(), versionCommand(),
	)
	return root
}
