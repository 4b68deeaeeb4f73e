PYTHON ?= python3
BIN := .venv/bin
# uv installs several times faster than pip, so it is used if it is there. pip would spend half
# its time on byte-compiling modules that are never imported.
UV := $(shell command -v uv)
PIP := $(BIN)/python -m pip install --no-compile
INSTALL := $(if $(UV),"$(UV)" pip install --python $(BIN)/python,$(PIP))

.PHONY: run test lint ruff mypy imports compile

# The tests start many interpreters, and each would compile the package's source again.
unexport PYTHONDONTWRITEBYTECODE

run: .venv/.run
	$(BIN)/asobiba $(ARGS)

test: .venv/.test
	@$(MAKE) --no-print-directory --jobs=2 lint compile
	$(BIN)/pytest --numprocesses auto --dist loadfile --no-loadscope-reorder $(ARGS)

lint: ruff mypy imports

ruff: .venv/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .

mypy: .venv/.test
	$(BIN)/mypy

imports: .venv/.test
	$(BIN)/lint-imports

compile: .venv/.test
	@echo "Compiling the games and the lab, unless they are cached."
	$(BIN)/python -m asobiba.tables.precompile
	$(BIN)/asobiba simulate jack --games 4 >/dev/null & $(BIN)/asobiba simulate bbqp --games 4 >/dev/null; wait

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "asobiba needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/.run: pyproject.toml | $(BIN)/python
	@echo "Installing asobiba into .venv. This happens once. / インストールしています（初回のみ）。"
	$(INSTALL) --quiet --editable '.[export]'
	@touch $@

.venv/.test: pyproject.toml | $(BIN)/python
	@echo "Installing asobiba and its test tools into .venv. This happens once."
	$(INSTALL) --quiet --editable '.[test]'
	@touch $@ .venv/.run
