SCRIPT_LINT := .tools/script-lint/bin
PYTHON_FILES = $(shell git ls-files '*.py')
SHELL_FILES = $(shell git grep -IlE '^.!/(usr/)?bin/(env )?(ba)?sh$$' -- ':!*.md' ':!*.go')

.PHONY: lint-scripts

# Check the shell scripts, and the style and types of the benchmarks' peers. It needs micromamba.
lint-scripts: $(SCRIPT_LINT)/ruff
	$(SCRIPT_LINT)/shellcheck $(SHELL_FILES)
	$(SCRIPT_LINT)/ruff check --no-cache $(PYTHON_FILES)
	$(SCRIPT_LINT)/mypy --cache-dir /dev/null --disallow-untyped-defs --ignore-missing-imports $(PYTHON_FILES)

$(SCRIPT_LINT)/ruff:
	micromamba create -q -y -p "$(CURDIR)/.tools/script-lint" -c conda-forge ruff=0.16.9 mypy=2.3.0 shellcheck=0.11.0
