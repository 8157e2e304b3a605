# Benchmarks. Run them on an idle machine.

.PHONY: bench bench-arena bench-python bench-strategies bench-analyse bench-release

# One after another, whatever -j says.
bench: ## measure speed and playing strength; takes some minutes
	@$(MAKE) bench-arena && echo && $(MAKE) bench-python && echo && $(MAKE) bench-helpers && \
	    echo && $(MAKE) bench-strategies && echo && $(MAKE) bench-analyse && \
	    echo && $(MAKE) bench-hunt && echo && $(MAKE) bench-search && echo && $(MAKE) bench-tune && \
	    echo && $(MAKE) bench-gym && echo && $(MAKE) bench-site && echo && $(MAKE) bench-release

bench-arena: all $(addprefix $(BUILD)/tests/,plugins/quitter.so plugins/pacer.so bench/empty bench/pipe_trip \
    bench/bare_match batches)
	@tests/bench/arena.sh $(BUILD)

bench-python: all $(BUILD)/tests/bench/pipe_trip
	@tests/bench/python.sh $(BUILD) $(PYTHON_CONFIG:%-config=%)

bench-strategies: all
	@tests/bench/strategies.sh $(BUILD) $(ALSO)

# BESIDE is the build folder of an earlier release.
bench-release: all $(BUILD)/tests/plugins/pacer.so
	@$(if $(BESIDE),tests/bench/release.sh $(BUILD) $(BESIDE),echo 'Set BESIDE to compare with an earlier build.')

bench-analyse: all
	@tests/bench/analyse.sh $(BUILD)

$(BUILD)/tests/bench/empty $(BUILD)/tests/bench/pipe_trip: $(BUILD)/%: $(OBJ)/%.o
	$(link)

$(BUILD)/tests/bench/bare_match: $(OBJ)/tests/bench/bare_match.o
	$(link) -ldl

# Two folders down, as desc is, so that it finds the worker.
$(BUILD)/tests/batches: $(OBJ)/tests/bench/batches.o $(ARENA_OBJECTS) $(CORE_OBJECTS)
	$(link) $(ARENA_LIBS)
