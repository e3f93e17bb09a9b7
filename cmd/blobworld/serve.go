package main

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"runtime/debug"
	"sync"

	"github.com/spf13/cobra"

	"github.com/blobworld/blobworld/internal/stack"
	"github.com/blobworld/blobworld/queryapi/resource"
	"github.com/blobworld/blobworld/segmenter/isolate"
)

func roleCommand(role stack.Role, summary string) *cobra.Command {
	config := stack.Config{Version: buildVersion()}
	var logs logOptions
	var rehearse bool
	cmd := &cobra.Command{
		Use: string(role) + " [FOLDER]", Short: summary, Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				config.Folder = args[0]
			}
			display := newProgress(cmd.ErrOrStderr())
			if rehearse {
				return dryRun(cmd.Context(), config, cmd.OutOrStdout(), display)
			}
			config.Log = logs.logger(display)
			return serve(cmd.Context(), config, role, cmd.OutOrStdout(), display)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	if role == stack.All || role == stack.QueryAPI {
		flags.StringVar(&config.Listen, "listen", defaultAddress, "`address` of the API; beyond loopback it needs --api-key")
		flags.StringVar(&config.APIKey, "api-key", "", "`key` that callers must send as a bearer token")
		flags.StringSliceVar(&config.CORSOrigins, "cors-origins", nil, "`origins` of the web sites that may call the API")
	}
	if role == stack.All || role == stack.Segmenter {
		flags.IntVar(&config.Workers, "workers", 0, "photos analysed at once (default: one for each core)")
		flags.IntVar(&config.WorkerMemory, "worker-memory", isolate.DefaultMemory>>20, "`MiB` that decoding one photo may take before it fails")
	}
	if role == stack.All || role == stack.Ingest {
		flags.DurationVar(&config.ScanInterval, "scan-interval", 0, "pause between scans of the whole source (default: 30s to 15m, by its size)")
		flags.BoolVar(&rehearse, "dry-run", false, "only report what a scan would change, and exit")
	}
	if role == stack.All || role == stack.Indexer {
		webhookFlags(flags, &config)
	}
	if role != stack.All && role != stack.QueryAPI {
		flags.StringVar(&config.ProbesListen, "probes-listen", "", "`address` for /healthz, /readyz and /metrics (default: none)")
	}
	libraryFlags(flags, &config)
	flags.TextVar(&logs.level, "log-level", slog.LevelInfo, "least `level` to log: debug, info, warn or error")
	flags.BoolVar(&logs.json, "log-json", false, "log JSON lines")
	return cmd
}

func serve(ctx context.Context, config stack.Config, role stack.Role, stdout io.Writer, display *progress) error {
	if role == stack.QueryAPI && os.Getenv("GOGC") == "" {
		debug.SetGCPercent(40) // its heap has few pointers, so collecting is cheap, and its index needs the room
	}
	running, err := stack.Start(ctx, config, role)
	if err != nil {
		return err
	}
	if role != stack.All {
		config.Log.Info("running", "role", role, "version", config.Version)
	}
	if running.Client.URL != "" {
		fmt.Fprintln(stdout, "Blobworld is at", running.Client.URL)
	}
	if role != stack.All {
		return running.Wait()
	}
	if running.Data != "" {
		fmt.Fprintln(stdout, "Its data is in", running.Data)
	}

	ctx, stop := context.WithCancel(ctx)
	var watching sync.WaitGroup
	watching.Go(func() {
		defer display.clear()
		var reported *resource.Status
		_ = running.Client.Watch(ctx, func(status resource.Status) bool { // ends only with the server
			display.show(status)
			if status.Idle() && (reported == nil || counts(*reported) != counts(status)) {
				config.Log.Info("up to date", "indexed", status.Indexed, "failed", status.Failed, "skipped", status.Skipped)
				reported = &status
			}
			return true
		})
	})
	defer watching.Wait()
	defer stop()
	return running.Wait()
}

type logOptions struct {
	level slog.Level
	json  bool
}

func (o logOptions) logger(w io.Writer) *slog.Logger {
	options := &slog.HandlerOptions{Level: o.level}
	if o.json {
		return slog.New(slog.NewJSONHandler(w, options))
	}
	return slog.New(slog.NewTextHandler(w, options))
}
