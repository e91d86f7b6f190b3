# Layout, lint and types of all the Python in the tree.

PYTHON_FILES = $(call sources,-name '*.py')

# The package reads the columns' types from this.
all: $(BUILD)/gen/schemas.sql

$(BUILD)/gen/schemas.sql: $$(SCHEMAS) schemas
	@mkdir -p $(@D)
	@cat $(SCHEMAS) >$@

# What imports packages from PyPI has its types checked by tests/slow/python.bats, which has them.
NEEDS_PYPI = lib/python/% mk/wheel.py examples/learning/%

.PHONY: lint-python

lint:: lint-python

# Scripts in different folders share names, so mypy takes one folder at a time. Tests need no types.
lint-python:
	@mk/packages.sh lint
	@black --quiet --check --diff --line-length 100 $(PYTHON_FILES)
	@flake8 --max-line-length 100 --extend-ignore E203 $(PYTHON_FILES)
	@set -e; for folder in $(sort $(dir $(filter-out tests/% $(NEEDS_PYPI),$(PYTHON_FILES)))); do \
	    MYPYPATH=examples/agents:pipelines mypy --strict --no-error-summary --cache-dir $(BUILD)/mypy \
	        "$$folder"*.py; \
	done

format::
	@black --quiet --line-length 100 $(PYTHON_FILES)
