// Its arguments are the built folder of testdata/platforms, and its script. It prints the script's hash.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import RAPIER from "@dimforge/rapier3d-compat";
import { open } from "staffa";
import { collide } from "staffa/rapier";
import { draw } from "staffa/three";
import { MathUtils, Raycaster, Vector3 } from "three";
import { Character } from "./character.js";
import { play } from "./play.js";

const [folder, script] = process.argv.slice(2);
const [cycle, tick] = [480, 1 / 60];
await RAPIER.init();

const kernel = await open(folder, { sets: ["partition.mode=visibility", "streaming.full.above=8", "streaming.preload.above=8", "streaming.hlod.above=8", "streaming.unload.above=9"] });
const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
const collision = await collide(kernel, RAPIER, world);
const view = await draw(kernel);

async function step() {
  await kernel.step();
  world.step();
}

assert.deepEqual(kernel.actors("Lift*").map(({ name }) => name), ["Lift2", "Lift6"]);
assert.deepEqual(kernel.world.animated.find(({ name }) => name === "Door").clips, ["Open", "Shut"]);
while (kernel.tick < cycle) await step();

// Each rider starts on its platform, and knows where that should have taken it after some seconds. Y is up.
const out = (seconds) => 4 - Math.abs((seconds % 8) - 4);
const turned = (seconds) => (seconds * Math.PI) / 4;
const ways = {
  Slide2: (t) => new Vector3(2 * out(t), 2, -20),
  Slide6: (t) => new Vector3(6 * out(t), 2, -40),
  Lift2: (t) => new Vector3(0, 2 + 2 * out(t), -60),
  Lift6: (t) => new Vector3(0, 2 + 6 * out(t), -80),
  Spinner: (t) => new Vector3(3 * Math.cos(turned(t)), 2, -100 - 3 * Math.sin(turned(t))),
  // The game moves this one itself: sideways, then up, and then sideways and down at once.
  Crate(t) {
    const [slid, risen, sunk] = [Math.min(t, 2), MathUtils.clamp(t - 2, 0, 4), Math.max(t - 6, 0)];
    return new Vector3(5 + 2 * slid + 6 * sunk, 3 + 6 * risen - 6 * sunk, -5);
  },
};
const riders = Object.entries(ways).map(([name, way]) => ({ name, way, character: new Character(world, collision, kernel.world.body), aside: 0, below: 0, above: 0 }));
for (const { way, character } of riders) character.place(way(0).setY(way(0).y + 0.02));
for (let i = 1; i <= cycle + 60; i++) {
  const crate = ways.Crate(i * tick);
  kernel.send({ kind: "move_actor", actor: "Crate", to: [crate.x, -crate.z, crate.y] });
  await step();
  for (const rider of riders) {
    rider.character.move({ x: 0, z: 0, jump: false }, tick);
    const off = rider.character.feet.clone().sub(rider.way(i * tick));
    rider.aside = Math.max(rider.aside, Math.hypot(off.x, off.z));
    rider.below = Math.max(rider.below, -off.y);
    rider.above = Math.max(rider.above, off.y);
  }
}
const report = JSON.stringify(riders, ["name", "aside", "below", "above"]);
for (const { name, character, aside, below, above } of riders) {
  assert(character.grounded && above < 0.05 && aside < 0.05 && below < 0.01, `${name}: ${report}`);
}

// What is drawn, what is solid and the kernel agree on where a platform is.
const [x, y, z] = kernel.poses().find(({ name }) => name === "Slide6").position;
const eye = new Vector3(x + 1.9, z + 1, -y);
assert(x > 5);
view.group.updateMatrixWorld(true);
const seen = new Raycaster(eye, new Vector3(0, -1, 0)).intersectObject(view.group)[0];
const met = world.castRay(new RAPIER.Ray(eye, { x: 0, y: -1, z: 0 }), 5, true);
assert.deepEqual([view.actorAt(seen), collision.ownerOf(met.collider).actor, met.collider.parent().isKinematic()], ["Slide6", "Slide6", true]);
assert(Math.abs(seen.distance - 1) < 1e-3 && Math.abs(met.timeOfImpact - 1) < 1e-3);
collision.dispose();
assert.deepEqual([world.bodies.len(), world.colliders.len()], [0, riders.length]);

// A frictionless box slides over the inner edges of flat terrain.
const plain = await open(folder, { packages: false });
const flat = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
await collide(plain, RAPIER, flat, { terrain: { radius: 80 } });
await plain.step();
const box = flat.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(20.3, -39.5, 20.7).setLinvel(10, 0, 1));
flat.createCollider(RAPIER.ColliderDesc.cuboid(0.5, 0.5, 0.5).setFriction(0).setFrictionCombineRule(RAPIER.CoefficientCombineRule.Min), box);
for (let i = 0; i < 240; i++) {
  flat.step();
  assert(Math.abs(box.translation().y + 39.5) < 0.02, `the box is ${box.translation().y + 39.5} m off the ground`);
}
assert(box.linvel().x > 9.9);

console.log(await play(folder, readFileSync(script, "utf8")));
