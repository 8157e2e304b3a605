# The `desc` module for any Python from 3.10, and the host plugin that plays Python entrants with it.
# What the system's CPython will not do for is left out, with the reason; PYTHON_CONFIG= on the
# command line leaves out both. All else is built, and the arena rejects those entrants.

# Not the first on the PATH: a match can read only the system's library folders.
PYTHON_CONFIG ?= /usr/bin/python3-config
PYTHON        := $(PYTHON_CONFIG:%-config=%)

# Asked for when a recipe runs, since `make deps run` installs Python after this file is read.
python_says     = $(if $(PYTHON_CONFIG),$(shell $(PYTHON_CONFIG) $(1) 2>/dev/null))
PYTHON_INCLUDES = $(patsubst -I%,-isystem %,$(sort $(call python_says,--includes)))
PYTHON_LIBS     = $(call python_says,--embed --ldflags)
PYTHON_FLAGS    = $(PYTHON_INCLUDES) -I. -I$(PYTHON_OBJ) -DDESC_VERSION='"$(VERSION)"' \
                  -DPYTHON_PROGRAM='"$(PYTHON)"' \
                  -D'BUNDLED_STRATEGIES=$(patsubst %,EACH(%),$(STRATEGY_NAMES))'
check_python    = CC='$(CC)' CPPFLAGS='$(CPPFLAGS)' PYTHON="$$INTERPRETER" PYTHON_LIBS='$(PYTHON_LIBS)' \
                  PYTHON_FLAGS='$(PYTHON_INCLUDES)' .make/python.sh

PYTHON_HOST    := $(BUILD)/lib/desc/python.so
PYTHON_STUBS   := $(BUILD)/share/desc/python/desc.pyi
PYTHON_PATH    := $(BUILD)/lib/python
PACKAGE_SOURCE := strategies/python/desc
# Its files, from the folder that holds the package.
PACKAGE        := $(patsubst strategies/python/%,%,$(wildcard $(PACKAGE_SOURCE)/*.py* $(PACKAGE_SOURCE)/py.typed)) \
                  $(patsubst grids/%,desc/bundled/%,$(wildcard grids/*.grid)) desc/_native.abi3.so
PACKAGE_FILES  := $(addprefix $(PYTHON_PATH)/,$(PACKAGE))

PYTHON_OBJ      := $(PLAIN_OBJ)/strategies/python
PYTHON_STAMP    := $(PYTHON_OBJ)/python-settings
DOCSTRINGS      := $(PYTHON_OBJ)/docstrings.h
PYTHON_SOURCES  := $(wildcard strategies/python/*.c)
PYTHON_OBJECTS  := $(PYTHON_SOURCES:%.c=$(PLAIN_OBJ)/%.o)
# The host's own files are those that include host.h.
HOST_OBJECTS    := $(patsubst %.c,$(PLAIN_OBJ)/%.o,$(shell grep -l '"host.h"' $(PYTHON_SOURCES)))
BUNDLED_OBJECTS := $(STRATEGY_NAMES:%=$(PYTHON_OBJ)/bundled/%.o)

.PHONY: python-parts wheel
all: python-parts $(PYTHON_STUBS)

# By way of the environment, its path needs no quoting.
python-parts wheel $(PYTHON_STAMP) $(DOCSTRINGS): export INTERPRETER := $(PYTHON)

python-parts: $(LIBRARY)
	@if [ -z "$$INTERPRETER" ]; then rm -rf $(PYTHON_HOST) $(PYTHON_PATH); \
	elif ! why=$$($(check_python) module); then \
	    echo "Python is left out: $$why" >&2; rm -rf $(PYTHON_HOST) $(PYTHON_PATH); \
	elif ! why=$$($(check_python) host $(PLAIN_OBJ)/embedded.so); then \
	    echo "Python entrants are left out: $$why" >&2; rm -f $(PYTHON_HOST); \
	    $(MAKE) --silent $(PACKAGE_FILES); \
	else $(MAKE) --silent $(PYTHON_HOST) $(PACKAGE_FILES); fi

wheel: $(PACKAGE_FILES) ## pack the Python module as build/desc-VERSION-cp310-abi3-*.whl, for pip
	@"$$INTERPRETER" -I -B strategies/python/tools/backend.py $(VERSION) $(BUILD) $(PYTHON_PATH) $(PACKAGE)

# The name of the library has Python's version in it, so an upgrade rebuilds the host.
$(PYTHON_STAMP): FORCE
	@$(if $(filter wheel,$(MAKECMDGOALS)),$(check_python) module >&2)
	@mkdir -p $(@D); now='$(PYTHON_INCLUDES) $(PYTHON_LIBS) $(STRATEGY_NAMES)'; \
	    echo "$$now" | cmp -s - $@ || echo "$$now" >$@

$(DOCSTRINGS): strategies/python/tools/docstrings.py $(PACKAGE_SOURCE)/__init__.pyi | $(PYTHON_STAMP)
	@"$$INTERPRETER" -I -S $^ >$@

$(PYTHON_OBJECTS): private BASE_FLAGS += $(PYTHON_FLAGS)
$(PYTHON_OBJECTS): $(PYTHON_STAMP) $(DOCSTRINGS)
$(addprefix tidy/,$(PYTHON_SOURCES)): $(DOCSTRINGS)

# The assembler embeds these, so neither the compiler's list nor a cache that trusts it has them.
EMBEDDED_PYTHON := $(wildcard strategies/python/*.py $(PACKAGE_SOURCE)/*.py)
$(PYTHON_OBJ)/host.o: $(EMBEDDED_PYTHON) .make/python.mk
$(PYTHON_OBJ)/host.o: private BASE_FLAGS += -DEMBEDDED_SUM=$(firstword $(shell cat $(EMBEDDED_PYTHON) | cksum))

$(BUNDLED_OBJECTS): $(PYTHON_OBJ)/bundled/%.o: strategies/%.c $(SETTINGS)
	$(call compile,$(call plain,$(CFLAGS)) -Ddesc_plugin=desc_plugin_$*)

$(PYTHON_HOST): $(filter-out %/bundled.o,$(PYTHON_OBJECTS)) $(LIBRARY)
	$(link_plain) -shared -Wl,-z,defs,-z,now,--as-needed $(PYTHON_LIBS) -lm

$(PYTHON_PATH)/desc/_native.abi3.so: $(filter-out $(HOST_OBJECTS),$(PYTHON_OBJECTS)) $(BUNDLED_OBJECTS) $(LIBRARY)
	$(link_plain) -shared -Wl,--as-needed -lm

$(PYTHON_PATH)/desc/bundled/%: grids/%
	@mkdir -p $(@D); cp $< $@
$(PYTHON_PATH)/desc/%: $(PACKAGE_SOURCE)/%
	@mkdir -p $(@D); cp $< $@
$(PYTHON_STUBS): $(PACKAGE_SOURCE)/__init__.pyi
	@mkdir -p $(@D); cp $< $@
