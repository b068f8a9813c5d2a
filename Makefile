PYTHON ?= python3
BIN := .venv/bin

.PHONY: play terminal test lint

play: .venv/.play
	@$(BIN)/doorcard $(ARGS)

terminal: .venv/.play
	@$(BIN)/doorcard play $(ARGS)

test: .venv/.test
	$(BIN)/pytest -n auto --dist worksteal $(ARGS)

lint: .venv/.lint node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx biome ci
	npx tsc

node_modules: package.json
	npm install --no-audit --no-fund
	@touch $@

.venv/.made:
	@sh scripts/make-venv.sh "$(PYTHON)"
	@touch $@

.venv/.play: pyproject.toml .venv/.made
	@echo "Installing Doorcard into .venv ..."
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/.test: EXTRAS = test,postgres
.venv/.lint: EXTRAS = lint,dask,gymnasium,openspiel,pettingzoo,postgres,train
.venv/.test .venv/.lint: pyproject.toml .venv/.made
	@echo "Installing the tools into .venv ..."
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[$(EXTRAS)]"
	@touch $@ .venv/.play
