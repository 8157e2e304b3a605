# The site: the playground with a Code tab, as a folder for any static host. `make deps-site`
# installs its tools, and npm its editor and toolchains. docs/site.md describes it.
#
# In its source folder, assets/ is the tab and its workers; guest/ joins the arena's game loop to a
# compiled strategy or the Python host; engine/ is the referee's interface; posix/ has the headers
# that WASI lacks; and tools/ is what runs here. Pyodide's snapshot, the bundled strategies' scores
# and the bounds are all made now, to spare the browser. The host needs no special headers, and no
# file has more than 25 MB.

SITE_SOURCE := $(PLAYGROUND)/site
SITE_PARTS  := $(BUILD)/site-parts
SITE_FOLDER := $(BUILD)/site
SITE_NPM    := $(SITE_SOURCE)/node_modules/.package-lock.json
# Two folders down, as desc is, so that it finds the bundled grids and configurations.
COURSE_TOOL := $(SITE_PARTS)/course

# The page's engine, with the arena's referee.
REFEREE_SOURCES := $(wildcard $(SITE_SOURCE)/engine/*.c) \
    $(addprefix arena/,base/safe_text.c match/death.c match/description.c match/referee.c)
# What plays a match in a worker: for any language, for C and C++, and for Python.
GUEST_SOURCES    := $(SITE_SOURCE)/guest/guest.c \
    $(addprefix arena/match/,protocol/commentary.c worker/load.c worker/play.c)
COMPILED_SOURCES := $(GUEST_SOURCES) $(addprefix $(SITE_SOURCE)/guest/,compiled.c rand.c)
PYODIDE_SOURCES   = $(GUEST_SOURCES) $(SITE_SOURCE)/guest/python.c arena/match/worker/interpreter.c \
    $(filter-out %/host.c %/bundled.c,$(PYTHON_SOURCES)) $(CORE_SOURCES)

SITE_CORE       := $(CORE_SOURCES:%.c=$(PLAYGROUND_BUILD)/%.o)
PYODIDE_OBJECTS  = $(PYODIDE_SOURCES:%.c=$(SITE_PARTS)/pyodide/%.o)
SITE_C_FLAGS     = $(filter-out -fPIC,$(BASE_FLAGS)) -I$(SITE_SOURCE)/posix -D_WASI_EMULATED_SIGNAL \
    $(WASM_CFLAGS) -MMD -MP -c $< -o $@
SITE_PREREQUISITES := all $(COURSE_TOOL) $(addprefix $(SITE_PARTS)/,engine.wasm clang.json python.json)

# Adds the flag $(1) to the shell's arguments for each path in the variable $(2), which is one path
# as it stands, or else a list in the shell's syntax.
add_paths = if [ -e "$$$(2)" ]; then set -- "$$@" $(1) "$$$(2)"; \
    else eval "for each in $$$(2);" 'do set -- "$$@" $(1) "$$each"; done'; fi

.PHONY: site
site: $(SITE_PREREQUISITES) ## build the playground with a Code tab, as build/site/; takes CONFIG= and GRIDS=
	@$(call add_paths,-c,CONFIG) && $(call add_paths,-g,GRIDS) && $(call add_paths,--db,DB) && \
	    node $(SITE_SOURCE)/tools/assemble.js $(BUILD) $(VERSION) $(SITE_FOLDER) "$$@"

$(SITE_NPM): $(SITE_SOURCE)/package.json $(SITE_SOURCE)/package-lock.json | have-node
	cd $(SITE_SOURCE) && npm ci --ignore-scripts --no-audit --no-fund
	@touch $@

$(COURSE_TOOL): $(OBJ)/$(SITE_SOURCE)/tools/course.o $(ARENA_OBJECTS) $(CORE_OBJECTS)
	$(link) $(ARENA_LIBS)

$(SITE_PARTS)/wasi/%.o: %.c | have-wasm
	$(call say,WASM) $(WASM_CC) $(WASM_FLAGS) $(OWN_FLAGS) -idirafter /usr/include $(SITE_C_FLAGS)

$(SITE_PARTS)/engine.wasm: $(ENGINE_OBJECTS) $(REFEREE_SOURCES:%.c=$(SITE_PARTS)/wasi/%.o)
	$(link_engine) -lwasi-emulated-signal

# ---- The toolchains. Each is packed into a folder, and listed in a file of JSON. ----

# The planner is apart, for a course that forbids it.
$(SITE_PARTS)/libguest.a: $(COMPILED_SOURCES:%.c=$(SITE_PARTS)/wasi/%.o)
$(SITE_PARTS)/libdesc.a: $(filter-out $(PLAYGROUND_BUILD)/core/planner/%,$(SITE_CORE))
$(SITE_PARTS)/libplanner.a: $(filter $(PLAYGROUND_BUILD)/core/planner/%,$(SITE_CORE))
$(SITE_PARTS)/lib%.a:
	$(call say,AR) rm -f $@; $(AR) qcSD $@ $^

$(SITE_PARTS)/clang.json: $(SITE_SOURCE)/tools/toolchains.js $(SITE_NPM) \
    $(addprefix $(SITE_PARTS)/,libguest.a libdesc.a libplanner.a) $(wildcard core/include/desc/*.h)
	$(call say,PACK) node $< clang $(SITE_PARTS) $(filter %.a %.h,$^) >$@

# A side module of Emscripten's, made without Emscripten: the headers are wasi-libc's and the library
# is Pyodide's, so it may share no struct and no errno with that library.
$(SITE_PARTS)/pyodide/%.o: %.c $(DOCSTRINGS) $(SITE_PARTS)/include/pyconfig.h | have-wasm
	$(call say,WASM) $(WASM_CC) --target=wasm32-unknown-emscripten -O2 -fPIC -D__wasi__ -nostdlibinc \
	    -isystem /usr/include/wasm32-wasi -isystem $(SITE_PARTS)/include -D_GNU_SOURCE \
	    -Istrategies/python $(PYTHON_FLAGS) $(SITE_C_FLAGS)

$(SITE_PARTS)/include/pyconfig.h: $(SITE_SOURCE)/posix/pyconfig.h $(PYTHON_STAMP)
	@mkdir -p $(@D); cp -RL $(lastword $(PYTHON_INCLUDES))/. $(@D); cp $< $@

$(SITE_PARTS)/guest.so: $(PYODIDE_OBJECTS)
	$(call say,LINK) wasm-ld --experimental-pic -shared --allow-undefined --strip-all $^ -o $@

$(SITE_PARTS)/stdlib.zip: $(SITE_SOURCE)/tools/toolchains.js $(SITE_NPM)
	$(call say,PYC) node $< stdlib $(SITE_PARTS)

$(SITE_PARTS)/python.json: $(SITE_SOURCE)/tools/toolchains.js $(SITE_PARTS)/stdlib.zip $(SITE_PARTS)/guest.so \
    $(wildcard strategies/python/*.py $(PACKAGE_SOURCE)/*.py $(SITE_SOURCE)/guest/*.py)
	$(call say,PACK) node $< python $(SITE_PARTS) $(filter %.py,$^) >$@

tidy/$(SITE_SOURCE)/guest/python.c: private OWN_FLAGS = $(PYTHON_FLAGS) -Istrategies/python

-include $(call find,$(SITE_PARTS)/wasi $(SITE_PARTS)/pyodide,*.d)
