PYTHON ?= python3
BIN := .venv/bin
CATALOGUE := explorer/locale/zh_TW/messages.po

.PHONY: run test lint screenshots messages benchmark browser

run: .venv/running
	$(BIN)/ml-explorer data $(if $(HOST),--host $(HOST)) $(if $(PORT),--port $(PORT))

test: browser
	$(BIN)/pytest -n 2 --dist loadfile

lint: .venv/testing
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

screenshots: browser
	UPDATE_SCREENSHOTS=1 $(BIN)/pytest tests/charts

benchmark: browser
	$(BIN)/python -m benchmarks $(ONLY)

messages: .venv/running
	$(BIN)/pybabel -q extract --no-location --sort-output --project "ML Explorer" -o .venv/messages.pot explorer
	$(BIN)/pybabel -q update --no-fuzzy-matching --ignore-obsolete --ignore-pot-creation-date -l zh_TW -i .venv/messages.pot -o $(CATALOGUE)
	grep -Ev 'EMAIL@ADDRESS|YEAR-MO-DA|LL@li.org' $(CATALOGUE) > .venv/messages.po && mv .venv/messages.po $(CATALOGUE)

browser: .venv/testing
	sh tests/install-browser.sh $(BIN)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/running: pyproject.toml requirements.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/testing: pyproject.toml requirements.txt $(wildcard requirements/*.txt) | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[dev,dask]"
	touch $@ .venv/running
