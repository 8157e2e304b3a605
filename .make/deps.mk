# System packages. deps.sh has the list.

DEPS_GOALS := deps deps-run deps-ci deps-cluster deps-playground deps-site deps-bench
.PHONY: $(DEPS_GOALS)

$(DEPS_GOALS) have-libraries: export CC := $(CC)
$(DEPS_GOALS) have-libraries: export CPPFLAGS := $(CPPFLAGS)
$(DEPS_GOALS) have-libraries: export CFLAGS := $(CFLAGS)

deps: ## install what building and testing need, if it is missing
	@.make/deps.sh install build python entrants test

deps-run: ## install only what building desc and playing entrants need
	@.make/deps.sh install build python entrants

deps-cluster: deps ## the same as deps, and Slurm and GNU parallel
	@.make/deps.sh install cluster

deps-playground: deps ## the same as deps, and clang for WebAssembly
	@.make/deps.sh install wasm

deps-site: deps-playground ## the same as deps-playground, and Node.js
	@.make/deps.sh install site

deps-ci: deps-cluster deps-site ## all those, and the linters, clang, Rust and two browsers
	@.make/deps.sh install ci

deps-bench: deps ## install what the benchmarks compare against
	@.make/deps.sh install bench

# All compiling waits for this, and so for `deps` too, even under -j. The wheel needs no library.
have-libraries: $(filter $(DEPS_GOALS),$(MAKECMDGOALS))
ifneq ($(MAKECMDGOALS),wheel)
	@.make/deps.sh check build $(if $(filter test test-programs,$(MAKECMDGOALS)),test)
endif

# The other groups hold tools for targets that do not wait for it.
ifneq ($(filter deps-%,$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif
