PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
# Only `make lint` needs Node.
TSC := npx --yes --package typescript@5.9.3 tsc
BIOME := npx --yes @biomejs/biome@2.6.12

.PHONY: run test lint bench translations

run: $(INSTALLED)
	@$(BIN)/python manage.py serve $(ARGS)

# Without cached bytecode, each command and server that a test starts compiles the project again.
test: export PYTHONDONTWRITEBYTECODE :=
test: $(INSTALLED)
	$(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=loadgroup --no-loadscope-reorder $(ARGS)

lint: export TERCET_DATA_DIR := .venv/lint-data
lint: $(INSTALLED)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint templates --lint --check
	$(TSC)
	$(BIOME) check --error-on-warnings
	$(BIN)/python manage.py makemigrations --check --dry-run

bench: $(INSTALLED)
	$(BIN)/python -m tests.benchmarks $(ARGS)

translations: export TERCET_DATA_DIR := .venv/lint-data
translations: $(INSTALLED)
	$(BIN)/python manage.py refresh_translations $(ARGS)

$(INSTALLED): requirements.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Tercet needs Python 3.11 or later. Name one with PYTHON=...")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --requirement requirements.txt
	@touch $@
