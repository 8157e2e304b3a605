# The C++ and Rust examples, built as their authors would build them and played by the real `desc`.

RUSTC ?= rustc
EXAMPLES := $(addprefix $(BUILD)/examples/,nearest.so lookout.so lookout-layout)

.PHONY: test-examples
test-examples: all $(EXAMPLES) ## build and play the C++ and Rust examples
	@$(BUILD)/examples/lookout-layout --quiet
	@tests/examples/play.sh $(DESC) $(BUILD)/examples

$(BUILD)/examples/%.so: strategies/examples/%.cpp $(LIBRARY) $(HEADERS)
	$(call say,CXX) $(CXX) -std=c++11 -O2 -Wall -Wextra -Werror -shared -fPIC -I$(BUILD)/include \
	    $< $(LIBRARY) -o $@

$(BUILD)/examples/%.so: strategies/examples/%.rs
	$(call say,RUST) $(RUSTC) --edition 2021 -O --crate-type cdylib $< -o $@

$(BUILD)/examples/%-layout: strategies/examples/%.rs
	$(call say,RUST) $(RUSTC) --edition 2021 --test $< -o $@
