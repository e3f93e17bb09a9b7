package testbed

import (
	"crypto/rand"
	"fmt"
	"net"
	"path/filepath"
	"testing"

	"github.com/minio/minio-go/v7"
)

// StartSeaweedFS starts an empty SeaweedFS, an S3 store that sends no notifications.
func StartSeaweedFS(t testing.TB) *minio.Client {
	t.Helper()
	path, home, secret := Find(t, "weed", "seaweedfs"), t.TempDir(), rand.Text()
	WriteFile(t, home, "s3.json", fmt.Appendf(nil,
		`{"identities":[{"name":"test","credentials":[{"accessKey":"test","secretKey":%q}],"actions":["Admin","Read","List","Write"]}]}`, secret))
	args := []string{
		"server", "-dir=" + home, "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false", "-master.volumeSizeLimitMB=16", "-volume.max=32",
		"-s3", "-s3.ip.bind=127.0.0.1", "-s3.port.iceberg=0", "-s3.config=" + filepath.Join(home, "s3.json"),
	}
	var address string
	for _, flag := range []string{"master.port.grpc", "master.port", "volume.port.grpc", "volume.port", "filer.port.grpc", "filer.port", "s3.port.grpc", "s3.port"} {
		address = FreeAddress(t)
		_, port, _ := net.SplitHostPort(address)
		args = append(args, "-"+flag+"="+port)
	}
	Start(t, path, args, nil)
	return AwaitS3(t, address, "test", secret)
}
