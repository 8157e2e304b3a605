# The playground's tests, which use the packages and helpers of tests/browser.

.PHONY: test-playground
test-playground: all playground $(NPM_PACKAGES) ## test the playground against desc, in Node.js and Chromium
	@for file in $(wildcard tests/playground/*_test.js); do \
	    DESC=$(abspath $(DESC)) node --test $$file || exit; \
	done
