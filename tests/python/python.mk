# The module in other Pythons, which come from conda-forge by micromamba, mamba or conda: the oldest
# that it supports, with Gymnasium, and the newest.

CONDA ?= $(shell command -v micromamba || command -v mamba || command -v conda)

OLDEST_PYTHON := $(abspath $(BUILD))/conda/oldest/bin/python
NEWEST_PYTHON := $(abspath $(BUILD))/conda/newest/bin/python

$(OLDEST_PYTHON): CONDA_PACKAGES := python=3.10 'gymnasium>=1.0'
$(NEWEST_PYTHON): CONDA_PACKAGES := python
# One at a time, since they share a cache.
$(NEWEST_PYTHON): | $(OLDEST_PYTHON)
$(OLDEST_PYTHON) $(NEWEST_PYTHON):
	@[ -n '$(CONDA)' ] || { echo "This needs micromamba, mamba or conda" >&2; exit 1; }
	$(CONDA) create -q -y -p $(@:%/bin/python=%) -c conda-forge $(CONDA_PACKAGES) pip

.PHONY: test-wheel bench-gym
test-wheel: all $(OLDEST_PYTHON) $(NEWEST_PYTHON) ## test the module and desc.gym as pip installs them, in conda-forge's Pythons
	@$(MAKE) wheel
	@tests/python/installed.sh $(abspath $(BUILD)) $(OLDEST_PYTHON) $(NEWEST_PYTHON)

bench-gym: all $(OLDEST_PYTHON)
	@PYTHONPATH=$(PYTHON_PATH) $(OLDEST_PYTHON) -B tests/bench/gym_steps.py
