package stack_test

import (
	"cmp"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"

	"github.com/blobworld/blobworld/events"
	"github.com/blobworld/blobworld/internal/s3"
	"github.com/blobworld/blobworld/internal/stack"
	"github.com/blobworld/blobworld/internal/testbed"
)

// makeCertificate writes one that is its own authority, for servers and clients
// on 127.0.0.1, under the names that MinIO looks for and with its key as both.pem.
func makeCertificate(t *testing.T) (folder string) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(t, err)
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: "test"}, IPAddresses: []net.IP{{127, 0, 0, 1}}, NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour),
		IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign | x509.KeyUsageDigitalSignature,
	}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	require.NoError(t, err)
	secret, err := x509.MarshalPKCS8PrivateKey(key)
	require.NoError(t, err)
	public, private := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: secret})
	folder = t.TempDir()
	for name, data := range map[string][]byte{"public.crt": public, "private.key": private, "both.pem": slices.Concat(public, private)} {
		testbed.WriteFile(t, folder, name, data)
	}
	return folder
}

// secured starts the three services with TLS and passwords, and puts one photo in the bucket.
func secured(t *testing.T, password string) stack.Config {
	certificates, address := makeCertificate(t), testbed.FreeAddress(t)
	authority, both := filepath.Join(certificates, "public.crt"), filepath.Join(certificates, "both.pem")
	config := stack.Config{S3: s3.Config{Endpoint: "https://" + address, CAFile: authority}, Bucket: "photos", Data: t.TempDir()}
	testbed.Start(t, testbed.Find(t, "minio", "minio-server"), []string{"server", t.TempDir(), "--address", address, "--certs-dir", certificates},
		[]string{"MINIO_ROOT_USER=test", "MINIO_ROOT_PASSWORD=" + password, "MINIO_UPDATE=off", "MINIO_CALLHOME_ENABLE=off", "MINIO_BROWSER=off"})
	t.Setenv("AWS_ACCESS_KEY_ID", "test")
	t.Setenv("AWS_SECRET_ACCESS_KEY", password)

	mongo := testbed.StartMongo(t, "--replSet", "rs0", "--tlsMode", "allowTLS", "--tlsCertificateKeyFile", both, "--tlsCAFile", authority)
	require.NoError(t, mongo.Admin.RunCommand(t.Context(), bson.D{
		{Key: "createUser", Value: "test"}, {Key: "pwd", Value: password}, {Key: "roles", Value: bson.A{"readWriteAnyDatabase"}},
	}).Err())
	config.MongoURI = "mongodb://test:" + password + "@" + mongo.Address + "/secured?directConnection=true&authSource=admin&tls=true&tlsCertificateKeyFile=" + both + "&tlsCAFile=" + authority

	settings, err := server.GenTLSConfig(&server.TLSConfigOpts{CertFile: both, KeyFile: both, CaFile: authority, Verify: true})
	require.NoError(t, err)
	bus, err := server.NewServer(&server.Options{
		Host: "127.0.0.1", Port: server.RANDOM_PORT, NoSigs: true, NoLog: true, JetStream: true, StoreDir: t.TempDir(),
		TLSConfig: settings, TLSTimeout: 60, AuthTimeout: 60, Username: "test", Password: password,
	})
	require.NoError(t, err)
	bus.Start()
	t.Cleanup(bus.Shutdown)
	require.True(t, bus.ReadyForConnections(testbed.Patience))
	config.NATS = events.Config{URL: "tls://test:" + password + "@" + bus.Addr().String(), CAFile: authority, CertFile: both}

	client, err := s3.Connect(config.S3)
	require.NoError(t, err)
	testbed.Eventually(t, func() error { return s3.EnsureBucket(t.Context(), client, "photos") })
	testbed.PutObject(t, client, "photos", "cat", testbed.Photo(t, "cat.jpg"))
	return config
}

func examine(t *testing.T, config stack.Config, timeout time.Duration) map[string]string {
	findings, err := stack.Examine(t.Context(), config, timeout)
	assert.NoError(t, err)
	report := map[string]string{}
	for _, f := range findings {
		report[f.Subject] = strings.Join([]string{string(f.Grade), f.Detail, f.Advice}, " ")
	}
	return report
}

func TestSecuredServices(t *testing.T) {
	password := rand.Text()
	config := secured(t, password)
	report := examine(t, config, testbed.Patience)
	require.Regexp(t, "^warn .*no segmenter", report["nats"])
	require.Regexp(t, "^warn .*no queue or topic", report["notifications"])

	t.Log("the pipeline runs over TLS, and announces on NATS")
	listener, err := nats.Connect(config.NATS.URL, nats.RootCAs(config.NATS.CAFile), nats.ClientCert(config.NATS.CertFile, config.NATS.CertFile))
	require.NoError(t, err)
	defer listener.Close()
	announcements, err := listener.SubscribeSync("blobworld.asset.*")
	require.NoError(t, cmp.Or(err, listener.Flush()))
	serveFolder(t, config).await("cat", "indexed")
	message, err := announcements.NextMsg(testbed.Patience)
	require.NoError(t, err)
	require.Equal(t, "blobworld.asset.indexed", message.Subject)
	require.Regexp(t, `"id":"cat".*"palette":\[\{`, string(message.Data))
	report = examine(t, config, testbed.Patience)
	for _, subject := range []string{"source", "files", "store", "nats", "decoder"} {
		require.Regexp(t, "^ok ", report[subject])
	}

	t.Log("the doctor names each mistake, and no password")
	nowhere := testbed.FreeAddress(t)
	replace := func(text *string, old, with string) { *text = strings.Replace(*text, old, with, 1) }
	var exams sync.WaitGroup
	for want, spoil := range map[[3]string]func(c *stack.Config){
		{"--s3-ca-file", "--nats-ca-file", "tlsCAFile"}: func(c *stack.Config) {
			c.S3.CAFile, c.NATS.CAFile = "", ""
			c.MongoURI, _, _ = strings.Cut(c.MongoURI, "&tlsCAFile")
		},
		{"Correct --s3-bucket", "user and password", "authSource"}: func(c *stack.Config) {
			c.Bucket = "fotos"
			replace(&c.NATS.URL, "test:", "test:x")
			replace(&c.MongoURI, "test:", "test:x")
		},
		{"Nothing listens", "Nothing listens", "Nothing listens"}: func(c *stack.Config) {
			c.S3.Endpoint, c.NATS.URL, c.MongoURI = "https://"+nowhere, "nats://"+nowhere, "mongodb://"+nowhere
		},
		{"holds no PEM", "percent-encoded", "MongoDB URI"}: func(c *stack.Config) {
			c.S3.CAFile = "doctor_test.go"
			replace(&c.NATS.URL, "test:", "test:%")
			replace(&c.MongoURI, "test:", "test:/")
		},
	} {
		exams.Go(func() {
			spoiled := config
			spoil(&spoiled)
			report := examine(t, spoiled, 15*time.Second) // MongoDB's driver keeps trying for as long as it may
			for i, subject := range []string{"source", "nats", "store"} {
				assert.Regexp(t, "^FAIL .*"+want[i], report[subject])
				assert.NotContains(t, report[subject], password)
			}
		})
	}
	exams.Wait()
	t.Setenv("AWS_SECRET_ACCESS_KEY", "wrong")
	require.Contains(t, examine(t, config, testbed.Patience)["source"], "AWS_SECRET_ACCESS_KEY is wrong")
}
