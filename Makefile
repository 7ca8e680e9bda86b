# `make demo` and `make test` set up everything that they need in .venv.
PYTHON ?= python3
EXTRAS ?= test
BIN := .venv/bin
INSTALLED := .venv/installed-$(EXTRAS)

.PHONY: demo test lint

demo: $(INSTALLED)
	$(BIN)/onto-induce induce examples/corpus -o demo --title "Musical instruments"

test: $(INSTALLED)
	$(BIN)/pytest

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/installed-%: pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[$*]'
	touch $@
