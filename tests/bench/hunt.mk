# `desc hunt` on planted bugs.

.PHONY: bench-hunt
bench-hunt: all $(BUILD)/tests/plugins/student.so ## hunt for ten planted bugs; SEEDS=5
	@tests/bench/hunt.sh $(BUILD) $(SEEDS)
