# make            the engine, as ./inlay; takes EXE=path, EVALFILE=network and FEATURES=tune
# make library    target/release/libinlay.a and the shared library
# make install    the engine, the libraries, the headers and their packages; takes PREFIX=, DESTDIR=
# make dist       a release's archives, wheels and npm package in target/dist; takes PLATFORMS=
# make dist-check installs and runs those, under Wine and QEMU where it must
# make test       the tests that need only Rust, Python, and a C and a C++ compiler
# make stress     10,000 rounds of searches, signals and changes of option, with four threads
# make fuzz       each fuzz target for FUZZ_SECONDS (600); installs cargo-fuzz
# make lint       rustfmt, clippy, the Rust docs, and that the generated files are fresh
# make python-test, python-lint, python-bench    the Python package, in a virtual environment
# make dist-js    the npm package, in target/dist; make js-test tests it and the page, in browsers too
# make targets    builds for microcontrollers and aarch64, and runs each; installs its tools
# make bench      speed beside cozy-chess, Stockfish (STOCKFISH=path) and a native build
# make header     writes include/inlay.h anew, and the declarations of the bindings from it
# make notices    writes THIRD-PARTY-NOTICES anew, after a change of dependencies

CARGO ?= cargo
EXE ?= inlay
# OpenBench passes no FEATURES, so a branch for SPSA sets this to: tune
FEATURES ?=
PREFIX ?= /usr/local
TARGET_DIR := $(or $(CARGO_TARGET_DIR),target)
RELEASE := $(TARGET_DIR)/$(CARGO_BUILD_TARGET:%=%/)release
VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)

# The build script runs in another directory, so it needs the whole path.
ifneq ($(EVALFILE),)
PATH_START := $(subst \,/,$(firstword $(EVALFILE)))
IS_ABSOLUTE := $(filter /%,$(PATH_START))$(findstring :/,$(PATH_START))
export INLAY_EVALFILE := $(if $(IS_ABSOLUTE),,$(CURDIR)/)$(EVALFILE)
endif

# Rust's name for the system that is built for.
TRIPLE := $(or $(CARGO_BUILD_TARGET),$(shell rustc --print host-tuple))
STATIC := libinlay.a
# SONAME is the name by which programs find the shared library. The interface only grows, so it never changes.
ifneq ($(findstring -windows-,$(TRIPLE)),)
SUFFIX := .exe
SHARED := inlay.dll
IMPORT := libinlay.dll.a
SYSTEM_LIBRARIES := -lntdll -luserenv -lws2_32 -ldbghelp
ifneq ($(findstring -msvc,$(TRIPLE)),)
STATIC := inlay.lib
IMPORT := inlay.dll.lib
endif
else ifneq ($(findstring -apple-,$(TRIPLE)),)
SHARED := libinlay.dylib
SONAME := libinlay.0.dylib
NAMING := -C link-arg=-Wl,-install_name,@rpath/$(SONAME)
else
SHARED := libinlay.so
SONAME := libinlay.so.0
NAMING := -C link-arg=-Wl,-soname,$(SONAME)
SYSTEM_LIBRARIES := -lpthread -ldl -lm
endif

HEADER := $(CARGO) run --quiet -p inlay-header
PYTHON_ABI := bindings/python/src/inlay/_abi.py
JAVASCRIPT_ABI := bindings/js/src/declarations.ts

.PHONY: engine binary library install dist dist-check test stress fuzz lint targets bench header notices

engine: binary
	cp "$(RELEASE)/inlay$(SUFFIX)" "$(EXE:.exe=)$(SUFFIX)"

binary:
	$(CARGO) build --release -p inlay-uci --features "$(FEATURES)"
ifneq ($(EVALFILE),)
# An embedded network is trusted, so that the engine starts at once. This checks it.
	"$(RELEASE)/inlay$(SUFFIX)" eval -o "EvalFile=$(INLAY_EVALFILE)" > /dev/null
endif

OBJCOPY ?= objcopy

library:
	$(CARGO) rustc --release -p inlay-ffi --crate-type staticlib,cdylib -- -C strip=symbols $(NAMING)
ifdef SONAME
	ln -sf $(SHARED) "$(RELEASE)/$(SONAME)"
endif
ifeq ($(SHARED),libinlay.so)
# Rust's archive also defines sqrt, fmod and more, which would take the place of the program's.
	$(LD) -r --strip-debug $$(grep -o 'inlay_[a-z0-9_]*(' include/inlay.h | sed 's/\(.*\)(/-u \1/') \
		"$(RELEASE)/$(STATIC)" -o "$(RELEASE)/inlay.o"
	$(OBJCOPY) --wildcard --keep-global-symbol='inlay_*' --strip-unneeded -R .group -R .llvmbc -R .llvmcmd \
		"$(RELEASE)/inlay.o"
	rm "$(RELEASE)/$(STATIC)"
	$(AR) rcs "$(RELEASE)/$(STATIC)" "$(RELEASE)/inlay.o"
endif

ROOT = $(DESTDIR)$(PREFIX)
FILL = sed -e 's/@VERSION@/$(VERSION)/' -e 's/@SYSTEM_LIBRARIES@/$(SYSTEM_LIBRARIES)/'

install: binary library
	install -d "$(ROOT)/bin" "$(ROOT)/include/inlay" "$(ROOT)/lib/pkgconfig" "$(ROOT)/lib/cmake/inlay"
	install -d "$(ROOT)/share/doc/inlay"
	install -m 644 LICENSE-APACHE LICENSE-MIT THIRD-PARTY-NOTICES "$(ROOT)/share/doc/inlay"
	install -m 755 "$(RELEASE)/inlay$(SUFFIX)" "$(ROOT)/bin"
	install -m 644 include/inlay.h include/inlay.hpp "$(ROOT)/include"
	install -m 644 include/inlay/*.hpp "$(ROOT)/include/inlay"
	install -m 644 "$(RELEASE)/$(STATIC)" "$(ROOT)/lib/$(STATIC:inlay.lib=inlay_static.lib)"
ifdef SONAME
	install -m 755 "$(RELEASE)/$(SHARED)" "$(ROOT)/lib/$(SONAME)"
	ln -sf $(SONAME) "$(ROOT)/lib/$(SHARED)"
else
	install -m 755 "$(RELEASE)/$(SHARED)" "$(ROOT)/bin"
	install -m 644 "$(RELEASE)/$(IMPORT)" "$(ROOT)/lib/inlay.lib"
	install -m 644 "$(RELEASE)/$(IMPORT)" "$(ROOT)/lib/libinlay.dll.a"
endif
	$(FILL) ffi/packages/inlay.pc.in > "$(ROOT)/lib/pkgconfig/inlay.pc"
	$(FILL) ffi/packages/inlay-config.cmake.in > "$(ROOT)/lib/cmake/inlay/inlay-config.cmake"
	$(FILL) ffi/packages/inlay-config-version.cmake.in \
		> "$(ROOT)/lib/cmake/inlay/inlay-config-version.cmake"

dist:
	tools/dist/run $(PLATFORMS)
	$(MAKE) dist-js dist-arduino

dist-check:
	tools/dist/check

test:
	$(CARGO) test --workspace --exclude inlay-header
	ffi/callers/freestanding

stress:
	$(CARGO) test -p inlay-uci --test program -- --ignored

FUZZ_SECONDS ?= 600

fuzz:
	fuzz/run $(FUZZ_SECONDS)

lint:
	$(CARGO) fmt --all --check
	$(CARGO) fmt --manifest-path tools/benchmarks/peers/Cargo.toml --check
	$(CARGO) clippy --manifest-path tools/benchmarks/peers/Cargo.toml --no-default-features \
		--target-dir "$(TARGET_DIR)" -- -D warnings
	$(CARGO) clippy --workspace --all-targets --features inlay-fuzz/targets -- -D warnings
	$(CARGO) clippy -p inlay-uci --features tune -- -D warnings
	$(CARGO) clippy -p inlay-ffi --no-default-features --features tiny -- -D warnings
	RUSTDOCFLAGS="-D warnings" $(CARGO) doc --no-deps -p inlay-core -p inlay-chess -p inlay-ffi
	$(HEADER) | diff -u include/inlay.h - || { echo "The header is stale: make header"; exit 1; }
	$(PYTHON) tools/declarations/for_python.py | diff -u $(PYTHON_ABI) -
	$(PYTHON) tools/declarations/for_javascript.py | diff -u $(JAVASCRIPT_ABI) -
	$(PYTHON) tools/notices.py | diff -u THIRD-PARTY-NOTICES -

targets:
	tools/targets/run

.PHONY: dist-arduino dist-js js-test

JS_MAKE = $(MAKE) CARGO_TARGET_DIR="$(abspath $(TARGET_DIR))"

dist-arduino:
	tools/targets/arduino

dist-js:
	$(JS_MAKE) -C bindings/js dist

js-test: binary library
	$(JS_MAKE) -C bindings/js test
	$(JS_MAKE) -C examples/web test

STOCKFISH ?= /usr/games/stockfish
NATIVE_DIR := $(TARGET_DIR)/native
NATIVE := RUSTFLAGS="-C target-cpu=native" $(CARGO) build --release --target-dir "$(NATIVE_DIR)"

bench: binary
	$(NATIVE) -p inlay-uci
	$(NATIVE) --manifest-path tools/benchmarks/peers/Cargo.toml
	$(PYTHON) tools/benchmarks/speed.py "$(RELEASE)/inlay" "$(NATIVE_DIR)/release/inlay" \
		"$(NATIVE_DIR)/release/cozy-perft" "$(STOCKFISH)"

header:
	mkdir -p "$(TARGET_DIR)"
	$(HEADER) > "$(TARGET_DIR)/inlay.h"
	cp "$(TARGET_DIR)/inlay.h" include/inlay.h
	$(PYTHON) tools/declarations/for_python.py > $(PYTHON_ABI)
	$(PYTHON) tools/declarations/for_javascript.py > $(JAVASCRIPT_ABI)

notices:
	$(PYTHON) tools/notices.py > THIRD-PARTY-NOTICES

PYTHON ?= python3
VENV := $(TARGET_DIR)/python-venv

.PHONY: python-package python-test python-lint python-bench

$(VENV)/ready: bindings/python/requirements-dev.txt
	$(PYTHON) -m venv "$(VENV)"
	"$(VENV)/bin/pip" install --quiet --disable-pip-version-check -r $<
	"$(VENV)/bin/pip" install --quiet --disable-pip-version-check --upgrade --target "$(VENV)/chess-1" "chess<2"
	touch "$@"

# With INLAY_LIBRARY, the package takes that library and compiles none. This one has the program too.
# WHEEL_LIBRARY names one that is built already.
PACKED = INLAY_LIBRARY="$(abspath $(or $(WHEEL_LIBRARY),$(RELEASE)/$(subst inlay,inlay_uci,$(SHARED))))"

python-package: $(VENV)/ready
ifndef WHEEL_LIBRARY
	$(CARGO) rustc --release -p inlay-uci --lib --crate-type cdylib -- -Cstrip=symbols
endif
	$(PACKED) "$(VENV)/bin/pip" install --quiet --disable-pip-version-check --no-build-isolation \
		--force-reinstall bindings/python/

python-test: python-package
	"$(VENV)/bin/pytest" -q bindings/python
	PYTHONPATH="$(abspath $(VENV))/chess-1" "$(VENV)/bin/pytest" -q bindings/python/tests/test_python_chess.py
	$(PACKED) "$(VENV)/bin/python" bindings/python/check_install.py

python-lint: $(VENV)/ready
	"$(VENV)/bin/ruff" check .
	"$(VENV)/bin/ruff" format --check .
	"$(VENV)/bin/mypy"

python-bench: python-package
	"$(VENV)/bin/python" bindings/python/benchmark.py
