ANALYSIS_PHOTOS ?= testdata/photos
ANALYSIS_PYTHON ?= .tools/analysis-peers/bin/python
PYTHON_LINT := .tools/python-lint/bin
PYTHON_FILES = $(shell git ls-files '*.py')

.PHONY: bench-analysis lint-python

# Processor time of the analysis, beside OpenCV and scikit-learn. It needs micromamba.
bench-analysis: libvips $(ANALYSIS_PYTHON)
	@go run ./internal/measure/analysis -python $(ANALYSIS_PYTHON) -peers internal/measure/analysis/peers.py '$(ANALYSIS_PHOTOS)'

.tools/analysis-peers/bin/python:
	micromamba create -q -y -p "$(CURDIR)/.tools/analysis-peers" -c conda-forge py-opencv=5.0.0 scikit-learn=1.9.1

# Check the style and types of the benchmarks' peers.
lint-python: $(PYTHON_LINT)/ruff
	$(PYTHON_LINT)/ruff check --no-cache $(PYTHON_FILES)
	$(PYTHON_LINT)/mypy --cache-dir /dev/null --disallow-untyped-defs --ignore-missing-imports $(PYTHON_FILES)

$(PYTHON_LINT)/ruff:
	micromamba create -q -y -p "$(CURDIR)/.tools/python-lint" -c conda-forge ruff=0.16.9 mypy=2.3.0
