# `make run` and `make test` install all that they need: uv if it is missing, then the Python and npm packages.

PYTHON ?= python3
UV := $(or $(shell command -v uv),.tools/bin/uv)
CLIENT := src/wartable/server/static/index.html
CLIENT_SOURCES := $(filter-out %/schema.d.ts,$(shell find web/src -type f)) web/index.html web/vite.config.js

.PHONY: run test check format client types

run: $(UV) $(CLIENT)
	$(UV) run --no-dev wartable serve $(ARGS)

test: $(UV) $(CLIENT)
	$(UV) run pytest -n auto --maxprocesses 4 --dist loadgroup $(ARGS)

check: types
	$(UV) run ruff check
	$(UV) run ruff format --check
	$(UV) run mypy
	$(UV) run lint-imports
	npm --prefix web run check

format: $(UV) web/node_modules
	$(UV) run ruff check --fix
	$(UV) run ruff format
	npm --prefix web run format

client: $(CLIENT)

# Fills numba's cache for a game. Otherwise each test process compiles the same kernels.
kernels-%: types
	$(UV) run python -c "from wartable.engine.game import load_game; load_game('$*').warm_up()"

types: $(UV) $(CLIENT)
	$(UV) run python -m wartable.server.schema > web/openapi.json
	npm --prefix web run types

$(CLIENT): web/node_modules $(CLIENT_SOURCES)
	npm --prefix web run build

web/node_modules: web/package-lock.json
	npm --prefix web ci
	touch $@

# Debian's Python may lack either venv or pip, so try both.
.tools/bin/uv:
	($(PYTHON) -m venv .tools && .tools/bin/python -m pip install --quiet uv) || \
	(rm -rf .tools && $(PYTHON) -m pip install --quiet --target .tools uv) || \
	(echo "Could not install uv: Python has neither venv nor pip. Install uv, then try again." && exit 1)
