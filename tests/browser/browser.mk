# The web page's tests and linters. They need Node.js with npm, and the tests Chromium and Firefox.

BROWSER      := tests/browser
WEB_ASSETS   := arena/views/*/assets
WEB_TESTS    := $(BROWSER) tests/playground
NPM_PACKAGES := $(BROWSER)/node_modules/.package-lock.json
NPM_PROGRAMS := $(BROWSER)/node_modules/.bin
PRETTIER     := $(NPM_PROGRAMS)/prettier --print-width 100 --log-level warn \
                $(WEB_ASSETS)/*.css $(WEB_ASSETS)/*.js $(WEB_TESTS:=/*.js)

$(NPM_PACKAGES): $(BROWSER)/package.json $(BROWSER)/package-lock.json | have-node
	cd $(BROWSER) && npm ci --ignore-scripts --no-audit --no-fund
	@touch $@

# The oldest that all the packages run on. An older one fails in them, with no word of why.
NODE_VERSION = $(shell sed -n 's/.*"node": ">=\(.*\)".*/\1/p' $(BROWSER)/package.json)
have-node:
	@found=$$(node --version 2>/dev/null); printf '%s\n' v$(NODE_VERSION) "$$found" | sort -CV || \
	    { echo "Node.js $(NODE_VERSION) or later is needed, and this is $${found:-none}" >&2; exit 1; }

.PHONY: have-node test-browser lint-web format-web
test-browser: all $(NPM_PACKAGES) ## test the web page in headless Chromium and Firefox
	@DESC=$(abspath $(DESC)) node --test $(wildcard $(BROWSER)/*_test.js)

lint-web: $(NPM_PACKAGES) ## lint the web page's JavaScript, HTML and CSS, and check its types
	@$(NPM_PROGRAMS)/eslint --max-warnings 0 --config $(BROWSER)/eslint.config.js $(WEB_ASSETS) $(WEB_TESTS)
	@$(NPM_PROGRAMS)/tsc --checkJs --noEmit --project $(BROWSER)/tsconfig.json
	@$(NPM_PROGRAMS)/html-validate --config $(BROWSER)/html-validate.json $(WEB_ASSETS)/*.html
	@$(NPM_PROGRAMS)/stylelint --config $(BROWSER)/stylelint.json $(WEB_ASSETS)/*.css
	@$(PRETTIER) --check

format-web: $(NPM_PACKAGES) ## lay out the web page's JavaScript and CSS as CI wants them
	@$(PRETTIER) --write
