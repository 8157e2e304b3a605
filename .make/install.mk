# Installing and packing. `desc` finds its parts from its own place, so PREFIX is not built in.

PROGRAMS  = $(patsubst $(BUILD)/%,%,$(DESC) $(WORKER) $(UNPACKER))
BUILT     = $(patsubst $(BUILD)/%,%,$(LIBRARY) $(STRATEGIES) $(HEADERS) $(DATA) $(PYTHON_STUBS))
OPTIONAL  = $(patsubst $(BUILD)/%,%,$(PYTHON_HOST))
MANUAL    = $(patsubst docs/%,%,$(shell find docs -type f -not -name '.*'))
SAMPLES   = $(notdir $(wildcard strategies/examples/*))
MAN_PAGE   := share/man/man1/desc.1
COMPLETION := share/bash-completion/completions/desc
PC_FILE    := lib/pkgconfig/desc.pc
OWN_FOLDERS := include/desc lib/desc share/desc share/doc/desc
TARBALL    := $(BUILD)/desc-$(VERSION).tar.gz

define PC_TEXT
prefix=$${pcfiledir}/../..

Name: desc
Description: Helpers for Double-Ended Spam Cruncher strategies
Version: $(VERSION)
Cflags: -I$${prefix}/include -fPIC -fvisibility=hidden
Libs: -L$${prefix}/lib -ldesc -lm
endef

# By way of the environment, a path needs no quoting. Not every shell expands the ~ in PREFIX=~/x.
FULL_PREFIX := $(if $(filter ~ ~/%,$(firstword $(PREFIX))),$(HOME)$(PREFIX:~%=%),$(PREFIX))
install uninstall: export AT := $(FULL_PREFIX)
install uninstall: export TO := $(DESTDIR)$(FULL_PREFIX)
install: export PC_TEXT := $(PC_TEXT)

# $(call copy,MODE,FROM,INTO,FILES) and $(call write,COMMAND,FILE)
copy  = for file in $(4); do install -D -m $(1) -- "$(2)/$$file" "$$TO/$(3)/$$file" || exit; done
write = text=$$($(1)) && printf '%s\n' "$$text" | install -D -m 644 -- /dev/stdin "$$TO/$(2)"
site_folder = $(PYTHON) -I strategies/python/tools/site_folder.py "$$AT"

.PHONY: install uninstall dist
install: all ## install under PREFIX (default /usr/local), staged in DESTDIR if that is set
	@$(call copy,755,$(BUILD),.,$(PROGRAMS))
	@$(call copy,644,$(BUILD),.,$(BUILT))
	@[ ! -e $(PYTHON_HOST) ] || $(call copy,644,$(BUILD),.,$(OPTIONAL))
	@[ ! -e $(PYTHON_PATH) ] || { site=$$($(site_folder) --hint) && $(call copy,644,$(PYTHON_PATH),$$site,$(PACKAGE)); }
	@$(call copy,644,docs,share/doc/desc,$(MANUAL))
	@$(call copy,644,strategies/examples,share/desc/examples,$(SAMPLES))
	@$(call write,$(DESC) help --man,$(MAN_PAGE))
	@$(call write,$(DESC) help --completion,$(COMPLETION))
	@$(call write,printenv PC_TEXT,$(PC_FILE))
	@printf 'Installed %s/bin/desc\n' "$$TO"

# File by file, so that grids and strategies that a user has added stay.
uninstall: ## remove what install put under PREFIX
	@if site=$$($(site_folder) 2>/dev/null) && [ -e "$$TO/$$site/desc/_native.abi3.so" ]; then \
	    cd -- "$$TO/$$site" && rm -rf $(PACKAGE) desc/__pycache__ && find desc -type d -empty -delete; fi
	@cd -- "$$TO/" && rm -f $(PROGRAMS) $(BUILT) $(OPTIONAL) $(MAN_PAGE) $(COMPLETION) $(PC_FILE) \
	    $(addprefix share/doc/desc/,$(MANUAL)) $(addprefix share/desc/examples/,$(SAMPLES)) && \
	for folder in $(OWN_FOLDERS); do \
	    [ ! -d $$folder ] || find $$folder -type d -empty -delete; \
	done

dist: ## pack the last commit as build/desc-VERSION.tar.gz
	@[ -e .git ] || { echo "make dist needs a git checkout" >&2; exit 1; }
	@git diff --quiet HEAD || echo "Changes that are not committed are left out." >&2
	@mkdir -p $(BUILD)
	@git archive --prefix=desc-$(VERSION)/ -o $(TARBALL) HEAD
	@echo $(TARBALL)
