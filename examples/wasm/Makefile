# make: inlay.wasm, which is the C interface. make serve: the page. make test: in Node and Chromium.

CARGO_TARGET_DIR ?= $(abspath ../../target)
export CARGO_TARGET_DIR

.PHONY: inlay.wasm serve test

inlay.wasm:
	RUSTFLAGS=-Ctarget-feature=+simd128 cargo rustc -p inlay-ffi --release --crate-type cdylib \
	    --target wasm32-unknown-unknown --no-default-features --features full,mcts,panic-handler -- -Cstrip=symbols
	cp $(CARGO_TARGET_DIR)/wasm32-unknown-unknown/release/inlay.wasm $@

serve: inlay.wasm
	python3 -m http.server --bind 127.0.0.1 8000

test: inlay.wasm
	npm ci --no-audit --no-fund
	npx tsc
	node --test test/
