# The site's tests and linters, which use the packages and helpers of tests/browser.

SITE_SCRIPTS := $(SITE_SOURCE)/assets/*.js $(SITE_SOURCE)/tools/*.js tests/site/*.js

.PHONY: test-site bench-site lint-site format-site
test-site: $(SITE_PREREQUISITES) $(NPM_PACKAGES) ## test the site's Code tab against desc, in Chromium
	@DESC=$(abspath $(DESC)) node --test $(wildcard tests/site/*_test.js)

bench-site: site $(NPM_PACKAGES)
	@DESC=$(abspath $(DESC)) node --test-reporter=dot tests/site/bench.js

lint-web: lint-site
lint-site: $(NPM_PACKAGES) $(SITE_NPM)
	@$(NPM_PROGRAMS)/eslint --max-warnings 0 --config $(BROWSER)/eslint.config.js $(SITE_SCRIPTS)
	@$(NPM_PROGRAMS)/tsc --project tests/site/tsconfig.json
	@$(NPM_PROGRAMS)/tsc --project tests/site/tsconfig.tools.json
	@$(NPM_PROGRAMS)/html-validate --config $(BROWSER)/html-validate.json $(SITE_SOURCE)/assets/*.html
	@$(NPM_PROGRAMS)/stylelint --config $(BROWSER)/stylelint.json $(SITE_SOURCE)/assets/*.css
	@$(NPM_PROGRAMS)/prettier --print-width 100 --log-level warn --check $(SITE_SCRIPTS) $(SITE_SOURCE)/assets/*.css

format-web: format-site
format-site: $(NPM_PACKAGES)
	@$(NPM_PROGRAMS)/prettier --print-width 100 --log-level warn --write $(SITE_SCRIPTS) $(SITE_SOURCE)/assets/*.css
