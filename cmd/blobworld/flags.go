package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/pflag"

	"github.com/blobworld/blobworld/events"
	"github.com/blobworld/blobworld/internal/stack"
	"github.com/blobworld/blobworld/queryapi/client"
)

const defaultAddress = "127.0.0.1:8080"

func environmentName(flag string) string {
	return "BLOBWORLD_" + strings.ToUpper(strings.ReplaceAll(flag, "-", "_"))
}

// flagsFromEnvironment fills in the flags that the command line left out.
func flagsFromEnvironment(flags *pflag.FlagSet) (err error) {
	flags.VisitAll(func(flag *pflag.Flag) {
		name := environmentName(flag.Name)
		if value := os.Getenv(name); value != "" && !flag.Changed {
			if refusal := flags.Set(flag.Name, value); refusal != nil {
				err = errors.Join(err, fmt.Errorf("%s: %w", name, refusal))
			}
		}
	})
	return err
}

// libraryFlags are the same for every role.
func libraryFlags(flags *pflag.FlagSet, c *stack.Config) {
	flags.StringVar(&c.Data, "data", "", "`folder` for the index and thumbnails (default: one for each source, in ~/.local/share/blobworld)")
	flags.BoolVar(&c.Rules.Push, "push", false, "take assets only through the API, under a DAM's ids, and do not watch the source")
	flags.StringArrayVar(&c.Rules.Include, "include", nil, "watch only the keys that match one of these `globs`")
	flags.StringArrayVar(&c.Rules.Exclude, "exclude", nil, "leave out the keys that match one of these `globs`")
	flags.StringVar(&c.Rules.IDPattern, "id-pattern", "", "`regexp` whose one group finds an asset's id in a key; other keys are left out")
	bucketFlags(flags, c)
	flags.StringVar(&c.FilesBucket, "s3-files-bucket", "", "`name` of the bucket for thumbnails (default with MongoDB: the photo bucket's name + -blobworld)")
	natsFlags(flags, c)
	flags.StringVar(&c.MongoURI, "mongo-uri", "", "`URI` of a MongoDB replica set")
}

func webhookFlags(flags *pflag.FlagSet, c *stack.Config) {
	flags.StringVar(&c.WebhookURL, "webhook-url", "", "`URL` to tell of indexed, failed and removed assets")
	flags.StringSliceVar(&c.WebhookSecrets, "webhook-secret", nil, "`secrets` that sign the webhooks, each whsec_ and base64")
}

func bucketFlags(flags *pflag.FlagSet, c *stack.Config) {
	flags.StringVar(&c.S3.Endpoint, "s3-endpoint", "", "`URL` of the S3 store; keys come from AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY")
	flags.StringVar(&c.Bucket, "s3-bucket", "", "`name` of the bucket of photos")
	flags.StringVar(&c.S3.Region, "s3-region", "", "`region` of the bucket (default: ask the store)")
	flags.StringVar(&c.S3.CAFile, "s3-ca-file", "", "PEM `file` of the authority behind the S3 store's certificate")
	flags.BoolVar(&c.S3.InstanceRole, "s3-instance-role", false, "take the S3 keys from the machine's instance role")
}

func natsFlags(flags *pflag.FlagSet, c *stack.Config) {
	flags.StringVar(&c.NATS.URL, "nats-url", "", "`URL` of a NATS server with JetStream")
	flags.StringVar(&c.NATS.Prefix, "nats-prefix", events.DefaultPrefix, "`prefix` of this library's subjects and streams")
	flags.StringVar(&c.NATS.CredentialsFile, "nats-creds", "", "`file` with a NATS user's JWT and seed")
	flags.StringVar(&c.NATS.CAFile, "nats-ca-file", "", "PEM `file` of the authority behind the NATS server's certificate")
	flags.StringVar(&c.NATS.CertFile, "nats-cert-file", "", "PEM `file` of a client certificate for NATS")
	flags.StringVar(&c.NATS.KeyFile, "nats-key-file", "", "PEM `file` of its key (default: the certificate's file)")
}

// clientFlags returns a function for the client that they describe, once parsed.
func clientFlags(flags *pflag.FlagSet) func() client.Client {
	var c client.Client
	flags.StringVar(&c.URL, "server", "http://"+defaultAddress, "`URL` of the API")
	flags.StringVar(&c.APIKey, "api-key", "", "a `key` or token for the server")
	return func() client.Client {
		if !strings.Contains(c.URL, "://") {
			c.URL = "http://" + c.URL
		}
		return c
	}
}
