package main

import (
	"errors"
	"fmt"
	"log/slog"

	"github.com/spf13/cobra"

	"github.com/blobworld/blobworld/events"
	"github.com/blobworld/blobworld/ingest"
	"github.com/blobworld/blobworld/ingest/source"
	"github.com/blobworld/blobworld/internal/s3"
	"github.com/blobworld/blobworld/internal/stack"
)

func subscribeCommand() *cobra.Command {
	var c stack.Config
	cmd := &cobra.Command{
		Use: "subscribe", Short: "Have a bucket report its changes to Blobworld", Args: cobra.NoArgs,
		Long: "Create the streams, and add a notification rule to the bucket beside those that it has.\n" +
			"The S3 store must already have a NATS target that publishes to PREFIX.notifications.",
	}
	arn := cmd.Flags().String("arn", "", "`ARN` of the store's NATS target, such as arn:minio:sqs::BLOBWORLD:nats")
	create := cmd.Flags().Bool("create-bucket", false, "create the bucket if it is not there")
	bucketFlags(cmd.Flags(), &c)
	natsFlags(cmd.Flags(), &c)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *arn == "" || c.S3.Endpoint == "" || c.Bucket == "" || c.NATS.URL == "" {
			return errors.New("subscribe needs --arn, --s3-endpoint, --s3-bucket and --nats-url")
		}
		ctx := cmd.Context()
		bus, err := events.Connect(ctx, c.NATS, slog.New(slog.DiscardHandler))
		if err != nil {
			return err
		}
		defer bus.Close()
		client, err := s3.Connect(c.S3)
		if err == nil && *create {
			err = s3.EnsureBucket(ctx, client, c.Bucket)
		}
		if err != nil {
			return err
		}
		added, err := ingest.Subscribe(ctx, source.Bucket{Client: client, Name: c.Bucket}, *arn)
		if err != nil {
			return err
		}
		when := "already"
		if added {
			when = "now"
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "Bucket %s %s reports to %s, which should publish to %s\n", c.Bucket, when, *arn, bus.NotificationSubject())
		return err
	}
	return cmd
}
