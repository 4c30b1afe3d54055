/** @import { Object3D, Vector3Like } from "three" */
/** @import { Patch } from "../hosts/terrain.js" */
/** @import { Host, Vec3 } from "../index.js" */
/** @import { draw as Draw, Options, stream as Stream } from "./index.js" */
import { BufferAttribute, BufferGeometry, Group, Mesh, MeshStandardMaterial, Vector3 } from "three";
import { Quadtree } from "../hosts/quadtree.js";
import { Stage } from "../hosts/stage.js";
import { Terrain } from "../hosts/terrain.js";
import { open } from "../index.js";
import { Far } from "./far.js";
import { Lights } from "./lights.js";
import { Looks } from "./looks.js";
import { Proxies } from "./proxies.js";
import { Scatter } from "./scatter.js";

const patchesPerFrame = 2;
/** After a pause, such as a hidden tab, the kernel catches up with no more seconds than this. */
const longestFrame = 0.25;

/** Where a camera or a position is, in a group's own space. @param {Object3D | Vector3Like} target @param {Group} group */
const within = (target, group) => group.worldToLocal("isObject3D" in target ? target.getWorldPosition(new Vector3()) : new Vector3().copy(target));

/** @param {Patch} patch @param {Group} parent @param {MeshStandardMaterial} material @param {Options["adjust"]} adjust */
function ground({ x, z, vertices, normals, indices }, parent, material, adjust) {
  const uvs = Float32Array.from({ length: (vertices.length / 3) * 2 }, (_, i) => (i % 2 ? z + vertices[1.5 * (i - 1) + 2] : x + vertices[1.5 * i]));
  const geometry = new BufferGeometry()
    .setAttribute("position", new BufferAttribute(vertices, 3))
    .setAttribute("normal", new BufferAttribute(normals, 3))
    .setAttribute("uv", new BufferAttribute(uvs, 2))
    .setIndex(new BufferAttribute(indices, 1));
  const mesh = Object.assign(new Mesh(geometry, material), { name: "terrain", receiveShadow: true });
  mesh.position.set(x, 0, z);
  adjust?.(mesh, "terrain");
  parent.add(mesh);
  return () => mesh.removeFromParent().geometry.dispose();
}

/** @type {typeof Draw} */
export async function draw(kernel, options = {}) {
  const group = Object.assign(new Group(), { name: "staffa" });
  const lights = new Lights(group, options);
  const looks = new Looks(group, options, lights);
  const [proxies, scatter] = [new Proxies(group, options), new Scatter(kernel, group, options)];
  const stage = new Stage(kernel, looks);
  const far = new Far(kernel, group, options);
  const grass = new MeshStandardMaterial({ color: 0x7d9c52 });
  const { spacing = 2, radius = 256 } = options.terrain || {};
  /** @type {Terrain | undefined} */
  let terrain;
  if (kernel.world.has_terrain && options.terrain !== false) {
    const layout = kernel.streaming().no_far ? undefined : new Quadtree(kernel.world.bounds, spacing, radius);
    terrain = new Terrain(kernel, spacing, radius, (patch) => ground(patch, group, grass, options.adjust), layout);
  }

  /** @type {Host} */
  const host = {
    prepare: (pack) => (pack.proxy ? proxies : stage).prepare(pack),
    release: (pack) => (pack.proxy ? proxies : stage).release(pack),
    events(events) {
      for (const follower of [scatter, proxies, stage, far]) follower.events(events);
      lights.update();
    },
  };
  function dispose() {
    kernel.detach(host);
    terrain?.follow([]);
    terrain = undefined;
    for (const owner of [stage, scatter, far, lights, grass]) owner.dispose();
  }
  try {
    await Promise.all([stage.start(), scatter.start()]);
    await kernel.attach(host);
  } catch (error) {
    dispose();
    throw error;
  }
  /** The first picture has all its ground. */
  let patches = Infinity;
  /** @param {Object3D | Vector3Like} target */
  function update(target) {
    const eye = within(target, group);
    terrain?.follow([eye], patches);
    patches = patchesPerFrame;
    far.update();
    lights.update(eye);
    looks.pose(kernel.tick / kernel.world.tick_rate);
  }
  return { kernel, group, update, actorAt: (hit) => looks.actorAt(hit), dispose };
}

/** @type {typeof Stream} */
export async function stream(folder, { terrain, ghosts, lights, adjust, spawn, ktx2Loader, ...opening } = {}) {
  const kernel = await open(folder, { ...opening, realTime: true });
  const view = await draw(kernel, { terrain, ghosts, lights, adjust, spawn, ktx2Loader }).catch((error) => {
    kernel.close();
    throw error;
  });
  /** @type {{ at: Vector3, time: number } | undefined} */
  let last;
  let ticksOwed = 0;
  /** @param {Vector3} v @returns {Vec3} */
  const zUp = ({ x, y, z }) => [x, -z, y];
  return {
    ...view,
    update(target, seconds = last ? (performance.now() - last.time) / 1000 : 0) {
      const at = within(target, view.group);
      kernel.send({ kind: last ? "move_pawn" : "teleport", to: zUp(at) });
      if (last && seconds > 0) {
        // A cut to another place is no speed to predict by.
        const velocity = at.clone().sub(last.at).divideScalar(seconds);
        kernel.send({ kind: "set_velocity", velocity: velocity.length() > 2 * kernel.world.body.terminal_speed ? [0, 0, 0] : zUp(velocity) });
      }
      last = { at, time: performance.now() };
      for (ticksOwed += Math.min(seconds, longestFrame) * kernel.world.tick_rate; ticksOwed >= 1; ticksOwed--) kernel.step();
      view.update(target);
    },
    dispose() {
      view.dispose();
      kernel.close();
    },
  };
}
