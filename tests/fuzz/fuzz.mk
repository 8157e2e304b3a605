# libFuzzer, with the sanitizers, on every parser and on the referee.

FUZZ_TARGETS := $(basename $(notdir $(wildcard tests/fuzz/*.c)))
# How long each target runs. CI gives a number of runs and a seed instead, so that it is repeatable.
FUZZ_FLAGS ?= -max_total_time=120

FUZZ_SEEDS_grid   := grids
FUZZ_SEEDS_config := configs
FUZZ_SEEDS_replay := tests/data/replays
FUZZ_SEEDS_source := strategies
FUZZ_SEEDS_symbols := $(BUILD)/elf-seeds

.PHONY: fuzz $(FUZZ_TARGETS:%=fuzz-%)
fuzz: ## fuzz each parser for two minutes; FUZZ_TARGETS='grid map' picks some
	@$(MAKE) $(FUZZ_TARGETS:%=fuzz-%) CC=clang BUILD=$(BUILD)/fuzz \
	    CFLAGS='-O1 -g -fsanitize=fuzzer-no-link $(SANITIZERS)'

# The corpus grows from run to run, and an input that fails is saved beside it.
$(FUZZ_TARGETS:%=fuzz-%): fuzz-%: $(BUILD)/fuzzers/%
	@mkdir -p $<-corpus
	@$< $<-corpus $(wildcard tests/fuzz/seeds/$*) $(FUZZ_SEEDS_$*) -max_len=4096 -timeout=20 \
	    -artifact_prefix=$<- $(FUZZ_FLAGS) >$<.log 2>&1 || { tail -n 60 $<.log; exit 1; }
	@echo "$*: $$(grep '^Done' $<.log)"

$(BUILD)/fuzzers/%: $(OBJ)/tests/fuzz/%.o $(ARENA_OBJECTS) $(CORE_OBJECTS)
	$(link) -fsanitize=fuzzer $(FUZZ_LINK_$*) $(ARENA_LIBS)

FUZZ_LINK_python := -Wl,--wrap=interpreter_outline,--wrap=interpreter_identity
$(BUILD)/fuzzers/names: $(OBJ)/arena/intake/unpacker/members.o

# An object file and a shared object, small enough for -max_len.
fuzz-symbols: $(FUZZ_SEEDS_symbols)
$(FUZZ_SEEDS_symbols): tests/plugins/east.c
	@mkdir -p $@; $(CC) -I. -Icore/include -fPIC -c $< -o $@/east.o
	@$(CC) -shared -nostartfiles -Wl,-z,noseparate-code,-z,norelro,-u,puts $@/east.o -o $@/east.so
