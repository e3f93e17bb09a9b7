package testbed

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/minio/minio-go/v7"
	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"

	"github.com/blobworld/blobworld/queryapi/client"
)

// Service is one service of docker-compose.yml.
type Service struct {
	Command     []string
	Environment map[string]string
	Build       struct{ Context, Dockerfile string }
	Ports       []struct {
		HostIP string `json:"host_ip"`
	}
}

// ComposeConfig has docker-compose check docker-compose.yml and fill in the secrets from envFile.
func ComposeConfig(t testing.TB, envFile string) (map[string]Service, error) {
	t.Helper()
	cmd := exec.Command(Find(t, "docker-compose", "docker-compose"), //nolint:gosec // a test's own arguments
		"--file", InRepository("docker-compose.yml"), "--env-file", envFile, "config", "--format", "json")
	var complaint strings.Builder
	cmd.Env, cmd.Stderr = []string{"HOME=" + t.TempDir()}, &complaint
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%w: %s", err, &complaint)
	}
	var config struct{ Services map[string]Service }
	err = json.Unmarshal(output, &config)
	return config.Services, err
}

// ComposeServices returns the services with new secrets, made as a user makes them.
func ComposeServices(t testing.TB) map[string]Service {
	t.Helper()
	envFile := filepath.Join(t.TempDir(), "env")
	require.NoError(t, exec.Command(InRepository("deploy/make-secrets"), envFile).Run()) //nolint:gosec // our own script
	services, err := ComposeConfig(t, envFile)
	require.NoError(t, err)
	return services
}

// Deployment is docker-compose.yml run as plain processes. Only addresses and
// volumes are changed, to loopback ports and temporary folders.
type Deployment struct {
	// Processes holds the services that have been started, by name.
	Processes map[string]*Process
	S3        *minio.Client
	Bucket    string
	API       client.Client
	// NATSData is the folder of the NATS server's streams.
	NATSData    string
	NATSAddress string

	t         testing.TB
	blobworld string
	services  map[string]Service
	moves     []string // pairs of what the file says and what is used
}

// StartServers starts NATS, MongoDB and MinIO. Run starts the other services from the blobworld binary.
func StartServers(t testing.TB, blobworld string) *Deployment {
	t.Helper()
	minioPath := Find(t, "minio", "minio-server")
	d := &Deployment{Processes: map[string]*Process{}, NATSData: t.TempDir(), t: t, blobworld: blobworld, services: ComposeServices(t)}
	mongo, nats, s3, api := d.startMongo(), FreeAddress(t), FreeAddress(t), FreeAddress(t)
	d.moves = []string{"mongo:27017", mongo, "nats:4222", nats, "s3:9000", s3, "0.0.0.0:9000", s3, "0.0.0.0:8080", api, "0.0.0.0", "127.0.0.1"}

	d.start("nats", Build(t, NATSServer), "/data", d.NATSData, "--port=4222", "--port="+strings.TrimPrefix(nats, "127.0.0.1:"))
	d.NATSAddress = nats
	AwaitListener(t, nats)
	d.start("s3", minioPath, "/data", t.TempDir())

	env := d.services["queryapi"].Environment
	d.S3, d.Bucket = AwaitS3(t, s3, env["AWS_ACCESS_KEY_ID"], env["AWS_SECRET_ACCESS_KEY"]), env["BLOBWORLD_S3_BUCKET"]
	d.API = client.Client{URL: "http://" + api, APIKey: env["BLOBWORLD_API_KEY"]}
	return d
}

// Run starts one of Blobworld's own services.
func (d *Deployment) Run(name string) *Process { return d.RunAs(name, name) }

// RunAs is Run for one of several copies, or with further flags.
func (d *Deployment) RunAs(name, service string, flags ...string) *Process {
	d.t.Helper()
	args, env := d.command(service)
	d.Processes[name] = Start(d.t, d.blobworld, append(args, flags...), env)
	return d.Processes[name]
}

// Setting is a variable of the roles' environment.
func (d *Deployment) Setting(name string) string {
	return strings.NewReplacer(d.moves...).Replace(d.services["queryapi"].Environment[name])
}

func (d *Deployment) start(name, path string, moves ...string) {
	args, env := d.command(name, moves...)
	d.Processes[name] = Start(d.t, path, args, env)
}

func (d *Deployment) command(name string, moves ...string) (args, env []string) {
	d.t.Helper()
	service, ok := d.services[name]
	require.True(d.t, ok, "docker-compose.yml has no service %s", name)
	move := strings.NewReplacer(slices.Concat(d.moves, moves)...)
	for _, arg := range service.Command {
		args = append(args, move.Replace(arg))
	}
	for _, key := range slices.Sorted(maps.Keys(service.Environment)) {
		env = append(env, key+"="+move.Replace(service.Environment[key]))
	}
	return args, env
}

// startMongo also does the work of the image's entry point: the key file and the user.
func (d *Deployment) startMongo() (address string) {
	service, key := d.services["mongo"], filepath.Join(d.t.TempDir(), "key")
	require.NoError(d.t, os.WriteFile(key, []byte(rand.Text()), 0o600))
	args := slices.DeleteFunc(slices.Clone(service.Command[1:]), func(arg string) bool { return arg == "--bind_ip_all" })
	args[slices.Index(args, "--keyFile")+1] = key
	mongo := StartMongo(d.t, args...)
	require.NoError(d.t, mongo.Admin.RunCommand(d.t.Context(), bson.D{
		{Key: "createUser", Value: service.Environment["MONGO_INITDB_ROOT_USERNAME"]},
		{Key: "pwd", Value: service.Environment["MONGO_INITDB_ROOT_PASSWORD"]},
		{Key: "roles", Value: bson.A{"root"}},
	}).Err())
	d.Processes["mongo"] = mongo.Process
	return mongo.Address
}
