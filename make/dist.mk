# Releases are built with a Go that has every known fix. The go command fetches it.
RELEASE_GO ?= go1.26.10
NFPM_VERSION := 2.48.0
NFPM := .tools/nfpm-$(NFPM_VERSION)/nfpm
GOVULNCHECK := golang.org/x/vuln/cmd/govulncheck@v1.10.0

.PHONY: dist test-dist vulncheck
dist vulncheck: export GOTOOLCHAIN = $(RELEASE_GO)

# Build dist/: a tarball and, on Linux, a .deb, both for this machine's architecture.
dist: build $(NFPM)
	@deploy/package/build '$(VERSION)' "$(CURDIR)/$(NFPM)"

# Unpack both, without installing them, and do the main job with each.
test-dist: dist
	@set -e; scratch=$$(mktemp -d); trap 'rm -rf "$$scratch"' EXIT; \
	dpkg-deb --extract dist/*.deb "$$scratch"; tar -C "$$scratch" -xzf dist/*.tar.gz; \
	for program in "$$scratch"/usr/bin/blobworld "$$scratch"/blobworld-*/blobworld; do deploy/package/check "$$program"; done

# Look for known vulnerabilities. ARGS='-db file:///PATH' uses a copy of the database.
vulncheck: libvips
	go run $(GOVULNCHECK) $(ARGS) ./...

$(NFPM):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/goreleaser/nfpm/v2/cmd/nfpm@v$(NFPM_VERSION)
