# A thin front: scripts/setup.sh installs what is missing, and CMake builds.
export PATH := $(CURDIR)/.deps/tools/bin:$(PATH)
export CMAKE_BUILD_PARALLEL_LEVEL ?= $(shell nproc)
PREFIX ?= /usr/local
PEERS ?= ../shared

# Emscripten brings its own Clang and Python, which only it should see.
with_emscripten = PATH=$(CURDIR)/.deps/wasm/bin:$$PATH
configure = cmake --log-level=WARNING --preset $(1) > /dev/null

.PHONY: all mnist wasm site web package install bench lint clean
.PHONY: test test-programs test-core test-wasm test-cli test-browser test-package test-sanitizers

all:
	@scripts/setup.sh native mnist
	@$(call configure,release)
	@cmake --build build --target pate_all

mnist: all
	build/bin/pate run --dataset mnist --epsilon 0.1

wasm:
	@scripts/setup.sh native wasm
	@$(with_emscripten) emcmake $(call configure,wasm)
	@$(with_emscripten) cmake --build build/wasm --target pate_wasm

site: wasm
	@scripts/setup.sh mnist web
	npm run --silent build

web: site
	npm run --silent serve

package: all site
	@scripts/setup.sh package
	rm -rf build/package
	cpack --config build/CPackConfig.cmake
	rm -rf build/package/_CPack_Packages
	npm run --silent pack:wasm

install: all site
	cmake --install build --prefix $(PREFIX) > /dev/null

# Two at a time, so that one fills the time in which another uses a single core.
test:
	@scripts/setup.sh native mnist wasm test python web browsers package sanitizers
	@$(MAKE) --no-print-directory -j2 --output-sync=line test-core test-cli test-wasm test-browser test-package test-sanitizers

test-programs: all
	@cmake --build build

test-core: test-programs
	ctest --test-dir build --output-on-failure

test-cli: test-programs
	@scripts/setup.sh test python
	node --test --test-concurrency=2 tests/cli/*.test.js

test-wasm: wasm
	@$(with_emscripten) cmake --build build/wasm
	ctest --test-dir build/wasm --output-on-failure

test-browser: all site
	@scripts/setup.sh browsers
	npm run --silent test:browser

test-package: test-programs package
	@scripts/setup.sh browsers
	node --test tests/package/*.test.js

test-sanitizers:
	@scripts/setup.sh native sanitizers
	@$(call configure,asan) && cmake --build build/asan --target core_tests
	build/asan/bin/core_tests --test-suite-exclude="many runs"
	@$(call configure,tsan) && cmake --build build/tsan --target thread_tests
	build/tsan/bin/thread_tests

lint: wasm
	@scripts/setup.sh lint web
	git ls-files -z '*.cpp' '*.h' | xargs -0 clang-format --dry-run -Werror
	npm run --silent lint
	scripts/tidy.sh

bench: all
	@scripts/setup.sh bench
	.deps/bench/bin/python -m bench --peers $(PEERS) $(ONLY)

clean:
	rm -rf build
