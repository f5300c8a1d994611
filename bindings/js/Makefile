# make: the package, in lib. make dist: its tarball. make test: in Node and Chromium, beside the native build.

CARGO_TARGET_DIR ?= $(abspath ../../target)
export CARGO_TARGET_DIR
LICENCES := LICENSE-APACHE LICENSE-MIT THIRD-PARTY-NOTICES

.PHONY: package dist test

package: node_modules/.package-lock.json
	rm -rf lib
	npx tsc
	npx rolldown lib/uci/worker.js --format iife --file lib/inlay-uci.js --log-level warn
	chmod +x lib/uci/command.js
	../../tools/build_wasm lib/inlay.wasm
	cp $(addprefix ../../,$(LICENCES)) .

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund

dist: package
	mkdir -p "$(CARGO_TARGET_DIR)/dist"
	npm pack --silent --pack-destination "$(CARGO_TARGET_DIR)/dist"

test: dist
	node --test --test-concurrency=2 test/*.test.js
