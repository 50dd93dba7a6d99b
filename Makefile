PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
HAS_NODE := $(shell node -e 'if (parseInt(process.versions.node) >= 20) console.log("yes")' 2>/dev/null)
VERIFIER := reference/typescript
# The tests start hundreds of processes, which should not each compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo team-demo test test-all lint site verifier vectors mutants speed evidence false-alarms

demo: $(VENV)/with-http
	$(BIN)/entropy draw shuffle alice bob carol dave --json | $(BIN)/entropy verify -

team-demo: $(VENV)/with-test
	PYTHONPATH=tests $(BIN)/python -m support.team_demo

TEST_NEEDS := $(VENV)/with-test $(if $(HAS_NODE),verifier tests/node/node_modules)

# A test skips if it needs a program that is missing, such as Node or a browser.
test: $(TEST_NEEDS)
	$(BIN)/pytest -q -n auto -m "not heavy"
	$(if $(HAS_NODE),cd $(VERIFIER) && npm test)

# The long runs, which `make test` leaves out.
test-all: $(TEST_NEEDS) $(VENV)/with-docs $(if $(HAS_NODE),tests/node/agents/node_modules)
	$(BIN)/pytest -q -n auto -m heavy
	$(if $(HAS_NODE),cd $(VERIFIER) && npm run test:all)

lint: $(VENV)/with-lint $(VENV)/with-docs $(VERIFIER)/node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	cd $(VERIFIER) && npm run check

# Set SITE_URL and REPO_URL to fill in the install lines and the client set-ups.
site: $(VENV)/with-docs verifier
	$(BIN)/properdocs build --strict --config-file mkdocs.yml

verifier: $(VERIFIER)/node_modules
	cd $(VERIFIER) && npm run build

vectors: $(VENV)/with-test
	PYTHONPATH=tests $(BIN)/python -m generator

mutants: $(VENV)/with-test $(VENV)/with-bench
	PYTHONPATH=tests $(BIN)/python -m mutants

speed evidence false-alarms: $(VENV)/with-test $(VENV)/with-bench
	PYTHONPATH=tests $(BIN)/python -m benchmarks.$(subst -,_,$@)

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/with-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[http,postgres,$*]"
	touch $@

%/node_modules: %/package-lock.json
	cd $* && npm ci --ignore-scripts --no-audit --no-fund
	touch $@
