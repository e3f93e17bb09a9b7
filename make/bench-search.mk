# A folder of JPEGs to fit the drawn library to. A few thousand give the best fit.
SEARCH_PHOTOS ?= testdata/photos
SEARCH_PYTHON ?= .tools/search-peer/bin/python

.PHONY: bench-search bench-served

# One region among a million photos, beside FAISS. It needs micromamba and 8 GB of memory.
bench-search: libvips $(SEARCH_PYTHON)
	@go run ./internal/measure/search -python $(SEARCH_PYTHON) -peer internal/measure/search/peer.py $(SEARCH_FLAGS) '$(SEARCH_PHOTOS)'

# FAISS 1.10 is linked to the MKL of before 2026, which its package does not say.
.tools/search-peer/bin/python:
	micromamba create -q -y -p "$(CURDIR)/.tools/search-peer" -c conda-forge faiss-cpu=1.10.0 'mkl<2026'

# Every route, command and kind of search, at three sizes of library. It needs mongod on PATH.
bench-served: libvips
	go test ./internal/measure/search/served -run '^$$' -bench Served -benchtime 1x -timeout 60m -v -photos '$(abspath $(SEARCH_PHOTOS))' $(SERVED_FLAGS)
