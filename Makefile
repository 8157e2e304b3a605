# `make help` lists the targets. Everything built goes under $(BUILD), laid out as it is installed.

VERSION := 0.2.0
BUILD   ?= build
PREFIX  ?= /usr/local
CFLAGS  ?= -O2 -g

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDARY:
MAKEFLAGS += --no-builtin-rules --no-print-directory

# Every core is used, unless -j is given. Make 4.3 shows a -j from the environment only to a shell.
ifeq ($(MAKELEVEL)$(filter -j% --jobs%,$(MAKEFLAGS) $(shell printenv MAKEFLAGS GNUMAKEFLAGS)),0)
MAKEFLAGS += -j$(shell nproc)
endif

# Several goals, as in `make deps run` or `make clean all`, are made in turn, each in parallel.
ifeq ($(MAKELEVEL)$(if $(word 2,$(MAKECMDGOALS)),-several),0-several)
.NOTPARALLEL:
.PHONY: $(MAKECMDGOALS)
$(sort $(MAKECMDGOALS)):
	@$(MAKE) $@
else

find = $(sort $(shell find $(1) -name '$(2)' -not -path '*/node_modules/*' 2>/dev/null))
# Prints a short line in place of the command, unless V=1.
say = $(if $(V),,@printf '  %-4s %s\n' $(1) $@ >&2;) mkdir -p $(@D);

# ---- Flags ----

WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
# No fused multiply-add, so that seeded results are the same on every processor.
BASE_FLAGS := -std=c17 -fPIC -fvisibility=hidden -ffp-contract=off -ffunction-sections \
              -fdata-sections $(WARNINGS) -Icore/include
OWN_FLAGS  := -I. -D_GNU_SOURCE -DDESC_VERSION='"$(VERSION)"'
ARENA_LIBS := -linih -ljansson -lsqlite3 -lseccomp -lmd -lz -lminizip -lresolv -lunistring -lyaml -lcsv \
              -lncursesw -ltinfo -ldl -lm -pthread

# What runs inside a match cannot be sanitized, because the sanitizers do not work under its limits.
# So a sanitized build compiles that code a second time, plainly.
plain = $(filter-out -fsanitize%,$(1))
OBJ       := $(BUILD)/obj
PLAIN_OBJ := $(if $(filter -fsanitize%,$(CFLAGS)),$(BUILD)/obj-plain,$(OBJ))

# ---- What is built ----

CORE_SOURCES     := $(call find,core,*.c)
WORKER_SOURCES   := $(wildcard arena/match/worker/*.c arena/match/protocol/*.c)
WORKER_ONLY      := $(addprefix arena/match/worker/,main.c interpose.c virtual_clock.c)
PLAYGROUND       := arena/views/playground
UNPACKER_ONLY    := $(wildcard arena/intake/unpacker/*.c)
ARENA_SOURCES    := $(filter-out arena/cli/main.c $(WORKER_ONLY) $(UNPACKER_ONLY) $(PLAYGROUND)/%,$(call find,arena,*.c))
STRATEGY_NAMES   := $(basename $(notdir $(wildcard strategies/*.c)))
CORE_OBJECTS     := $(CORE_SOURCES:%.c=$(OBJ)/%.o)
ARENA_OBJECTS    := $(ARENA_SOURCES:%.c=$(OBJ)/%.o)

DESC       := $(BUILD)/bin/desc
LIBRARY    := $(BUILD)/lib/libdesc.a
WORKER     := $(BUILD)/lib/desc/desc-worker
UNPACKER   := $(BUILD)/lib/desc/desc-unpack
STRATEGIES := $(STRATEGY_NAMES:%=$(BUILD)/lib/desc/strategies/%.so)
HEADERS    := $(patsubst core/%,$(BUILD)/%,$(wildcard core/include/desc/*.h))
DATA       := $(addprefix $(BUILD)/share/desc/,$(wildcard grids/*.grid configs/*))

.PHONY: all run clean help
all: $(DESC) $(WORKER) $(UNPACKER) $(LIBRARY) $(STRATEGIES) $(HEADERS) $(DATA) ## build everything

run: all ## rank the bundled strategies on the bundled grids
	@$(DESC) run

clean: ## remove all that was built
	rm -rf $(BUILD)

help: ## list these targets
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/\1\t\2/p' $(filter-out %.d,$(MAKEFILE_LIST)) | expand -t 16

# Rewritten when the compiler or its flags change, which rebuilds everything.
SETTINGS := $(BUILD)/settings
$(SETTINGS): export NOW := $(CC) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) $(VERSION)
$(SETTINGS): FORCE | have-libraries
	@mkdir -p $(@D); echo "$$NOW" | cmp -s - $@ || echo "$$NOW" >$@
.PHONY: FORCE have-libraries

# Strategies see only the public headers.
compile = $(call say,CC) $(CC) $(BASE_FLAGS) $(if $(filter strategies/%,$<),,$(OWN_FLAGS)) \
          $(CPPFLAGS) $(1) -MMD -MP -c $< -o $@
$(BUILD)/obj/%.o: %.c $(SETTINGS)
	$(call compile,$(CFLAGS))
$(BUILD)/obj-plain/%.o: %.c $(SETTINGS)
	$(call compile,$(call plain,$(CFLAGS)))

PLANNER_OBJECTS := $(filter $(PLAIN_OBJ)/core/planner/%,$(CORE_SOURCES:%.c=$(PLAIN_OBJ)/%.o))
# Before version 12, gcc vectorises nothing at -O2.
$(PLANNER_OBJECTS): private BASE_FLAGS += -ftree-vectorize -DDESC_IN_PLANNER -include core/planner/stamp.h
$(PLANNER_OBJECTS): core/planner/stamp.h

# The assembler embeds these (arena/base/embed.h), so the compiler does not list them.
$(OBJ)/arena/views/lab/study_page.o: arena/views/lab/study.css
$(OBJ)/arena/store/migrate.o: $(wildcard arena/store/migrations/*.sql)
$(OBJ)/arena/compile/interpreter.o: arena/compile/outline.py
$(OBJ)/arena/intake/submissions/starter.o: $(wildcard strategies/*.c strategies/examples/*)
$(OBJ)/arena/compile/language.o: $(wildcard strategies/examples/template.*)

link       = $(call say,LINK) $(CC) $(CFLAGS) $(LDFLAGS) $(filter %.o %.a,$^) -o $@
link_plain = $(call say,LINK) $(CC) $(call plain,$(CFLAGS) $(LDFLAGS)) -Wl,--gc-sections \
             $(filter %.o %.a,$^) -o $@

$(LIBRARY): $(CORE_SOURCES:%.c=$(PLAIN_OBJ)/%.o)
	$(call say,AR) rm -f $@; $(AR) qcsD $@ $^

$(DESC): $(OBJ)/arena/cli/main.o $(ARENA_OBJECTS) $(CORE_OBJECTS)
	$(link) $(ARENA_LIBS)

# Bound at start, so that no match pays for looking up a symbol, and packed so that one touches few
# pages. -rdynamic exports the functions of interpose.c.
$(WORKER): $(WORKER_SOURCES:%.c=$(PLAIN_OBJ)/%.o) $(LIBRARY)
	$(link_plain) -rdynamic -Wl,-z,now,-z,noseparate-code,--sort-section=alignment,--as-needed -ldl

$(UNPACKER): $(patsubst %.c,$(PLAIN_OBJ)/%.o,$(UNPACKER_ONLY) arena/base/memory.c arena/base/path.c \
                 arena/match/sandbox/landlock.c) $(LIBRARY)
	$(link_plain) -larchive -lunistring -lz

$(BUILD)/lib/desc/strategies/%.so: $(PLAIN_OBJ)/strategies/%.o $(LIBRARY)
	$(link_plain) -shared -Wl,-z,defs,--as-needed -lm

$(BUILD)/include/%: core/include/%
	@mkdir -p $(@D); cp $< $@
$(BUILD)/share/desc/%: %
	@mkdir -p $(@D); cp $< $@

include $(wildcard .make/*.mk) tests/tests.mk $(wildcard tests/*/*.mk)
-include $(call find,$(BUILD)/obj $(BUILD)/obj-plain,*.d)

endif # one goal
