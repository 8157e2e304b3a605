# `desc tune` against Optuna, which only Debian's own Python can import.

SYSTEM_PYTHON ?= /usr/bin/python3
TUNABLE := $(patsubst %,$(BUILD)/tests/bench/tune/%.so,cautious stepper chooser gated sweeper coupled)

.PHONY: bench-tune
bench-tune: all $(TUNABLE) $(BUILD)/tests/scorer ## set desc tune against Optuna; SEEDS=16
	@if $(SYSTEM_PYTHON) -c 'import optuna, cmaes' 2>/dev/null; then \
	    $(SYSTEM_PYTHON) -W ignore tests/bench/tune/rivals.py $(BUILD) $(SEEDS); \
	else echo "tune: skipped, because Optuna is absent; install python3-optuna and python3-cmaes"; fi

$(TUNABLE): $(BUILD)/%.so: $(PLAIN_OBJ)/%.o $(LIBRARY)
	$(link_plain) -shared -Wl,--as-needed -lm

$(BUILD)/tests/scorer: $(OBJ)/tests/bench/tune/scorer.o $(ARENA_OBJECTS) $(CORE_OBJECTS)
	$(link) $(ARENA_LIBS)
