#!/usr/bin/env bash
# Runs clang-tidy on all C++. Its time goes to Eigen, JSON and CLI11, so it reads many sources as one file.
set -euo pipefail
cd "$(dirname "$0")/.."
work=build/tidy
rm -rf $work
mkdir -p $work/include

# The bindings are read as native code, where int64_t is a long and embind must not define it again.
cp -rL "$(PATH=$PWD/.deps/wasm/bin:$PATH em-config EMSCRIPTEN_ROOT)/system/include/emscripten" $work/include
sed -i -e '/BINDING_TYPE(u\?int64_t);/d' -e 's/^namespace emscripten {/&using std::nullptr_t;/' $work/include/emscripten/wire.h

# tidy NAME PATHSPEC...
tidy() {
  git ls-files --cached --others --exclude-standard "${@:2}" |
    awk '{ printf "#undef main\n#define main main_%d\n#include \"%s\"\n", NR, $0 }' >"$work/$1.cpp"
  clang-tidy --quiet "$work/$1.cpp" -- -std=c++20 -I. -Icore -isystem .deps/include -isystem .deps/native/include \
    -isystem $work/include -DPATE_VERSION='""' -DPATE_TEST_DATA='""' -DPATE_FUZZ_TARGET=fuzz_csv
}

tidy core 'core/*.cpp' 'examples/*.cpp' &
core=$!
status=0
tidy command 'native/*.cpp' || status=1
tidy bindings 'wasm/*.cpp' ':!wasm/bind_lessons.cpp' || status=1
wait $core || status=1
tidy lessons wasm/bind_lessons.cpp &
lessons=$!
tidy tests 'tests/*.cpp' || status=1
wait $lessons || status=1
exit $status
