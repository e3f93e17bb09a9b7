ASSETS ?= 1000,100000,1000000

.PHONY: bench-growth

# Time start-up, a scan and the routes other than search, in both stores, at each size of library.
bench-growth: libvips
	CI=true go test -run '^$$' -bench . -benchtime 500ms -timeout 0 ./internal/measure/growth -assets $(ASSETS)
