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

func bucketFlags(flags *pflag.FlagSet, c *stack.Config) {
	flags.StringVar(&c.S3.Endpoint, "s3-endpoint", "", "`URL` of the S3 store; keys come from AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY")
	flags.StringVar(&c.Bucket, "s3-bucket", "", "`name` of the bucket of photos")
	flags.StringVar(&c.S3.Region, "s3-region", "", "`region` of the bucket (default: ask the store)")
	flags.BoolVar(&c.S3.InstanceRole, "s3-instance-role", false, "take the S3 keys from the machine's instance role")
}

func natsFlags(flags *pflag.FlagSet, c *stack.Config) {
	flags.StringVar(&c.NATSURL, "nats-url", "", "`URL` of a NATS server with JetStream")
	flags.StringVar(&c.NATSPrefix, "nats-prefix", events.DefaultPrefix, "`prefix` of this library's subjects and streams")
}

// clientFlags returns a function for the client that they describe, once parsed.
func clientFlags(flags *pflag.FlagSet) func() client.Client {
	var c client.Client
	flags.StringVar(&c.URL, "server", "http://"+defaultAddress, "`URL` of the API")
	flags.StringVar(&c.APIKey, "api-key", "", "the server's `key`")
	return func() client.Client {
		if !strings.Contains(c.URL, "://") {
			c.URL = "http://" + c.URL
		}
		return c
	}
}
