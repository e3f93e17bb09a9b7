ANALYSIS_PHOTOS ?= testdata/photos
ANALYSIS_PYTHON ?= .tools/analysis-peers/bin/python

.PHONY: bench-analysis

# Processor time of the analysis, beside OpenCV and scikit-learn. It needs micromamba.
bench-analysis: libvips $(ANALYSIS_PYTHON)
	@go run ./internal/measure/analysis -python $(ANALYSIS_PYTHON) -peers internal/measure/analysis/peers.py '$(ANALYSIS_PHOTOS)'

.tools/analysis-peers/bin/python:
	micromamba create -q -y -p "$(CURDIR)/.tools/analysis-peers" -c conda-forge py-opencv=5.0.0 scikit-learn=1.9.1
