# Absolute glob of camera-size JPEGs. The default is Debian's lomiri-wallpapers-16.04.
CAMERA_PHOTOS ?= /usr/share/backgrounds/*_by_*.jpg
BENCH_PIPELINE = go test ./internal/measure/pipeline -run '^$$' -timeout 30m -photos '$(CAMERA_PHOTOS)'

.PHONY: bench-photo bench-backfill

# Processor time from file to searchable, beside libvips's thumbnail call.
bench-photo: libvips
	$(BENCH_PIPELINE) -bench Photo -benchtime 3x -library 100

# Rate of a backfill, beside bare analysis. It needs minio, mongod and docker-compose on PATH.
bench-backfill: libvips
	$(BENCH_PIPELINE) -bench Backfill -benchtime 1x -library 1500
