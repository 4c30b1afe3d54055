# shellcheck shell=bash disable=SC2034,SC2206
# The bugs that plant-bugs.sh plants: a name, a file, a text in it, and what replaces that.
# suite names the packages whose properties are run against those that follow, and also any other tests to run there.

streaming=systems/streaming
actors=systems/actors
pawns=systems/pawns
hex=systems/scatter

suite=(props)
plant "Skip hysteresis" internal/band/band.go \
  'return b.keep.Holds(o)' 'return b.gain.Holds(o)'
plant "Show proxy and cell together" $streaming/presentation.go \
  's.events.Emit(proxyOf(c).event(components.ProxyHidden))' ''
plant "Hide a cell before its proxy is ready" $streaming/presentation.go \
  'return components.ShowFull // Until its proxy comes.' ''
plant "Show a cell before its dependencies" $streaming/presentation.go \
  's.cells.Authored(i).Full.State != components.PackageResident {' 'i < 0 {'
plant "Keep a cancelled load on the disk" $streaming/transfers.go \
  'return l.packageID == id }' 'return false }'
plant "Never retry a failed load" $streaming/requests.go \
  ' && s.run.Tick < p.RetryAt' ''
plant "Never free a shared asset" $streaming/memory.go \
  'b.users[asset]--' 'b.users[asset] += 0'
plant "Let a budget demote the pawn's own cell" $streaming/decide.go \
  'Exempt: distance == 0' 'Exempt: false'
plant "Respawn a streamed-out actor" $actors/reset.go \
  'r.records[i].pending = true' 'r.records[i].pending = true; g.residency.actors.New(r.component(i))'
plant "Drop a pending restore" $actors/reset.go \
  'r.records[i].presence = streamedOut' 'if g.residency.cellIsResident(i) { r.records[i].presence = streamedOut }'
plant "Take streaming out for destruction" $actors/residency.go \
  's.end(i, streamedOut,' 's.end(i, destroyed,'
plant "Forget moved actors when a cell returns" $actors/residency.go \
  'if c.Visitors == 0 {' 'if c.Visitors >= 0 {'
plant "Respawn in a dropped container" $actors/switches.go \
  '.Container) == components.ContainerDropped' '.Container) == ""'
plant "Leave the disk's attempts out of a save" components/cell.go \
  'json:"attempts,omitzero"' 'json:"-"'
plant "Forget the moved index in a tile" $hex/batch.go \
  '.Place = components.PlaceIn(b.ID, hole)' '.Place += 0'
plant "Forget the index-moved event" $hex/batch.go \
  's.emit(moved)' ''

suite=(tests props)
plant "Guard: look no further than the feet" $pawns/guard.go \
  'ahead := p.Velocity.Scale(seconds)' 'ahead := p.Velocity.Scale(0)'
plant "Guard: believe a pawn that declares no velocity" $pawns/guard.go \
  'p.lastMove.Scale(floor.NextStride)' 'p.lastMove.Scale(0)'
plant "Guard: never release" $pawns/guard.go \
  'if p.Held && !waits {' 'if p.Held && !waits && !on {'
plant "Guard: keep a pin for good" $pawns/guard.go \
  'return !needed' 'return !s.run.Settings.HoldForFloor'
plant "Guard: trust a clear box after a cell has gone" $pawns/late.go \
  'p.watchedVersion == l.stream.SolidVersion &&' 'p.watchedVersion != 0 &&'
plant "Guard: hold for any late cell, floor or not" $actors/colliders.go \
  'return space.touches(&voxels.Bounds) && voxels.Touches(space.Box)' 'return true'
plant "Guard: map no walls" internal/floor/floormap.go \
  'return max(least, bottom), min(most, top)' 'return max(least, bottom), min(most, top) - 1e3'
plant "Guard: have no head" $pawns/guard.go \
  'above := body.Height + max(' 'above := max('
plant "Guard: leave a moved actor where it was" $actors/collisionindex.go \
  'motion.Box(entry.authored)' 'entry.authored.Grow(0 * motion.Origin.X)'
plant "Guard: let the body run into a late wall" $pawns/motion.go \
  ' || s.heldBeforeWall(p, next.Feet) {' ' {'
plant "Guard: pin nothing for a held pawn" $streaming/stream.go \
  's.Pins = append(s.Pins, pin)' ''
plant "Guard: let a physics actor rest on a late floor" $actors/rests.go \
  ' && !slices.ContainsFunc(r.under, notSolid)' ''
plant "Recorder: start a used kernel from nothing" record.go \
  'if k.used {' 'if false {'
plant "Recorder: forget the loads in flight at the start" record.go \
  'opening.Mark(wire.Resumed, p, r.kernel.Tick())' '_ = p'
plant "Recorder: forget the stage of a command" record.go \
  'if stage != "" {' 'if stage == "?" {'
plant "Recorder: forget a failed load" record.go \
  'r.sent(components.TimeLoad{Package: p, Fails: true}, "")' ''
plant "Recorder: keep too little" record.go \
  'r.steps-r.parts[1].start >= r.keep {' 'len(r.parts) > 1 {'
plant "Recorder: write a command for the wrong pawn" internal/wire/writer.go \
  'w.line("pawn.Use " + Quote(pawn))' ''

mover=internal/mover
suite=($mover)
plant "Mover: take a tick in one stride" $mover/mover.go \
  'return 1 + int(geom.FloorToInt(2*length/m.Radius))' 'return 1'
plant "Mover: have no head" $mover/overlap.go \
  'a.high = feet.Z + s.Height - s.Radius' 'a.high = feet.Z + s.Radius'
plant "Mover: miss a triangle's third edge" $mover/overlap.go \
  'a.measureEdge(&t[1], &t[2])' ''
plant "Mover: keep stale surroundings below" $mover/cache.go \
  ' || box.Min.Z < k.Min.Z' ''
plant "Mover: see open air only round the start" $mover/air.go \
  'stretch(&box.Min.Z, &box.Max.Z, to.Z-from.Z)' ''
plant "Mover: judge open air by bounds" $mover/air.go \
  'empty = !f.Enters(&box)' 'empty = f == nil'
plant "Mover: fall past the terminal speed" $mover/air.go \
  '-m.TerminalSpeed)' '-2*m.TerminalSpeed)'
plant "Mover: steer freely in the air" $mover/air.go \
  'return v.Scale(length / v.Length())' 'return v'
plant "Mover: step twice as high" $mover/stand.go \
  'step += skin' 'step += step'

suite=(internal/floor)
also=TestNoFaceWithinReachOfAnAxisIsRuledOut
plant "Faces: allow nothing for the sieve's rounding" internal/floor/sieve.go \
  'reach += s.margin + float64(reach*1e-5)' ''

filter=hexa/filter
suite=(hexa/pipeline props)
plant "Spacing: look only one gap beyond a block" $filter/spacing.go \
  '(2*hexa.SpacingRounds-1)*gap' '1*gap'
plant "Spacing: let a winner's rivals play on" $filter/spacing_contest.go \
  'c.dropRivals(winner.Vec3, gap)' 'c.dropRivals(winner.Vec3, gap/2)'
plant "Spacing: try only the best of boxes that are too wide" $filter/spacing_contest.go \
  'float64(0.7 * gap)' 'float64(1.4 * gap)'
plant "Spacing: stop a round early" $filter/spacing_contest.go \
  'round == hexa.SpacingRounds' 'round == hexa.SpacingRounds-1'
plant "Avoid: look only in the chunks underfoot" $filter/distance.go \
  'area.Grow(f.reach + f.layer.Reach())' 'area'
plant "Avoid: keep off ghosts too" hexa/pipeline/neighbors.go \
  'if !t.Ghosts.Has(spot) {' 'if !t.Ghosts.Has(spot) || true {'

suite=(hexa/biome worldgen/scatter)
also=TestSpacingBlamesOnlyAMeshThatIsThere
plant "Explain: blame a rival that is not placed" hexa/pipeline/refusals.go \
  'e.Placed && !e.Ghost &&' '!e.Ghost &&'
plant "Estimates: forget that the biome bends along Q" hexa/biome/estimate.go \
  'bend(alongQ), bend(alongR)' '0*bend(alongQ), bend(alongR)'
plant "Estimates: trust a gradient that is near its bound" $filter/slope_estimate.go \
  'f.widened(-margin), f.widened(margin)' 'f.widened(-margin/8), f.widened(margin)'

suite=(tests)
plant "Solid props: look only at the tiles underfoot" internal/floor/solidlayer.go \
  'area = area.Grow(l.reach)' 'area = area.Grow(0)'
plant "Solid props: keep the collider of a removed tile" internal/floor/props.go \
  'clear(p.recent)' '_ = p.recent'

mesh=worldgen/internal/mesh
suite=($mesh/collide worldgen/internal/level)
plant "Collision: lose the points of a hull's dead faces" $mesh/collide/hull.go \
  'h.cover(cone, orphans)' 'h.cover(cone, orphans[:len(orphans)/2])'
plant "Collision: draw a -colonly mesh" $mesh/role/godot.go \
  'mark(geom.ShapeMesh).Unseen = true' 'mark(geom.ShapeMesh)'
plant "Collision: keep what is under a -noimp" $mesh/role/godot.go \
  'node.Parent >= 0 && r.Roles[node.Parent].leftOut' 'false'
plant "Collision: keep a mesh solid beside its UCX_" $mesh/role/unreal.go \
  'r.edit(owner, Replaced).withhold()' 'r.edit(owner, Replaced)'
plant "Collision: let a hidden mesh collide" $mesh/role/role.go \
  'role.withhold()' ''

boundary=bindings/internal/boundary
suite=($boundary)
plant "Bindings: never tell the host to release" $boundary/loader.go \
  'l.requests = append(l.requests, l.request(job, true))' ''
plant "Bindings: step before the host has answered" $boundary/session.go \
  '!s.loader.realTime && s.loader.waiting(false)' 'false'
plant "Bindings: take a failed load for a good one" $boundary/loader.go \
  'job.err = errors.New(failure)' ''
plant "Bindings: release what a loaded save still needs" $boundary/loader.go \
  'job.forKernel || job.forDryRun || job.handle == 0' 'job.forDryRun || job.handle == 0'
plant "Bindings: lose the index that an instance moved from" $boundary/events.go \
  'e.From,' 'e.Index,'

proof=props/soak/proof
suite=($proof)
plant "Proof: forget hysteresis in a fall" $proof/warning.go \
  '+cells)*height) - p.settings.HysteresisDistance' '+cells) * height)'
plant "Proof: forget hysteresis in a rise" $proof/warning.go \
  'p.level.Grid.Height) + p.settings.HysteresisDistance' 'p.level.Grid.Height)'
plant "Proof: forget the pawn's height" $proof/warning.go \
  'cell.Solid.Min.Z - p.height' 'cell.Solid.Min.Z'
plant "Proof: forget what a slide adds" $proof/warning.go \
  'p.Envelope.SideSpeed(max(lowest, p.Envelope.Bottom))' '(p.Envelope.Around + 0*lowest)'
plant "Proof: take collision to stay inside its cell" $proof/warning.go \
  'cell.Solid.Max.Z + max' 'min(cell.Solid.Max.Z, p.level.Grid.Box(cell.ID).Max.Z) + max'
plant "Proof: let prediction notice any fall" $proof/warning.go \
  'speed = float64(cells-g.Below) * cellHeight / g.prediction' 'speed = 0'
plant "Proof: forget the wait for an update" $proof/proof.go \
  'best.Update = p.interval + p.tickSeconds' 'best.Update = p.tickSeconds'
plant "Proof: forget jitter" $proof/disk.go \
  'float64(world.Disk.Latency * (1 + world.Disk.Jitter))' 'world.Disk.Latency'
plant "Proof: forget the bytes ahead in the queue" $proof/disk.go \
  'return max(forBatch, forAll)' 'return forBatch + 0*forAll'
plant "Proof: take every request to start at once" $proof/queue.go \
  'case budget == 0 ||' 'case budget >= 0 ||'
plant "Proof: forget max_full_cells" $proof/budget.go \
  'limit > 0 {' 'limit < 0 {'
plant "Proof: forget max_resident_bytes" $proof/budget.go \
  's.MaxResidentBytes == 0 ||' 's.MaxResidentBytes >= 0 ||'
plant "Proof: end a hold before its preloads" $pawns/holds.go \
  's.all(center, settings.Preload, s.isLoaded)' 'true'
plant "Proof: request proxies before preloads" $streaming/requests.go \
  'return thenProxies' 'return fullBandFirst'
plant "Proof: stream a lift by its top alone" $streaming/decide.go \
  'c.Info.Nearest(view.Cell)' 'c.ID'
also=TestAHoldAtTheFootOfALiftWaitsForIt
plant "Proof: end a hold before a lift has loaded" $pawns/holds.go \
  's.cells.Reaching(' 's.cells.Within('
also=TestALiftsRiderKeepsTheMarginOfTheLedgesThatItPasses
plant "Riding: count no lift's speed in a rise" $proof/warning.go \
  'riseAt(e.lifts[i].up)' 'riseAt(e.OwnUp)'
plant "Riding: end a lift's reach at its edge" $proof/lifts.go \
  'Grow(side + body.Radius)' 'Grow(0*side + body.Radius)'
plant "Riding: race from beyond the edge of a span" $proof/warning.go \
  'int(lowest.Z)-g.Above' 'int(2*lowest.Z-cell.ID.Z)-g.Above'
plant "Riding: give a rider a lift's speed twice" $mover/ride.go \
  's.Rise += velocity.Z' 's.Rise += 2 * velocity.Z'
also=TestAJumpAtASmallStepKeyGainsNoSpeed
plant "Riding: carry a rider at the speed of a step key" $mover/ride.go \
  'return withinSpeeds(way, animated.Speeds, seconds)' 'return way'
also=TestTheEnvelopeAllowsForAnOverhangThatSpeedsAFall
plant "Pushes: let no overhang speed a fall" $proof/pushes.go \
  'return float64((own + e.platforms.Down + diameter) / 2)' 'return own + 0*diameter'
plant "Pushes: let no wall shove a rider" $proof/pushes.go \
  'shove := e.platforms.Around' 'shove := 0.0'
plant "Pushes: time a fall as if nothing deflected it" $proof/envelope.go \
  'speed := e.deflectedDown(own)' 'speed := own'

suite=(props/soak/runner)
also=TestAGoalIsReachedByPlayingTheWayThere
plant "Goals: report a goal as reached half way there" props/soak/bot/seeker.go \
  'stand.Node, stand.At)' 'stand.Node, stand.At); s.pilot.legs = s.pilot.legs[:(len(s.pilot.legs)+1)/2]'
