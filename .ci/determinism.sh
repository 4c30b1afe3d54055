#!/usr/bin/env bash
# Runs the pinned soaks with each worker count, vector width and architecture.
# It needs qemu-aarch64 and Node.
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# check NAME COMMAND... runs each line of the pins, which is a hash and the flags that give it.
check() {
  local name=$1 want flags got
  shift
  while read -r want flags; do
    # shellcheck disable=SC2086 # The flags are several words.
    got=$("$@" soak cmd/staffa/testdata/first-demo.yaml $flags --json -o "$scratch/out" </dev/null | grep -oE '"hash":"[0-9a-f]+"' | cut -d'"' -f4)
    [ "$got" = "$want" ] || { echo "$name: soak $flags gave $got, and $want is pinned"; exit 1; }
  done <cmd/staffa/testdata/pinned-hashes.txt
  # Moving platforms and their riders.
  "$@" run testdata/platforms/world.yaml --script testdata/platforms/script.txt --json </dev/null >"$scratch/platforms"
  grep -qF "$(cat testdata/platforms/hash.txt)" "$scratch/platforms" || { echo "$name: the platforms' hash is not the pinned one"; exit 1; }
  echo "ok  $name"
}

go build -o "$scratch/staffa" ./cmd/staffa
for workers in 1 4; do
  check "$workers workers" "$scratch/staffa" --workers "$workers"
done
for level in off avx2 avx512; do
  check "STAFFA_SIMD=$level" env STAFFA_SIMD="$level" "$scratch/staffa"
done

GOAMD64=v3 go build -o "$scratch/v3" ./cmd/staffa
check "GOAMD64=v3" "$scratch/v3"

GOARCH=arm64 go build -o "$scratch/arm64" ./cmd/staffa
check "arm64" qemu-aarch64 "$scratch/arm64"

GOOS=js GOARCH=wasm go build -o "$scratch/staffa.wasm" ./cmd/staffa
# The wasm runtime has little room for an environment.
check "wasm" env -i PATH="$(dirname "$(command -v node)")" node --stack-size=8192 "$(go env GOROOT)/lib/wasm/wasm_exec_node.js" "$scratch/staffa.wasm"

# The demo does not reach every line, so look for fused multiply-adds in all that makes results.
mapfile -t internals < <(go list ./internal/... | grep -v /testkit)
GOARCH=arm64 go build -gcflags=-S . ./components ./geom/... ./hexa/... ./systems/... ./worldgen/... "${internals[@]}" \
  ./props/soak/{runner,bot,goal,proof,route,sweep,trial,cure,finding,replay} ./cmd/internal/tune 2>"$scratch/listing" ||
  { tail "$scratch/listing"; exit 1; }
grep -q FMULD "$scratch/listing" || { echo "the compiler gave no listing"; exit 1; }
if grep -E '\sFN?M(ADD|SUB)[DS]\s' "$scratch/listing"; then
  echo "these lines fuse a product into a sum; write float64(a*b)+c"
  exit 1
fi
echo "ok  no fused multiply-add"
