module github.com/blobworld/blobworld

go 1.26.0

// Some npm packages hold Go files.
ignore node_modules

require (
	github.com/gabriel-vasile/mimetype v1.4.17
	golang.org/x/image v0.48.0
	golang.org/x/sys v0.51.0
	gonum.org/v1/gonum v0.17.0
)

require github.com/fsnotify/fsnotify v1.10.1

require github.com/minio/minio-go/v7 v7.4.1

require github.com/nats-io/nats-server/v2 v2.15.3

require github.com/nats-io/nats.go v1.56.0

require go.etcd.io/bbolt v1.5.0

require go.mongodb.org/mongo-driver/v2 v2.10.1

require golang.org/x/sync v0.25.0

require github.com/antithesishq/antithesis-sdk-go v0.9.0-default-no-op // indirect

require github.com/cespare/xxhash/v2 v2.3.0 // indirect

require github.com/danielgtaylor/huma/v2 v2.40.0

require github.com/dustin/go-humanize v1.0.1 // indirect

require github.com/google/go-tpm v0.9.8 // indirect

require github.com/google/uuid v1.6.0 // indirect

require github.com/hashicorp/golang-lru/v2 v2.0.7

require github.com/inconshreveable/mousetrap v1.1.0 // indirect

require github.com/klauspost/compress v1.20.4 // indirect

require github.com/klauspost/cpuid/v2 v2.4.1 // indirect

require github.com/klauspost/crc32 v1.3.0 // indirect

require github.com/labstack/echo/v4 v4.16.6

require github.com/labstack/gommon v0.5.0 // indirect

require github.com/mattn/go-colorable v0.1.16 // indirect

require github.com/mattn/go-isatty v0.0.24 // indirect

require github.com/minio/crc64nvme v1.1.1 // indirect

require github.com/minio/highwayhash v1.0.4 // indirect

require github.com/minio/md5-simd v1.1.2 // indirect

require github.com/mitchellh/colorstring v0.0.0-20190213212951-d06e56a500db // indirect

require github.com/nats-io/jwt/v2 v2.8.3

require github.com/nats-io/nkeys v0.4.17

require github.com/nats-io/nuid v1.0.1 // indirect

require github.com/philhofer/fwd v1.2.1 // indirect

require github.com/rivo/uniseg v0.4.7 // indirect

require github.com/rs/xid v1.6.0 // indirect

require github.com/schollz/progressbar/v3 v3.19.1

require github.com/spf13/cobra v1.10.2

require github.com/spf13/pflag v1.0.10

require github.com/tinylib/msgp v1.6.5 // indirect

require github.com/valyala/bytebufferpool v1.0.0 // indirect

require github.com/valyala/fasttemplate v1.2.2 // indirect

require github.com/xdg-go/scram v1.4.0 // indirect

require github.com/xdg-go/stringprep v1.0.4 // indirect

require github.com/youmark/pkcs8 v0.0.0-20240726163527-a2c0da244d78 // indirect

require github.com/zeebo/xxh3 v1.1.0 // indirect

require go.yaml.in/yaml/v3 v3.0.6 // indirect

require golang.org/x/crypto v0.58.0 // indirect

require golang.org/x/net v0.62.0 // indirect

require golang.org/x/term v0.49.0

require (
	github.com/bmatcuk/doublestar/v4 v4.10.9
	github.com/chromedp/cdproto v0.162.7
	github.com/chromedp/chromedp v0.25.0
	github.com/getkin/kin-openapi v0.154.0
	github.com/golang-jwt/jwt/v5 v5.4.0
	github.com/prometheus/client_golang v1.25.0
	github.com/standard-webhooks/standard-webhooks/libraries v1.4.2
	github.com/stretchr/testify v1.12.1
	golang.org/x/text v0.44.0
)

require golang.org/x/time v0.16.0 // indirect

require gopkg.in/ini.v1 v1.67.3 // indirect

require (
	github.com/beorn7/perks v1.0.1 // indirect
	github.com/go-json-experiment/json v0.0.0-20260213210345-44df1a37e875 // indirect
	github.com/go-openapi/jsonpointer v0.22.5 // indirect
	github.com/go-openapi/swag/jsonname v0.25.5 // indirect
	github.com/labstack/echo/v5 v5.4.2 // indirect
	github.com/munnerz/goautoneg v0.0.0-20191010083416-a7dc8b61c822 // indirect
	github.com/prometheus/client_model v0.6.3 // indirect
	github.com/prometheus/common v0.72.0 // indirect
	github.com/prometheus/procfs v0.22.0 // indirect
	github.com/santhosh-tekuri/jsonschema/v6 v6.0.3 // indirect
	go.yaml.in/yaml/v4 v4.0.0 // indirect
	google.golang.org/protobuf v1.36.12 // indirect
)
