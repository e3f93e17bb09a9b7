package main

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/blobworld/blobworld/blob"
)

// version is the tag or commit that the Go tool stamped on the build.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use: "version", Short: "Print the version", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprintf(cmd.OutOrStdout(), "blobworld %s (document format %d, analysis %d, %s %s/%s)\n",
				version(), blob.FormatVersion, blob.AnalysisVersion, runtime.Version(), runtime.GOOS, runtime.GOARCH)
			return err
		},
	}
}
