#!/usr/bin/env bash
# Shows that the checks can fail. It plants one bug at a time in a scratch copy of
# the checkout, and prints, as a Markdown table, what the property suite and a
# one-minute chaos soak make of it. It fails if a bug gets past both.
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
git ls-files -z | tar --null -T - -cf - | tar -xf - -C "$scratch"
cd "$scratch"
escaped=0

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
  go build -o staffa ./cmd/staffa
  by_properties=$(properties)
  by_chaos=$(chaos)
  echo "| $1 | $by_properties | $by_chaos |"
  [ "$by_properties$by_chaos" != nono ] || escaped=$((escaped + 1))
  printf '%s\n' "$original" >"$2"
}

go build -o staffa ./cmd/staffa
[ "$(properties)$(chaos)" = nono ] || { echo "the checks fail with no bug planted" >&2; exit 2; }

echo "| Planted bug | Property suite | Chaos soak |"
echo "|---|---|---|"
plant "Skip hysteresis" internal/systems/bands.go \
  'return b.keep.holds(o)' 'return b.gain.holds(o)'
plant "Show proxy and cell together" internal/systems/present.go \
  's.events.emit(c.proxy.event(components.ProxyHidden))' ''
plant "Hide a cell before its proxy is ready" internal/systems/present.go \
  'return components.ShowFull // Until its proxy comes.' 'return components.ShowNothing'
plant "Show a cell before its dependencies" internal/systems/dependencies.go \
  'if s.cells.authored[i].full.State != resident {' 'if i < 0 {'
plant "Keep the flight of a cancelled load" internal/systems/loads.go \
  'return f.pack == p }' 'return false }'
plant "Never retry a failed load" internal/systems/requests.go \
  'p.State == failed && s.tick < p.RetryAt' 'p.State == failed'
plant "Never free a shared asset" internal/systems/ledger.go \
  'l.users[asset]--' '_ = asset'
plant "Let a budget demote the pawn's own cell" internal/systems/wants.go \
  'exempt: distance == 0' 'exempt: false'
plant "Respawn a streamed-out actor" internal/systems/reset.go \
  'r.pending = true' 'r.pending = true; s.maps.actors.New(s.actorComponent(i))'
plant "Drop a pending restore" internal/systems/reset.go \
  'r.presence = streamedOut' 'if s.homeResident(i) { r.presence = streamedOut }'
plant "Take streaming out for destruction" internal/systems/lifecycle.go \
  's.endActor(i, streamedOut,' 's.endActor(i, destroyed,'
plant "Forget moved actors when a cell returns" internal/systems/loads.go \
  'range c.guests {' 'range c.guests[:0] {'
plant "Respawn in a dropped container" internal/systems/reset.go \
  '== components.ContainerDropped {' '== "" {'
plant "Leave the disk's attempts out of a save" internal/systems/cell.go \
  'json:"attempts,omitzero"' 'json:"-"'
plant "Forget the moved index in a tile" internal/systems/hexlayers/batch.go \
  '.Place = components.PlaceIn(b.id, hole)' '.Place += 0'
plant "Forget the index-moved event" internal/systems/hexlayers/batch.go \
  's.emit(moved)' ''

((escaped == 0)) || { echo "$escaped bugs got past both" >&2; exit 1; }
