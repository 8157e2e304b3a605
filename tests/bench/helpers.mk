# The helper library, linked as a strategy links it, against inline code.

.PHONY: bench-helpers
bench-helpers: $(BUILD)/tests/bench/helpers ## time the helper library against inline code
	@$<

$(BUILD)/tests/bench/helpers: $(OBJ)/tests/bench/helpers.o $(LIBRARY)
	$(link) -lm
