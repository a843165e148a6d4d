PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test test-full check browser site

play: .venv/.play
	$(BIN)/joodi serve $(ARGS)

test: browser site
	$(BIN)/pytest -n 2 --dist worksteal $(ARGS)

test-full: browser site
	$(BIN)/pytest -n 2 --dist worksteal -m "" $(ARGS)

# mypy cannot see through an editable install, so the packages are linked under their own names.
check: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	mkdir -p build/typed && ln -sfn ../../web/py build/typed/joodi && ln -sfn ../../tools build/typed/joodi_tools
	ln -sfn ../../cafe build/typed/joodi_cafe
	MYPYPATH=build/typed $(BIN)/mypy -p joodi -p joodi_tools -p joodi_cafe -p bench -p datagen -p support

browser: .venv/.dev
	sh tools/get_browser.sh $(BIN)/python

# Built before the tests begin, or both of their processes would install the Node packages at once.
site: .venv/.dev
	$(BIN)/python -c "from joodi_tools.site import built; built()"

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.play: pyproject.toml setup.py | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/.dev: pyproject.toml setup.py | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[test,check]"
	touch $@ .venv/.play
