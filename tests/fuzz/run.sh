#!/usr/bin/env bash
# Builds the fuzzers, and gives each in turn SECONDS of processor time:  tests/fuzz/run.sh [SECONDS [TARGET...]]
# Logs, corpora and finds stay in build/fuzz/, and a later run goes on from those corpora.
set -euo pipefail
cd "$(dirname "$0")/../.."
seconds=${1:-600}
[[ $seconds =~ ^[1-9][0-9]{0,6}$ ]] || { echo "SECONDS must be a whole number above 0." >&2 && exit 2; }
targets=("${@:2}")
((${#targets[@]})) || targets=(idx npy csv safetensors ledger schema)

cmake -S tests/fuzz -B build/fuzz -G Ninja -DCMAKE_CXX_COMPILER=clang++ --log-level=WARNING >/dev/null
cmake --build build/fuzz
cd build/fuzz
./make_seeds corpus
mkdir -p finds

# libFuzzer's own limit is on the clock, which a busy machine would cut short.
fuzz() {
  local log=$1.log used=0 fuzzer status=0
  "./fuzz_$1" "corpus/$1" -max_len=8192 -timeout=120 -malloc_limit_mb=100 -print_final_stats=1 \
    -artifact_prefix="finds/$1-" 2>"$log" &
  fuzzer=$!
  trap 'kill $fuzzer; exit 1' INT TERM
  while sleep 1 && now=$(ps -o cputimes= -p $fuzzer); do
    used=$((now))
    ((used < seconds)) || { kill -USR1 $fuzzer && break; }
  done
  wait $fuzzer || status=$?
  echo "$1: $(awk '/number_of_executed_units/ { print $2 }' "$log") inputs in $used s," \
    "$( ((status == 0)) && echo "no find" || echo "FAILED: see build/fuzz/$log")"
  return $status
}

export ASAN_OPTIONS=quarantine_size_mb=32 UBSAN_OPTIONS=print_stacktrace=1
failed=0
for target in "${targets[@]}"; do fuzz "$target" || failed=1; done
exit $failed
