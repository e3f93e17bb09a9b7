package main

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/blobworld/blobworld/blob"
)

// version is set by the linker.
var version string

// buildVersion falls back on what the Go tool stamped, as after go install.
func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use: "version", Short: "Print the version", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprintf(cmd.OutOrStdout(), "blobworld %s (document format %d, analysis %d, %s %s/%s)\n",
				buildVersion(), blob.FormatVersion, blob.AnalysisVersion, runtime.Version(), runtime.GOOS, runtime.GOARCH)
			return err
		},
	}
}
