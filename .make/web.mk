# The results page's script and style sheet, which esbuild joins and document.c embeds.

export ESBUILD ?= esbuild

PAGE_ASSETS  := arena/views/web/assets
PAGE_BUNDLES := $(BUILD)/web/main.js $(BUILD)/web/report.css

$(PAGE_BUNDLES): $(BUILD)/web/%: $(PAGE_ASSETS)/% $(wildcard $(PAGE_ASSETS)/*) | have-libraries
	$(call say,WEB) $(ESBUILD) --bundle --format=esm --log-level=warning $< --outfile=$@

$(OBJ)/arena/views/web/document.o: $(PAGE_BUNDLES) $(wildcard $(PAGE_ASSETS)/*.html)
$(OBJ)/arena/views/web/document.o tidy/arena/views/web/document.c: \
    private OWN_FLAGS += -DPAGE_BUNDLES='"$(BUILD)/web"'
