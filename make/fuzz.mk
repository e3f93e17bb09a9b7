FUZZTIME ?= 30s

.PHONY: fuzz

# Run every fuzz test for FUZZTIME. Minimising a large input would take all of that time.
fuzz: libvips
	@set -e; for found in $$(git grep -oE '^func Fuzz\w+' -- '*_test.go' | sed 's/func //'); do \
		go test -run '^$$' -fuzz "^$${found#*:}$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 10x "./$$(dirname $${found%:*})"; done
