// Holds staffa/three and staffa/rapier to the kernel, on the folder that tower/world.yaml builds.
import RAPIER from "@dimforge/rapier3d-compat";
import { open } from "staffa";
import { collide } from "staffa/rapier";
import { draw, stream } from "staffa/three";
import { BoxGeometry, Color, Matrix4, Mesh, MeshStandardMaterial, OrthographicCamera, Quaternion, Raycaster, Vector3, WebGLRenderer } from "three";
import { expect, pause } from "./expect.js";

const terrain = { radius: 40 };
const down = new Vector3(0, -1, 0);
const yUp = ([x, y, z]) => new Vector3(x, z, -y);
const zUpToYUp = new Matrix4().makeRotationX(-Math.PI / 2);

async function physics(kernel, options) {
  await RAPIER.init();
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  return { world, collision: await collide(kernel, RAPIER, world, options) };
}

/** Draws from above, and counts what the GPU holds. */
export function studio() {
  const renderer = new WebGLRenderer();
  renderer.setSize(8, 8);
  const [gl, buffers] = [renderer.getContext(), new Set()];
  const [create, remove] = [gl.createBuffer.bind(gl), gl.deleteBuffer.bind(gl)];
  gl.createBuffer = () => [...buffers.add(create())].at(-1);
  gl.deleteBuffer = (buffer) => (buffers.delete(buffer), remove(buffer));
  return {
    renderer,
    holds: () => ({ ...renderer.info.memory, buffers: buffers.size }),
    shoot(group, from = [0, 0, 200], reach = 300) {
      const camera = new OrthographicCamera(-reach, reach, reach, -reach, 0, 500).rotateX(-Math.PI / 2);
      camera.position.copy(yUp(from));
      renderer.render(group, camera);
    },
    pixel(pixel = new Uint8Array(4)) {
      gl.readPixels(4, 4, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
      return [...pixel];
    },
  };
}

/** Each tile must be one instance, with its transform and its tint. */
function expectForest(kernel, group) {
  const drawn = [];
  group.updateMatrixWorld();
  for (const { userData, children: [mesh] } of group.children.filter(({ userData }) => userData.layer)) {
    for (let i = 0; i < mesh.count; i++) {
      const [matrix, tint] = [new Matrix4(), new Color()];
      mesh.getMatrixAt(i, matrix);
      mesh.getColorAt(i, tint);
      drawn.push([...matrix.premultiply(mesh.matrixWorld).elements, ...tint, Number(userData.ghost)]);
    }
  }
  const tiles = kernel.tiles("trees");
  expect("the instances", [drawn.length, tiles.length > 50], [tiles.length, true]);
  for (const { q, r, position, rotation, scale, stretch, tint, ghost } of tiles) {
    const zUp = new Matrix4().compose(new Vector3(...position), new Quaternion(...rotation), new Vector3(scale, scale, scale * stretch));
    const want = [...zUp.premultiply(zUpToYUp).multiply(zUpToYUp.clone().invert()).elements, ...tint, Number(ghost)];
    expect(`tile ${q},${r} is drawn`, drawn.some((got) => got.every((n, i) => Math.abs(n - want[i]) < 1e-3)), true);
  }
}

/** What is drawn and what is solid follow the kernel through moves, resets and a save. */
export async function agree(folder) {
  const [kernel, gpu] = [await open(folder), studio()];
  await kernel.do("sim.Settle");
  const box = new Mesh(new BoxGeometry(2, 2, 2), new MeshStandardMaterial());
  gpu.shoot(box);
  const threesOwnTextures = gpu.holds().textures;
  const view = await draw(kernel, { terrain, ghosts: true, spawn: () => box });
  const { world, collision } = await physics(kernel, { spawn: () => RAPIER.ColliderDesc.cuboid(1, 1, 1) });

  async function after(...lines) {
    for (const line of [...lines, "sim.Settle"]) await kernel.do(line);
    world.step();
    expectForest(kernel, view.group);
    const proxies = kernel.cells().flatMap((cell, i) => (cell.proxy_visible ? kernel.world.cells[i].proxy.files[cell.proxy_level] : []));
    expect("the proxies", view.group.children.map(({ name }) => name).filter((name) => name.startsWith("proxies")).sort(), proxies.sort());
  }
  /** Both must have this actor within 0.5 m of a place, or neither anything. */
  function expectAt(place, actor) {
    const from = yUp(place).addScaledVector(down, -0.5);
    const seen = new Raycaster(from, down, 0, 1).intersectObject(view.group).map((hit) => view.actorAt(hit)).find(Boolean);
    const felt = world.castRay(new RAPIER.Ray(from, down), 1, true);
    expect(`what is seen and felt at ${place}`, [seen, felt && collision.ownerOf(felt.collider).actor], [actor, actor]);
  }

  await after("pawn.Teleport 30 0 6");
  for (const [i, name] of ["A", "B", "Mirrored"].entries()) {
    expectAt([30 + 6 * i, 0, 5], `low/${name}`);
    gpu.shoot(view.group, [30 + 6 * i, 0, 5.5], 0.1);
    expect(`the colour of ${name}`, gpu.pixel(), [255, 0, 255, 255]);
  }
  gpu.shoot(view.group);
  const textures = gpu.holds().textures;
  expectAt([30, 20, 55], undefined);
  view.update(yUp([33, -21, 0]));
  view.group.updateMatrixWorld();
  const [sky, height] = [yUp([34, -22, 100]), kernel.heights([34], [-22])[0]];
  const seen = new Raycaster(sky, down).intersectObject(view.group).find(({ object }) => object.name === "terrain").distance;
  expect("the terrain", [seen, world.castRay(new RAPIER.Ray(sky, down), 200, true).timeOfImpact].map((drop) => Math.abs(100 - drop - height) < 1e-3), [true, true]);
  const opacities = view.group.children.filter(({ userData }) => userData.ghost).map(({ children }) => children[0].material.opacity);
  expect("ghosts are see-through", opacities.length > 0 && opacities.every((opacity) => opacity <= 0.3), true);

  const save = kernel.save();
  const { q, r } = kernel.tiles("trees")[3];
  await after("actor.Destroy low/A", "actor.Spawn box Box 50 0 8", `hex.RemoveTile trees ${q} ${r}`, "pawn.WalkTo 45 10 6");
  expectAt([30, 0, 5], undefined);
  expectAt([36, 0, 5], "low/B");
  expectAt([50, 0, 9], "box");

  // The rug's tip points south, and after a quarter turn east. Its package is of a cell that is far below by then.
  kernel.send({ kind: "move_actor", actor: "low/B", to: [40, -10, 56], rotation: [0, 0, Math.SQRT1_2, Math.SQRT1_2] });
  await after("pawn.Teleport 30 20 56");
  while (!view.group.getObjectByName("cells/z0.glb") || !world.castRay(new RAPIER.Ray(yUp([43, -10, 57]), down), 2, true)) await pause().then(() => world.step());
  await after();
  expect("its own cell is resident", kernel.cells()[0].resident, false);
  expectAt([43, -10, 56], "low/B");
  expectAt([40, -13, 56], undefined);
  expectAt([42, 0, 5], undefined);
  expectAt([50, 0, 9], undefined);
  expectAt([30, 20, 55], "high/A");
  gpu.shoot(view.group);
  expect("the textures, as rugs of any number of cells share one", gpu.holds().textures, textures);

  await kernel.load(save);
  await after();
  expectAt([30, 0, 5], "low/A");
  expectAt([36, 0, 5], "low/B");
  expectAt([43, -10, 56], undefined);
  expectAt([50, 0, 9], undefined);
  gpu.shoot(view.group);

  view.dispose();
  collision.dispose();
  box.geometry.dispose();
  expect("what is left", [view.group.children.length, world.colliders.len(), gpu.holds()], [0, 0, { geometries: 0, textures: threesOwnTextures, buffers: 0 }]);
  return "";
}

/** Returns what the page holds after the first climb, and after the last. */
export async function climb(folder, climbs) {
  const [view, gpu] = [await stream(folder, { terrain }), studio()];
  const { world } = await physics(view.kernel);
  const held = [];
  while (held.length < climbs) {
    for (const place of [[30, 0, 15], [30, 0, 35], [30, 20, 56], [160, 0, 35], [30, 0, 6]]) {
      for (let frames = 0; frames < 4 || !view.kernel.settled(); frames++) await pause().then(() => view.update(yUp(place), 0.25));
      world.step();
      gpu.shoot(view.group);
    }
    held.push({ ...gpu.holds(), colliders: world.colliders.len(), loads: view.kernel.stats().loads });
  }
  view.dispose();
  return JSON.stringify([held[0], held.at(-1)]);
}

/** The server fails the first two requests for a cell under `flaky`. */
export async function survive(flaky, newer) {
  const failure = (folder) => stream(folder).catch(({ code, message }) => `${code}: ${message}`);
  expect("a newer folder", await failure(newer), /^wrong_version: .*version 999.*upgrade/);
  expect("no folder", await failure("/nowhere"), /^unreadable: .*descriptor\.json.*404/);
  const [view, errors] = [await stream(flaky, { terrain }), []];
  const { world, collision } = await physics(view.kernel);
  await view.kernel.attach({ events: (events) => errors.push(...events.map(({ error }) => error).filter(Boolean)) });
  do await pause().then(() => view.update(yUp([30, 0, 6]), 0.1));
  while (!view.kernel.settled());
  expect("the failures", errors.join("\n"), /^cannot fetch .*cells\/z0\.glb.*404.*\n.*cells\/z0\.glb.*(damaged|changed).*$/);
  world.step();
  const floor = world.castRay(new RAPIER.Ray(yUp([30, 0, 6]), down), 2, true);
  expect("the cell in the end", [Boolean(view.group.getObjectByName("low/Mirrored")), collision.ownerOf(floor.collider)], [true, { actor: "low/A", cell: [0, 0, 0] }]);
  view.dispose();
  return "";
}
