# make: the page, as static files in dist. make serve: plays it. make test: in Chromium and Firefox.

.PHONY: dist package serve test

dist: package node_modules/.package-lock.json
	npx tsc
	npx vite build --logLevel warn

package:
	$(MAKE) -C ../../bindings/js

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund

serve: dist
	npx vite preview --host 127.0.0.1 --port 8000

test: dist
	node --test test/*.test.js
