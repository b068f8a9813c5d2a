PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test lint

play: .venv/.play
	@$(BIN)/doorcard play $(ARGS)

test: .venv/.test
	$(BIN)/pytest -n auto $(ARGS)

lint: .venv/.lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/.made:
	@sh scripts/make-venv.sh "$(PYTHON)"
	@touch $@

.venv/.play: pyproject.toml .venv/.made
	@echo "Installing Doorcard into .venv ..."
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/.test .venv/.lint: .venv/.%: pyproject.toml .venv/.made
	@echo "Installing the $* tools into .venv ..."
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[$*]"
	@touch $@ .venv/.play
