// Times Rapier's ray casts and capsule overlaps on the job's points, and prints the nanoseconds of each and the hits.
import { indices, job, load, positions, upY } from "./job.js";

const module = await load("@dimforge/rapier3d-compat"), RAPIER = module.default ?? module;
await RAPIER.init();

const { body } = job;
const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
world.createCollider(RAPIER.ColliderDesc.trimesh(positions, indices));
world.step();

/** @type {{x: number, y: number, z: number}[]} */
const centres = job.feet.map((/** @type {number[]} */ [x, y, z]) => upY([x, y, z + body.height / 2]));
const capsule = new RAPIER.Capsule(body.height / 2 - body.radius, body.radius);
const upright = { x: 0, y: 0, z: 0, w: 1 }, ray = new RAPIER.Ray(centres[0], { x: 0, y: -1, z: 0 });

/** Takes the best of some rounds, of which the first warm the engine up. @param {(at: typeof centres[0]) => boolean} hits */
function time(hits) {
  const best = { nanoseconds: Infinity, hits: 0 };
  for (let round = 0; round < job.rounds; round++) {
    const start = performance.now();
    best.hits = centres.filter(hits).length;
    best.nanoseconds = Math.min(best.nanoseconds, ((performance.now() - start) * 1e6) / centres.length);
  }
  return best;
}

console.log(JSON.stringify({
  rays: time((at) => {
    ray.origin = at;
    return world.castRay(ray, job.depth, false) !== null;
  }),
  overlaps: time((at) => world.intersectionWithShape(at, upright, capsule) !== null),
}));
