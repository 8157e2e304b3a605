# Benchmarks. Run them on an idle machine.

.PHONY: bench bench-arena bench-python bench-strategies

# One after another, whatever -j says.
bench: ## measure speed and playing strength; takes some minutes
	@$(MAKE) bench-arena && echo && $(MAKE) bench-python && echo && $(MAKE) bench-helpers && \
	    echo && $(MAKE) bench-strategies && \
	    echo && $(MAKE) bench-search && echo && $(MAKE) bench-tune

bench-arena: all $(addprefix $(BUILD)/tests/,plugins/quitter.so plugins/pacer.so bench/empty bench/pipe_trip batches)
	@tests/bench/arena.sh $(BUILD)

bench-python: all $(BUILD)/tests/bench/pipe_trip
	@tests/bench/python.sh $(BUILD) $(PYTHON_CONFIG:%-config=%)

bench-strategies: all
	@tests/bench/strategies.sh $(BUILD) $(ALSO)

$(BUILD)/tests/bench/empty $(BUILD)/tests/bench/pipe_trip: $(BUILD)/%: $(OBJ)/%.o
	$(link)

# Two folders down, as desc is, so that it finds the worker.
$(BUILD)/tests/batches: $(OBJ)/tests/bench/batches.o $(ARENA_OBJECTS) $(CORE_OBJECTS)
	$(link) $(ARENA_LIBS)
