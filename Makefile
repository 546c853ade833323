PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint layout pins

run: .venv/.runtime
	$(BIN)/scenarist serve --open

# Two processes, each with one thread of linear algebra, keep a small machine from thrashing.
test: .venv/.development
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -q -n 2 --dist loadfile $(ARGS)

lint: .venv/.development layout
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	cd build/layout && ../../$(BIN)/mypy --config-file ../../pyproject.toml
	cd build/layout && ../../$(BIN)/lint-imports ../../pyproject.toml

# mypy and import-linter do not follow a package's __path__, so they get the wheel's layout, as links.
FOLDERS := analysis callbacks components examples exports presentation workspace
layout:
	@rm -rf build/layout/scenarist && mkdir -p build/layout/scenarist
	@ln -s $(abspath app.py $(FOLDERS) $(wildcard scenarist/*)) build/layout/scenarist

# Regenerate the exact pins from pyproject.toml. Needs uv.
COMPILE := uv pip compile -q pyproject.toml --universal --python-version 3.11 --no-header --no-annotate
pins:
	$(COMPILE) --extra dev -o requirements-dev.txt
	$(COMPILE) -c requirements-dev.txt -o requirements.txt
	$(COMPILE) -c requirements-dev.txt --extra dask -o requirements-dask.txt
	grep sumo requirements-dev.txt > requirements-sumo.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Scenarist needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.runtime: requirements.txt requirements-sumo.txt
.venv/.development: requirements-dev.txt
.venv/.runtime .venv/.development: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q $(addprefix -r ,$(filter %.txt,$^))
	$(BIN)/python -m pip install -q --no-deps -e .
	touch $@
