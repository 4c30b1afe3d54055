// Compares the outline of a streamed level with that of the whole.
import { draw, stream } from "staffa/three";
import { MeshBasicMaterial, PerspectiveCamera, Raycaster, Scene, Vector3, WebGLRenderer } from "three";
import { open } from "staffa";
import { expect, pause } from "./expect.js";

const [width, height] = [320, 240];
const renderer = new WebGLRenderer();
renderer.setSize(width, height);

/** Returns whether something shows in each pixel. */
function outline(object, camera) {
  const scene = Object.assign(new Scene().add(object), { overrideMaterial: new MeshBasicMaterial({ side: 2 }) });
  renderer.render(scene, camera);
  const [gl, pixels] = [renderer.getContext(), new Uint8Array(4 * width * height)];
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return pixels.filter((_, i) => i % 4 === 0).map((red) => red > 0);
}

/** The intersection of two objects' outlines, over their union. */
export function overlap(a, b, camera) {
  const [first, second] = [outline(a, camera), outline(b, camera)];
  return first.filter((shows, i) => shows && second[i]).length / first.filter((shows, i) => shows || second[i]).length;
}

export function cameraAt(eye, target) {
  const camera = new PerspectiveCamera(60, width / height, 0.5, 5000);
  camera.position.set(...eye);
  camera.lookAt(...target);
  return camera;
}

/** Streams round a camera until the kernel and the far view want nothing more. */
export async function settle(view, camera) {
  for (let calm = 0; calm < 20; ) {
    await pause();
    view.update(camera, 0.05);
    const drawn = view.group.children.map(({ name }) => view.kernel.world.far.findIndex(({ files }) => files[0] === name));
    const isWhole = view.kernel.far([...view.kernel.world.far.keys()]).every(({ index, shown }) => !shown || drawn.includes(index));
    calm = view.kernel.settled() && isWhole ? calm + 1 : 0;
  }
}

const withoutForest = (group) => group.remove(...group.children.filter(({ userData }) => userData.layer));

/** Returns, from the foot and the top of a tower, its overlap with the far view and without. */
export async function wholeTower(folder) {
  const bands = ["full", "preload", "hlod"].flatMap((band) => [`streaming.${band}.below=99`, `streaming.${band}.above=99`]);
  const kernel = await open(folder, { sets: [...bands, "streaming.unload.below=100", "streaming.unload.above=100"] });
  await kernel.do("sim.Settle");
  const whole = await draw(kernel, { terrain: false });
  const top = kernel.world.bounds.max[2];
  const overlaps = [];
  for (const camera of [cameraAt([90, 5, 0], [0, top / 3, 0]), cameraAt([90, top, 0], [0, (2 * top) / 3, 0])]) {
    for (const far of [true, false]) {
      const view = await stream(folder, { terrain: false, sets: [`streaming.far=${far}`] });
      await settle(view, camera);
      overlaps.push(overlap(withoutForest(view.group), withoutForest(whole.group), camera));
      view.dispose();
    }
  }
  whole.dispose();
  kernel.close();
  return JSON.stringify(overlaps);
}

/** With a small radius, each place in the level's bounds has one layer of ground, wherever the camera goes. */
export async function wholeTerrain(folder) {
  const view = await stream(folder, { terrain: { spacing: 0.1, radius: 4 } });
  const { min, max } = view.kernel.world.bounds;
  for (const eye of [[min[0], 5, -min[1]], [max[0], 5, -max[1]]]) {
    for (let frame = 0; frame < 100; frame++) view.update(new Vector3(...eye), 0.01);
    view.group.updateMatrixWorld();
    const ground = view.group.children.filter(({ name }) => name === "terrain");
    for (let i = 0; i < 50; i++) {
      const [x, y] = [0, 1].map((axis) => min[axis] + (max[axis] - min[axis]) * (((i + 0.3) * [0.755, 0.57][axis]) % 1));
      const hits = new Raycaster(new Vector3(x, 500, -y), new Vector3(0, -1, 0)).intersectObjects(ground);
      expect(`the layers of ground at ${x}, ${y}`, hits.length, 1);
      expect("its height", Math.abs(hits[0].point.y - view.kernel.heights([x], [y])[0]) < 0.1, true);
    }
    expect("the patches are few", ground.length < 100, true);
  }
  view.dispose();
  return "";
}
