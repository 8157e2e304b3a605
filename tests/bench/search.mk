# BFS against igraph (Debian's libigraph-dev), which nothing else needs.

IGRAPH_FLAGS = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags-only-I igraph 2>/dev/null))

.PHONY: bench-search
bench-search: ## time BFS against igraph on a Moving AI scenario
	@if pkg-config --exists igraph; then \
	    $(MAKE) $(BUILD)/tests/bench/search && $(BUILD)/tests/bench/search; \
	else echo "search: skipped, because igraph is absent; install libigraph-dev and pkg-config"; fi

$(OBJ)/tests/bench/search.o: private OWN_FLAGS += $(IGRAPH_FLAGS)
tidy/tests/bench/search.c: TIDY_FLAGS = $(IGRAPH_FLAGS)

$(BUILD)/tests/bench/search: $(OBJ)/tests/bench/search.o $(CORE_OBJECTS)
	$(link) -ligraph -lm
