package stack

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/blobworld/blobworld/events"
	"github.com/blobworld/blobworld/ingest"
	"github.com/blobworld/blobworld/internal/s3"
)

// Role is one of the four jobs that a process can do.
type Role string

// The roles.
const (
	Ingest    Role = "ingest"
	Segmenter Role = "segmenter"
	Indexer   Role = "indexer"
	QueryAPI  Role = "queryapi"
	// All runs the four in one process, where services left unnamed are embedded.
	All Role = "serve"
)

func (r Role) has(roles ...Role) bool { return r == All || slices.Contains(roles, r) }

// Config is the same for every role, so that all processes can share one environment.
type Config struct {
	// The source is a folder or a bucket.
	Folder string
	S3     s3.Config
	Bucket string
	Rules  ingest.RulesConfig

	Data        string // empty for a folder of the user's, named after the source
	FilesBucket string // empty for Bucket + "-blobworld"
	NATS        events.Config
	MongoURI    string

	Listen       string // empty for any free port on loopback
	APIKey       string
	CORSOrigins  []string
	Workers      int
	WorkerMemory int // MiB; 0 for the default
	ScanInterval time.Duration

	WebhookURL     string
	WebhookSecrets []string
	// ProbesListen is where a role without the API answers probes; empty for nowhere.
	ProbesListen string

	Version string
	Log     *slog.Logger // nil for none
}

func (c Config) check(role Role) error {
	switch {
	case c.Folder != "" && c.Bucket != "":
		return errors.New("name a folder or --s3-bucket, not both")
	case c.Folder == "" && c.Bucket == "":
		return errors.New("name a folder of photos, or a bucket with --s3-endpoint and --s3-bucket")
	case c.S3.Endpoint == "" && (c.Bucket != "" || c.FilesBucket != ""):
		return errors.New("a bucket needs --s3-endpoint")
	case c.FilesBucket != "" && c.FilesBucket == c.Bucket:
		return errors.New("--s3-files-bucket must differ from --s3-bucket, which is only read")
	case c.Workers < 0 || c.ScanInterval < 0:
		return errors.New("--workers and --scan-interval must not be negative")
	case c.WorkerMemory != 0 && (c.WorkerMemory < 256 || c.WorkerMemory > 1<<20):
		return errors.New("--worker-memory is in MiB, from 256 to 1048576")
	case role != All && c.NATS.URL == "":
		return fmt.Errorf("%s needs --nats-url to reach the other roles", role)
	case role != All && role != Segmenter && c.MongoURI == "":
		return fmt.Errorf("%s needs --mongo-uri to share the store with the other roles", role)
	}
	return nil
}

// filesBucket is empty when our own files go in the data folder. By default they
// lie beside the store: on this machine's disk only if the store is.
func (c Config) filesBucket(role Role) string {
	if c.Bucket != "" && (role != All || c.MongoURI != "") {
		return cmp.Or(c.FilesBucket, c.Bucket+"-blobworld")
	}
	return c.FilesBucket
}

// dataFolder gives each source its own by default, so that serving another
// folder does not undo the index of the last.
func (c Config) dataFolder() (string, error) {
	if c.Data != "" {
		return c.Data, nil
	}
	home := os.Getenv("XDG_DATA_HOME")
	if home == "" {
		user, err := os.UserHomeDir()
		if err != nil {
			return "", fmt.Errorf("set --data: %w", err)
		}
		home = filepath.Join(user, ".local", "share")
	}
	source := c.S3.Endpoint + "/" + c.Bucket
	if c.Folder != "" {
		var err error
		if source, err = filepath.Abs(c.Folder); err != nil {
			return "", err
		}
	}
	hash := sha256.Sum256([]byte(source))
	return filepath.Join(home, "blobworld", fmt.Sprintf("%.40s-%x", filepath.Base(source), hash[:4])), nil
}
