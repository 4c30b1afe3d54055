// Holds Rapier's character to the kernel's body among the solid props of the built demo, whose folder is its argument.
import assert from "node:assert/strict";
import RAPIER from "@dimforge/rapier3d-compat";
import { open } from "staffa";
import { collide } from "staffa/rapier";

await RAPIER.init();
const kernel = await open(process.argv[2], { realTime: true, floors: true, sets: ["streaming.hold_on_teleport=false"] });
const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
const collision = await collide(kernel, RAPIER, world);
const { radius, height } = kernel.world.body;
const capsule = world.createCollider(RAPIER.ColliderDesc.capsule(height / 2 - radius, radius));
const controller = world.createCharacterController(0.01);
controller.setSlideEnabled(false);

function step() {
  kernel.step();
  world.step();
}

/** Teleports to the west of a prop and, in that same tick, moves Rapier's character east at it. Returns what stops it, and where. */
function charge({ position: [x, y] }, from) {
  const [ground] = kernel.heights([x], [y]);
  kernel.send({ kind: "teleport", to: [x - from, y, ground] });
  capsule.setTranslation({ x: x - from, y: ground + 0.2 + height / 2, z: -y });
  step();
  controller.computeColliderMovement(capsule, { x: from, y: 0, z: 0 }, undefined, undefined, (other) => Boolean(collision.ownerOf(other)?.prop));
  const hit = controller.computedCollision(0)?.collider;
  return { prop: hit && collision.ownerOf(hit).prop, x: x - from + controller.computedMovement().x };
}

for (const [mesh, from, east] of [["cottage", 6, 2000], ["pine", 1.5, 3000], ["boulder", 2.5, 4000]]) {
  // These are far beyond what shows, and no pass has time to get there.
  const far = kernel.solidProps([east, 2000], [east + 300, 2300]);
  const isAlone = (prop) => far.every((other) => other === prop || Math.hypot(other.position[0] - prop.position[0], other.position[1] - prop.position[1]) > from + 1.5);
  const prop = far.find((one) => one.mesh === mesh && isAlone(one));
  const stop = charge(prop, from);
  assert.deepEqual(stop.prop, prop);
  assert(!kernel.tiles(prop.layer).some(({ q, r }) => q === prop.q && r === prop.r), "it does not show yet");

  kernel.send({ kind: "remove_tile", layer: prop.layer, tile: { q: prop.q, r: prop.r } });
  assert.equal(charge(prop, from).prop, undefined);
  await kernel.do(`world.Reset ${kernel.world.layers.find(({ name }) => name === prop.layer).regions[0]}`);
  assert.deepEqual(charge(prop, from).prop, prop);
  await kernel.do(`hex.Ban here ${prop.position[0]} ${prop.position[1]} 0.5`);
  assert.equal(charge(prop, from).prop, undefined);
  kernel.send({ kind: "lift_ban", name: "here" });
  assert.deepEqual(charge(prop, from).prop, prop);

  if (mesh !== "cottage") continue;
  // The body slides along the wall, so it is compared where it first touches.
  kernel.send({ kind: "run", velocity: [2, 0] });
  for (let tick = 0; tick < 300 && (tick < 5 || kernel.pawn().velocity[0] > 1.999); tick++) step();
  assert(Math.abs(kernel.pawn().position[0] - stop.x) < 0.1, `the body stops at ${kernel.pawn().position[0]}, and Rapier's at ${stop.x}`);
}

assert.throws(() => kernel.solidProps([0, 0], [1e6, 1e6]), { code: "refused", message: /in parts/ });
assert.throws(() => kernel.propColliders("pime"), { code: "refused", message: /pine/ });
assert.deepEqual(kernel.propColliders("bush"), []);
collision.dispose();
assert.equal(world.colliders.len(), 1);
kernel.close();
console.log("ok");
