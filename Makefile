# Everything is installed into .venv on first use. Pass options on with ARGS, for example
#   make start ARGS="--port 8890"
PYTHON ?= python3
BIN := .venv/bin

.PHONY: start site test lint notebooks bench

start: .venv/has-course  # open your own copy of the lessons, kept in my-course/
	$(BIN)/lsq-course start $(ARGS)

site: .venv/has-site  # write the web edition to site/
	$(BIN)/lsq-course site site $(ARGS)

test: .venv/has-test  # run the tests, and compare every notebook's outputs
	$(BIN)/python -m pytest -n 2 $(ARGS)

lint: .venv/has-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

notebooks: .venv/has-test  # run the notebooks and store their outputs
	$(BIN)/python -m tools.refresh $(ARGS)

bench: .venv/has-bench
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("The course needs Python 3.11 or later. Name one, as in: make start PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/has-course: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --editable .
	@touch $@

.venv/has-site .venv/has-test .venv/has-bench: .venv/has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --editable '.[$*]'
	@touch $@ .venv/has-course
