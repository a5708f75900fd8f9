PYTHON ?= python3
TORCH_CPU ?= torch==2.13.0
BIN := .venv/bin

.PHONY: run test lint setup

run: setup
	$(BIN)/stylestudio serve $(ARGS)

# The tests start dozens of processes, and without a bytecode cache each would compile all that it imports.
# Huge pages save much of the time that they take to load models.
test: .venv/.dev-tools setup
	PYTHONDONTWRITEBYTECODE= OMP_NUM_THREADS=1 GLIBC_TUNABLES=glibc.malloc.hugetlb=1 \
		$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal $(ARGS)

lint: .venv/.dev-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Only some baselines need spaCy's pipeline and WordNet, so the app starts without them too.
setup: .venv/.installed
	@$(BIN)/stylestudio setup || echo "Going on without them. Run 'make setup' to try again."

.venv/.installed: pyproject.toml requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit("StyleStudio needs Python 3.11 or later: make PYTHON=python3.12" if sys.version_info < (3, 11) else 0)'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
# Without a GPU, the CPU build saves gigabytes. A copy in pip's own sources is tried before PyTorch's index.
	if ! nvidia-smi >/dev/null 2>&1 && [ "$$(uname)" = Linux ] && ! $(BIN)/pip show -q torch 2>/dev/null; then \
		$(BIN)/pip install -q '$(TORCH_CPU)+cpu' 2>/dev/null \
		|| $(BIN)/pip install -q --retries 1 --index-url https://download.pytorch.org/whl/cpu '$(TORCH_CPU)' \
		|| echo "No CPU build of torch was found, so the standard one is installed."; \
	fi
	$(BIN)/pip install -q -e .
	touch $@

.venv/.dev-tools: .venv/.installed requirements-dev.txt
	$(BIN)/pip install -q -r requirements-dev.txt
	touch $@
