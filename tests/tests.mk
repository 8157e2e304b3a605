# The Criterion suites. Folders with a makefile of their own (bench, fuzz and so on) are not in them.

TEST_SOURCES := $(call find,tests/core tests/strategies tests/arena tests/product tests/support,*.c)
TEST_RUNNER  := $(BUILD)/tests/desc-tests
TEST_PLUGINS := $(patsubst %,$(BUILD)/%.so,$(basename $(wildcard tests/plugins/*.c*)))
# The bundled strategies again, with the tests' own flags, to be played inside a test's process.
TEST_STRATEGIES := $(STRATEGY_NAMES:%=$(BUILD)/tests/strategies/%.so)
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer

.PHONY: test test-programs test-sanitized test-unprivileged
test-programs: all $(TEST_RUNNER) $(TEST_PLUGINS) $(TEST_STRATEGIES)

# Without these options Criterion passes a test that leaks or meets undefined behaviour.
test: export ASAN_OPTIONS := abort_on_error=1:handle_segv=0
test: export UBSAN_OPTIONS := halt_on_error=1:print_stacktrace=1
test: test-programs ## run the tests; ONLY='suite/*' picks some
	@$(TEST_RUNNER) $(if $(ONLY),--filter '$(ONLY)')

test-sanitized: ## run the tests under AddressSanitizer and UBSan
	@$(MAKE) test BUILD=$(BUILD)/sanitized CFLAGS='-O1 -g $(SANITIZERS)'

test-unprivileged: test-programs ## run the tests as the user nobody, if this is root
	@tests/unprivileged.sh $(BUILD)

$(TEST_RUNNER): $(TEST_SOURCES:%.c=$(OBJ)/%.o) $(ARENA_OBJECTS) $(CORE_OBJECTS)
	$(link) -lcriterion -lutil $(ARENA_LIBS)

$(BUILD)/tests/plugins/%.so: $(PLAIN_OBJ)/tests/plugins/%.o $(LIBRARY)
	$(link_plain) -shared -Wl,--as-needed -lm

$(BUILD)/tests/plugins/%.so: tests/plugins/%.cpp
	$(call say,C++) $(CXX) -O1 -shared -fPIC -fvisibility=hidden -Icore/include $< -o $@

$(BUILD)/tests/strategies/%.so: $(OBJ)/strategies/%.o $(CORE_OBJECTS)
	$(link) -shared -Wl,--gc-sections -lm
