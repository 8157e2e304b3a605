# The host plugin for Python entrants. Without the system's CPython and its headers, or with
# PYTHON_CONFIG= on the command line, all else is built and the arena rejects those entrants.

# Not the first on the PATH: a match can read only the system's library folders.
PYTHON_CONFIG ?= /usr/bin/python3-config

# Asked for when a recipe runs, since `make deps run` installs Python after this file is read.
python_says  = $(if $(PYTHON_CONFIG),$(shell $(PYTHON_CONFIG) $(1) 2>/dev/null))
PYTHON_FLAGS = $(patsubst -I%,-isystem %,$(sort $(call python_says,--includes))) \
               -DPYTHON_PROGRAM='"$(PYTHON_CONFIG:%-config=%)"'
PYTHON_LIBS  = $(call python_says,--embed --ldflags)

PYTHON_HOST    := $(BUILD)/lib/desc/python.so
PYTHON_STUBS   := $(BUILD)/share/desc/python/desc.pyi
PYTHON_STAMP   := $(PLAIN_OBJ)/python-libraries
PYTHON_OBJECTS := $(patsubst %.c,$(PLAIN_OBJ)/%.o,$(wildcard strategies/python/*.c))

.PHONY: python-host
all: python-host $(PYTHON_STUBS)

# The name of the library has Python's version in it, so an upgrade rebuilds the host.
python-host: $(LIBRARY)
	@if echo '#include <Python.h>' | $(CC) $(PYTHON_FLAGS) -DPy_PYTHON_H -E - >/dev/null 2>&1; then \
	    echo '$(PYTHON_LIBS)' | cmp -s - $(PYTHON_STAMP) || echo '$(PYTHON_LIBS)' >$(PYTHON_STAMP); \
	    $(MAKE) --silent $(PYTHON_HOST); \
	else rm -f $(PYTHON_HOST); fi

$(PYTHON_OBJECTS): BASE_FLAGS += $(PYTHON_FLAGS)
$(PYTHON_OBJECTS): $(PYTHON_STAMP)
$(PLAIN_OBJ)/strategies/python/host.o: $(wildcard strategies/python/*.py)

$(PYTHON_HOST): $(PYTHON_OBJECTS) $(LIBRARY)
	$(link_plain) -shared -Wl,-z,defs,-z,now,--as-needed $(PYTHON_LIBS)

$(PYTHON_STUBS): strategies/python/desc.pyi
	@mkdir -p $(@D); cp $< $@
