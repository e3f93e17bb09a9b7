CHANGES ?= 2000
SEED ?= 1
SOAK ?= 20m
RATE ?= 10

.PHONY: test-faults soak

# Break the real servers and each role while a library changes, then compare all with the source.
test-faults: libvips
	CI=true go test -v -count=1 -timeout 60m -skip TestSoak ./internal/faults -changes $(CHANGES) -seed $(SEED)

# Change and search for SOAK, at RATE changes a second, and fail if memory, goroutines or open files grow.
soak: libvips
	CI=true go test -v -count=1 -timeout 0 -run TestSoak ./internal/faults -soak $(SOAK) -rate $(RATE)
