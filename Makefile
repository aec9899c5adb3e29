# A thin front: scripts/setup.sh installs what is missing, and CMake builds.
export PATH := $(PATH):$(CURDIR)/.deps/native/bin:$(CURDIR)/.deps/tools/bin:$(CURDIR)/.deps/wasm/bin
export CMAKE_BUILD_PARALLEL_LEVEL ?= $(shell nproc)

.PHONY: all mnist wasm site web test lint bench package clean
.NOTPARALLEL:

all:
	@scripts/setup.sh native
	@cmake --preset release --log-level=WARNING > /dev/null
	@cmake --build build --target pate_all

mnist: all
	@scripts/setup.sh mnist
	build/bin/pate run --dataset mnist --epsilon 0.1

wasm:
	@scripts/setup.sh native wasm
	@emcmake cmake --preset wasm --log-level=WARNING > /dev/null
	@cmake --build build/wasm --target pate_wasm

site: wasm
	@scripts/setup.sh mnist web
	npm run --silent build

web: site
	npm run --silent serve

clean:
	rm -rf build
