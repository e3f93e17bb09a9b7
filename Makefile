PHOTOS ?= testdata/photos
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)

LINT_VERSION := 2.12.2
LINT_HOME := .tools/golangci-lint-$(LINT_VERSION)
LINT := $(LINT_HOME)/bin/golangci-lint
MODULES = $(shell find . -name go.mod -not -path './.*' -not -path '*/node_modules/*' -exec dirname {} \;)

.PHONY: build run test lint libvips

# Build bin/blobworld.
build: libvips
	go build -trimpath -ldflags '-X main.version=$(VERSION)' -o bin/blobworld ./cmd/blobworld

# Serve PHOTOS, with any further flags in ARGS. Not every shell expands the ~ in PHOTOS=~/Pictures.
run: export FOLDER = $(PHOTOS)
run: build
	@case $$FOLDER in "~"/*) FOLDER=$$HOME$${FOLDER#?} ;; esac; exec bin/blobworld serve "$$FOLDER" $(ARGS)

test: libvips
	go test -timeout 40m $(TESTFLAGS) ./...

# The linter caches findings by content but with their paths, and reads //nolint from those
# paths. So a cache that another checkout has filled gives false findings.
lint: export GOLANGCI_LINT_CACHE = $(CURDIR)/$(LINT_HOME)/cache$(CURDIR)
lint: libvips $(LINT)
	set -e; for module in $(MODULES); do (cd $$module && go vet ./... && "$(CURDIR)/$(LINT)" run ./...); done

libvips:
	@scripts/install-libvips

# conda-forge's build arrives in seconds; compiling takes minutes.
$(LINT):
	if command -v micromamba >/dev/null; \
	then micromamba create -q -y -p "$(CURDIR)/$(LINT_HOME)" -c conda-forge golangci-lint=$(LINT_VERSION); \
	else GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(LINT_VERSION); fi

include $(wildcard make/*.mk)
