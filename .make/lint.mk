# Formatting and linting. FILES='a.c b.h' narrows either to some files.

# Each version lays out and judges code in its own way. This one is in both Debian 12 and 13.
CLANG_FORMAT ?= clang-format-19
CLANG_TIDY   ?= clang-tidy-19

FILES ?= $(foreach ending,*.c *.h *.cpp,$(call find,core strategies arena tests docs,$(ending)))
SCRIPTS = .ci/run configs/run_autograder $(call find,.ci .make arena configs tests,*.sh) $(call find,configs,*.sbatch)
TIDIED = $(addprefix tidy/,$(filter %.c %.cpp,$(FILES)))

.PHONY: format lint lint-format lint-shell lint-layers lint-suites lint-python $(TIDIED)
format: ## lay out all C as CI wants it
	@$(CLANG_FORMAT) -i $(FILES)

lint: lint-format lint-shell lint-layers lint-suites lint-python $(TIDIED) ## run clang-format, clang-tidy, shellcheck, flake8 and mypy, and check the folders' order, and the suites' names

lint-format:
	@$(CLANG_FORMAT) --dry-run -Werror $(FILES)

lint-layers:
	@.make/layers.sh

lint-suites:
	@.make/suites.sh

lint-shell:
	@shellcheck -x $(SCRIPTS)

lint-python:
	@flake8 --max-line-length 100 $(call find,arena strategies tests,*.py)
	@flake8 --max-line-length 100 --extend-ignore E301,E302,E305,E704,F821 $(call find,strategies,*.pyi)
	@mypy --strict --no-error-summary --cache-dir $(BUILD)/mypy --no-site-packages \
	    --ignore-missing-imports $(filter-out %/__init__.py,$(call find,arena strategies,*.py)) $(call find,strategies,*.pyi)
	@mypy --strict --no-error-summary --cache-dir $(BUILD)/mypy --no-site-packages \
	    --ignore-missing-imports $(call find,tests/bench,*.py)

tidy/strategies/python/%: OWN_FLAGS = $(PYTHON_FLAGS)

# The output is shown only on failure: otherwise it is a count of warnings in system headers.
$(TIDIED): tidy/%:
	@said=$$($(CLANG_TIDY) --quiet $* -- $(if $(filter %.c,$*),$(BASE_FLAGS) $(OWN_FLAGS), \
	    -std=c++20 -Icore/include) $(TIDY_FLAGS) 2>&1) || { echo "$$said"; exit 1; }
