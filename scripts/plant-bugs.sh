#!/usr/bin/env bash
# Shows that the checks can fail. It plants one bug at a time in a scratch copy of
# the checkout, and prints, as a Markdown table, what the property suite and a
# one-minute chaos soak make of it. It fails if a bug gets past both.
# With --check it only makes sure that each bug still applies and compiles.
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
git ls-files -z | tar --null -T - -cf - | tar -xf - -C "$scratch"
cd "$scratch"
escaped=0
check_only=false
[ "${1:-}" != --check ] || check_only=true

# verdict prints the invariant that a log names, or else its second argument.
verdict() { grep -oE -m1 'invariant [a-z-]+ broke' "$1" | head -1 | awk '{print "`" $2 "`"}' | grep . || echo "$2"; }

properties() {
  if go test ./props -failfast -rapid.nofailfile -rapid.shrinktime=0s >log 2>&1; then
    echo "no"
  elif grep -q -- '--- FAIL' log; then
    verdict log "yes"
  else
    cat log >&2 && exit 2
  fi
}

chaos() {
  local code=0
  ./staffa soak --chaos --duration 1m --seeds 8 -o out >log 2>&1 || code=$?
  case $code in
  0) echo "no" ;;
  3) verdict log "yes" ;;
  *) cat log >&2 && exit 2 ;;
  esac
}

# plant NAME FILE OLD NEW
plant() {
  local original by_properties by_chaos
  original=$(<"$2")
  [[ $original == *"$3"* ]] || { echo "$2 no longer holds: $3" >&2; exit 2; }
  printf '%s\n' "${original/"$3"/"$4"}" >"$2"
  if $check_only; then
    go build -trimpath "./$(dirname "$2")"
    echo "ok  $1"
  else
    go build -o staffa ./cmd/staffa
    by_properties=$(properties)
    by_chaos=$(chaos)
    echo "| $1 | $by_properties | $by_chaos |"
    [ "$by_properties$by_chaos" != nono ] || escaped=$((escaped + 1))
  fi
  printf '%s\n' "$original" >"$2"
}

if ! $check_only; then
  go build -o staffa ./cmd/staffa
  [ "$(properties)$(chaos)" = nono ] || { echo "the checks fail with no bug planted" >&2; exit 2; }
  echo "| Planted bug | Property suite | Chaos soak |"
  echo "|---|---|---|"
fi

state=internal/kernel/state
hex=internal/kernel/hexlayers
plant "Skip hysteresis" internal/core/band/band.go \
  'return b.keep.Holds(o)' 'return b.gain.Holds(o)'
plant "Show proxy and cell together" $state/show.go \
  't.events.Emit(c.Pack(true).event(components.ProxyHidden))' ''
plant "Hide a cell before its proxy is ready" $state/show.go \
  'form = components.ShowFull // Until its proxy comes.' ''
plant "Show a cell before its dependencies" $state/show.go \
  'if t.Authored(i).Full.State != Resident {' 'if i < 0 {'
plant "Keep the flight of a cancelled load" $state/packages.go \
  'return f.PackID == id }' 'return false }'
plant "Never retry a failed load" systems/requests.go \
  'p.State == state.Failed && s.run.Tick < p.RetryAt' 'p.State == state.Failed'
plant "Never free a shared asset" $state/ledger.go \
  'l.users[asset] += change' 'l.users[asset] += max(change, 0)'
plant "Let a budget demote the pawn's own cell" systems/bands.go \
  'Exempt: distance == 0' 'Exempt: false'
plant "Respawn a streamed-out actor" $state/reset.go \
  'r.pending = true' 'r.pending = true; s.actors.entities.New(s.records.component(i))'
plant "Drop a pending restore" $state/reset.go \
  'r.presence = streamedOut' 'if s.actors.homeResident(i) { r.presence = streamedOut }'
plant "Take streaming out for destruction" $state/actors.go \
  'a.end(i, streamedOut,' 'a.end(i, destroyed,'
plant "Forget moved actors when a cell returns" $state/actors.go \
  'range c.guests.list(a.records.nameOrder) {' 'range c.guests.sorted[:0] {'
plant "Respawn in a dropped container" $state/reset.go \
  '== components.ContainerDropped' '== ""'
plant "Leave the disk's attempts out of a save" $state/cell.go \
  'json:"attempts,omitzero"' 'json:"-"'
plant "Forget the moved index in a tile" $hex/batch.go \
  '.Place = components.PlaceIn(b.ID, hole)' '.Place += 0'
plant "Forget the index-moved event" $hex/batch.go \
  's.emit(moved)' ''

((escaped == 0)) || { echo "$escaped bugs got past both" >&2; exit 1; }
