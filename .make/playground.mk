# The playground: one HTML file with the game compiled to WebAssembly. `make deps-playground`
# installs its compiler, which nothing else needs.

WASM_CC ?= clang

PLAYGROUND_PAGE  := $(BUILD)/playground.html
PLAYGROUND_BUILD := $(BUILD)/playground
ENGINE           := $(PLAYGROUND_BUILD)/engine.wasm

# The arena's own game loop, scoring and settings. Their parts that use Jansson are never called,
# and the linker drops them; only the system's header is needed.
ENGINE_SOURCES := $(CORE_SOURCES) $(wildcard strategies/*.c $(PLAYGROUND)/engine/*.c) \
    $(addprefix arena/,base/digest.c base/memory.c base/suggest.c base/value.c \
        match/order.c match/protocol/commentary.c match/replay.c match/result.c \
        match/worker/play.c inputs/config/settings.c lab/puzzle.c)
ENGINE_OBJECTS := $(ENGINE_SOURCES:%.c=$(PLAYGROUND_BUILD)/%.o)
ENGINE_DEFINES := -D'BUNDLED_STRATEGIES=$(patsubst %,EACH(%),$(STRATEGY_NAMES))'
WASM_FLAGS     := --target=wasm32-wasi -O2

.PHONY: playground have-wasm
playground: $(PLAYGROUND_PAGE) ## build the game for a browser, as build/playground.html

have-wasm:
	@.make/deps.sh require deps-playground wasm

$(PLAYGROUND_BUILD)/%.o: %.c | have-wasm
	$(call say,WASM) $(WASM_CC) $(WASM_FLAGS) $(filter-out -fPIC,$(BASE_FLAGS)) \
	    -idirafter /usr/include $(WASM_CFLAGS) -MMD -MP -c $< -o $@ \
	    $(if $(filter strategies/%,$<),-Ddesc_plugin=desc_plugin_$(notdir $*),$(OWN_FLAGS))

# The folder changes when a strategy comes or goes.
$(PLAYGROUND_BUILD)/$(PLAYGROUND)/engine/strategies.o: strategies
$(PLAYGROUND_BUILD)/$(PLAYGROUND)/engine/strategies.o tidy/$(PLAYGROUND)/engine/strategies.c: \
    private OWN_FLAGS += $(ENGINE_DEFINES)

# The stack is as large as a match's, and comes first so that overflowing it traps.
link_engine = $(call say,LINK) $(WASM_CC) --target=wasm32-wasi -mexec-model=reactor $(filter %.o,$^) -o $@ \
    -Wl,-z,stack-size=8388608,--stack-first,--strip-all \
    -Wl,--export-dynamic,--export=malloc,--export=free \
    -Wl,--allow-undefined-file=$(PLAYGROUND)/engine/imports.txt
$(ENGINE): $(ENGINE_OBJECTS) $(PLAYGROUND)/engine/imports.txt
	$(link_engine)

$(PLAYGROUND_PAGE): $(PLAYGROUND)/assemble.sh $(ENGINE) \
    $(wildcard $(PLAYGROUND)/assets/* arena/views/web/assets/* grids/*.grid)
	$(call say,HTML) $< $(ENGINE) $(VERSION) >$@

-include $(ENGINE_OBJECTS:.o=.d)
