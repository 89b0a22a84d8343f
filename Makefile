PYTHON ?= python3
SERVER_PYTHON ?= $(BIN)/python
# One for each core. With more, the browser tests starve and the whole run is slower.
WORKERS ?= 2
UV := .tools/bin/uv
BIN := .venv/bin
BUNDLE := services/facedown_server/edge/static/index.html
NODE_MODULES := web/node_modules/.package-lock.json
WEB_SOURCES := $(shell find web/src web/public) web/index.html web/vite.config.ts

.PHONY: bench chaos golden run dev test test-python test-web setup lint lint-python lint-web lint-when-idle

# Flags for `facedown up` go in ARGS: make run ARGS="--host 0.0.0.0"
run: .venv/.ready $(BUNDLE)
	@$(BIN)/facedown up $(ARGS)

dev: setup
	@(cd web && exec node_modules/.bin/vite --clearScreen false) & trap "kill $$! 2>/dev/null" EXIT INT TERM; \
	$(BIN)/watchfiles --filter python --sigint-timeout 15 "$(BIN)/facedown up $(ARGS)" shared services

# The linters use the time in which tests wait for a server. Run `make lint` to hear from them sooner.
test:
	@$(MAKE) --no-print-directory --jobs 3 test-web setup
	@$(MAKE) --no-print-directory --jobs 2 test-python lint-when-idle

# tests/conftest.py shares the tests out among the workers.
test-python: setup
	$(BIN)/pytest --numprocesses $(WORKERS) --dist loadgroup --no-loadscope-reorder $(ARGS)

test-web: .venv/.ready $(NODE_MODULES)
	npm --prefix web test

# make chaos ARGS="--nodes 3"; ARGS=--help lists the scenarios
chaos: .venv/.ready
	$(BIN)/python -m tests.chaos.run $(ARGS)

# make bench ARGS="load --rounds 5"; ARGS=--help lists the measurements
# The server is installed apart, as in the image: beside the tests' SciPy, Numba would load that too.
# Its files are copies, so that no other process shares their pages and makes its memory look smaller.
bench: setup tests/bench/peers/node_modules/.package-lock.json
	$(UV) sync --locked --quiet --group bench --python $(BIN)/python
	UV_PROJECT_ENVIRONMENT=.venv-bench $(UV) sync --locked --quiet --no-dev --compile-bytecode \
		--link-mode copy --python $(SERVER_PYTHON)
	SERVER_COMMAND=$(CURDIR)/.venv-bench/bin/facedown $(BIN)/python -m tests.bench.run $(ARGS)

# Records tests/golden again, after a change of rules, and adds what has become public to tests/surface.txt.
golden: .venv/.ready
	$(BIN)/python -m tests.golden.record
	$(BIN)/python -m tests.surface

lint:
	@$(MAKE) --no-print-directory --jobs 2 lint-python lint-web

lint-when-idle:
	@nice -n 19 $(MAKE) --no-print-directory lint-python lint-web

lint-python: .venv/.ready
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-web: .venv/.ready $(NODE_MODULES)
	npm --prefix web run lint
	cd tests/bench/peers && ../../../web/node_modules/.bin/eslint --config ../../../web/eslint.config.js
	npm --prefix web run typecheck
	npm --prefix web run types:check

setup: .venv/.ready $(BUNDLE)

$(UV):
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet "uv>=0.13,<0.14"

.venv/.ready: pyproject.toml uv.lock | $(UV)
	$(UV) sync --locked --compile-bytecode --python $(PYTHON)
	@touch $@

%/node_modules/.package-lock.json: %/package-lock.json
	@command -v npm >/dev/null || { echo "Building the web app needs Node 20.19 or later: https://nodejs.org"; exit 1; }
	npm --prefix $* ci
	@touch $@

$(BUNDLE): $(NODE_MODULES) $(WEB_SOURCES)
	npm --prefix web run build
