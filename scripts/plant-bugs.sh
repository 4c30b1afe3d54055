#!/usr/bin/env bash
# Shows that the checks can fail. It plants each bug of bugs.sh in a scratch copy of the checkout, and
# prints what caught it: a property test, a test that bugs.sh names or, failing that,
# a one-minute chaos soak. It fails if none does.
# A pattern chooses bugs by name. With --check it only makes sure that each still applies and compiles.
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
git ls-files -z | tar --null -T - -cf - | tar -xf - -C "$scratch"
cd "$scratch"
export GOFLAGS="${GOFLAGS:-} -trimpath" # So that the copy shares its build cache with the last one.
chosen=${1:-}
planted=0
escaped=0
declare -A proven

# properties PACKAGE runs the tests that use rapid and any in $also, and prints the one that failed.
properties() {
  local names
  names=$(cat "$1"/*_test.go | awk '/^func /{name = $2 ~ /^Test/ ? $2 : ""} name && /rapid\.Check/{sub(/\(.*/, "", name); print name}' | paste -sd'|')
  go test -vet=off "./$1" -failfast -timeout 3m -run "^($names${also:+|$also})\$" -rapid.nofailfile -rapid.shrinktime=0s >log 2>&1 && return
  grep -m1 -oE -- '--- FAIL: [A-Za-z0-9]+|^panic: .{,60}' log | sed 's/--- FAIL: //' || { cat log >&2 && exit 2; }
}

# chaos prints the invariant that broke.
chaos() {
  local code=0
  go build -o staffa ./cmd/staffa
  ./staffa soak --chaos --duration 1m --seeds 8 --set streaming.hold_for_floor=true -o out >log 2>&1 || code=$?
  case $code in
  0) ;;
  3) echo "chaos, $(grep -m1 -oE 'invariant [a-z-]+ broke' log)" ;;
  *) cat log >&2 && exit 2 ;;
  esac
}

catcher() {
  local package caught
  for package in "${suite[@]}"; do
    caught=$(properties "$package") || exit
    [ -z "$caught" ] || { echo "$caught"; return; }
  done
  chaos
}

# plant NAME FILE OLD NEW
plant() {
  local original caught
  [[ $chosen == --check || $1 =~ ${chosen:-.} ]] || return 0
  original=$(<"$2")
  [[ $original == *"$3"* ]] || { echo "$2 no longer holds: $3" >&2; exit 2; }
  if [[ $chosen != --check && -z ${proven[${suite[*]}]:-} ]]; then
    caught=$(catcher)
    [ -z "$caught" ] || { echo "with no bug planted, this fails: $caught" >&2; exit 2; }
    proven[${suite[*]}]=yes
  fi
  printf '%s\n' "${original/"$3"/"$4"}" >"$2"
  if [ "$chosen" = --check ]; then
    go build "./$(dirname "$2")"
  else
    caught=$(catcher)
    echo "$1: ${caught:-ESCAPED}"
    [ -n "$caught" ] || escaped=$((escaped + 1))
  fi
  planted=$((planted + 1))
  printf '%s\n' "$original" >"$2"
}

source scripts/bugs.sh
[ "$chosen" = --check ] && echo "all $planted bugs apply" || echo "$planted bugs planted, and $escaped escaped"
((escaped == 0))
