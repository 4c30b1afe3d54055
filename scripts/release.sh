#!/usr/bin/env bash
# Builds release archives for Linux, macOS and Windows on amd64 and arm64,
# the C library for this machine, and the npm package.
#
#   scripts/release.sh [VERSION [FOLDER]]
#
# TARGETS="linux/amd64" builds fewer, and BINDINGS="" leaves out "c js". It needs Go, tar and zip,
# and for the bindings a C compiler and npm.
set -euo pipefail
cd "$(dirname "$0")/.."

version=${1:-$(git describe --tags --always --dirty)}
mkdir -p "${2:-dist}"
out=$(cd "${2:-dist}" && pwd)
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

archives=()
for target in ${TARGETS:-linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64}; do
  export GOOS=${target%/*} GOARCH=${target#*/} CGO_ENABLED=0
  name=staffa_${version}_${GOOS}_$GOARCH
  mkdir "$stage/$name"
  go build -trimpath -ldflags "-s -w -X github.com/staffa-sim/staffa/cmd/internal/cli.version=$version" -o "$stage/$name/" ./cmd/staffa
  cp -R LICENSE README.md docs "$stage/$name/"
  if [ "$GOOS" = windows ]; then
    archive=$name.zip
    (cd "$stage" && zip -qr "$archive" "$name")
  else
    archive=$name.tar.gz
    tar -C "$stage" -czf "$stage/$archive" "$name"
  fi
  mv "$stage/$archive" "$out/"
  archives+=("$archive")
  echo "$out/$archive"
done
unset GOOS GOARCH CGO_ENABLED

for binding in ${BINDINGS-c js}; do
  if [ "$binding" = js ]; then
    archive=$(cd bindings/js && npm pack --silent --pack-destination "$out")
  else
    name=libstaffa_${version}_$(go env GOOS)_$(go env GOARCH)
    case $(go env GOOS) in darwin) suffix=dylib ;; windows) suffix=dll ;; *) suffix=so ;; esac
    CGO_ENABLED=1 go build -buildmode=c-shared -trimpath -ldflags "-s -w" -o "$stage/$name/libstaffa.$suffix" ./bindings/c
    rm "$stage/$name/libstaffa.h"
    cp -R LICENSE docs/c.md bindings/c/staffa.h bindings/c/example "$stage/$name/"
    archive=$name.tar.gz
    tar -C "$stage" -czf "$out/$archive" "$name"
  fi
  archives+=("$archive")
  echo "$out/$archive"
done

cd "$out"
if command -v sha256sum >/dev/null; then sha256sum "${archives[@]}"; else shasum -a 256 "${archives[@]}"; fi >"staffa_${version}_checksums.txt"
