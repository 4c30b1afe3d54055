// A Rapier character runs, jumps and steers on the colliders that a folder streams, until it has taken enough falls.
// It knows nothing of the soak's bots, and the kernel does not judge it: a second Rapier world, which has the whole level, does.
// Its arguments are the folder, the number of falls, and settings. It prints what happened as JSON.
import { readFileSync } from "node:fs";
import RAPIER from "@dimforge/rapier3d-compat";
import { open } from "staffa";
import { collide } from "staffa/rapier";

const [folder, wanted, ...sets] = process.argv.slice(2);
const [radius, jumpHeight, leastFall] = [0.35, 1.2, 4];
const [down, upright] = [{ x: 0, y: -1, z: 0 }, { x: 0, y: 0, z: 0, w: 1 }];

let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
const between = (low, high) => low + (high - low) * random();
const plus = (a, x, y, z) => ({ x: a.x + x, y: a.y + y, z: a.z + z });
const zUp = ({ x, y, z }) => [x, -z, y];

const files = new Map();
const fetch = async (url) => ({ ok: true, arrayBuffer: () => files.get(url.href) ?? files.set(url.href, new Uint8Array(readFileSync(url)).buffer).get(url.href) });

async function start(sets) {
  const [kernel, world] = [await open(folder, { sets, fetch, floors: false }), new RAPIER.World({ x: 0, y: 0, z: 0 })];
  return { kernel, world, collision: await collide(kernel, RAPIER, world) };
}

await RAPIER.init();
const whole = await start(["partition.mode=visibility"]);
for (const { id } of whole.kernel.world.cells) whole.kernel.send({ kind: "force_cells", cells: { id }, to: "full" });
await whole.kernel.do("sim.Settle");
whole.world.step();

const { kernel, world } = await start(sets);
const { body, bounds, tick_rate: rate } = kernel.world;
const slope = (body.max_slope * Math.PI) / 180;
const shape = new RAPIER.Capsule(body.height / 2 - radius, radius);
// The controller may press the capsule a little into what is there, but never as far as this.
const core = new RAPIER.Capsule(body.height / 2 - radius, radius - 0.1);
// It is a sensor that no query meets, so that it is in nobody's way.
const capsule = world.createCollider(new RAPIER.ColliderDesc(shape).setSensor(true).setEnabled(false));
const controller = world.createCharacterController(0.02);
controller.setMaxSlopeClimbAngle(slope);
controller.enableAutostep(0.4, 0.2, false);

const cast = (world, from, along, length) => world.castRayAndGetNormal(new RAPIER.Ray(from, along), length, false);
const isFloor = (hit) => hit && Math.abs(hit.normal.y) >= Math.cos(slope);

/** A place to stand, anywhere in the level, and a heading that leads over an edge. */
function findLedge() {
  for (;;) {
    const above = { x: between(bounds.min[0], bounds.max[0]), y: between(bounds.min[2], bounds.max[2] + 10), z: -between(bounds.min[1], bounds.max[1]) };
    const hit = cast(whole.world, above, down, 10);
    if (!isFloor(hit)) continue;
    const [feet, heading] = [plus(above, 0, 0.2 - hit.timeOfImpact, 0), between(0, 2 * Math.PI)];
    const [middle, ahead] = [plus(feet, 0, body.height / 2, 0), { x: Math.cos(heading), y: 0, z: Math.sin(heading) }];
    const drop = cast(whole.world, plus(middle, 2 * ahead.x, 0, 2 * ahead.z), down, 1e4)?.timeOfImpact;
    if (drop > leastFall + body.height && !cast(whole.world, middle, ahead, 2.5) && !whole.world.intersectionWithShape(middle, upright, shape)) return { feet, heading };
  }
}

/** The cell of a floor that the whole level has between two places of the feet, and the streamed one lacks. */
function missingFloor(from, to) {
  const way = plus(to, -from.x, -from.y, -from.z);
  const hit = way.y < 0 && cast(whole.world, from, way, 1);
  if (!isFloor(hit)) return undefined;
  if (!cast(world, from, way, 1)) return `${whole.collision.ownerOf(hit.collider).cell}`;
  result.slips++; // It was there, and Rapier let the capsule through.
}

/** Whether the capsule's core, on a way, enters something that the whole level has and the streamed one lacks. */
function entersMissingWall(middle, way) {
  const enters = (world) => world.castShape(middle, upright, way, core, 0, 1, true);
  return Boolean(enters(whole.world) && !enters(world));
}

const result = { falls: 0, through: 0, cells: {}, walls: 0, slips: 0, holds: 0, longest: 0, seconds: 0 };
let held = false;

async function tick() {
  await kernel.step();
  for (const { kind, index } of kernel.events()) {
    if (kind === "pawn_held" || kind === "pawn_released") held = kind === "pawn_held";
    if (kind === "pawn_held" && index) result.holds++;
  }
  // Nothing else moves, so Rapier has work only when colliders come or go.
  if (kernel.events().some(({ kind }) => kind !== "pawn_moved")) world.step();
  result.seconds += 1 / rate;
}

/** From a ledge it runs on from fall to fall, until it has gone 1.5 s without one, or it leaves the level. */
async function live() {
  let { feet, heading } = findLedge();
  let [rise, takeOff, grounded, idle] = [0, feet.y, false, 0];
  kernel.send({ kind: "teleport", to: zUp(feet) });
  kernel.send({ kind: "set_velocity", velocity: [0, 0, 0] });
  while (idle < 1.5 * rate && feet.y > bounds.min[2] - 2 && result.falls < wanted) {
    await tick();
    if (held) continue;
    if (random() < 1.5 / rate) heading += between(-2, 2);
    if (grounded && random() < 1.5 / rate) rise = Math.sqrt(2 * body.gravity * jumpHeight);
    rise = Math.max(rise - body.gravity / rate, -body.terminal_speed);
    capsule.setTranslation(plus(feet, 0, body.height / 2, 0));
    controller.computeColliderMovement(capsule, { x: (Math.cos(heading) * body.walk_speed) / rate, y: rise / rate, z: (Math.sin(heading) * body.walk_speed) / rate });
    const { x, y, z } = controller.computedMovement();
    const cell = missingFloor(plus(feet, 0, 0.05, 0), plus(feet, x, y + 0.05, z));
    if (!cell && entersMissingWall(plus(feet, 0, body.height / 2, 0), { x, y, z })) {
      result.walls++;
      return;
    }
    feet = plus(feet, x, y, z);
    grounded = controller.computedGrounded() && rise <= 0;
    kernel.send({ kind: "move_pawn", to: zUp(feet) });
    kernel.send({ kind: "set_velocity", velocity: zUp({ x: x * rate, y: y * rate, z: z * rate }) });
    if (y * rate > -5) idle++;
    if ((grounded || cell) && takeOff - feet.y >= leastFall) {
      result.falls++;
      result.longest = Math.max(result.longest, takeOff - feet.y);
      idle = 0;
    }
    if (cell) {
      result.through++;
      result.cells[cell] = (result.cells[cell] ?? 0) + 1;
      return;
    }
    if (grounded) [rise, takeOff] = [0, feet.y];
  }
}

while (result.falls < wanted) await live();
console.log(JSON.stringify(result));
