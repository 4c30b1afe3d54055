// Holds staffa/three to what three's own loader and mixer make of the level that lit_test.go writes.
import { open } from "staffa";
import { draw } from "staffa/three";
import { AnimationMixer, OrthographicCamera, Scene, Vector3, WebGLRenderer } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { expect } from "./expect.js";

const size = 96;
const camera = new OrthographicCamera(-12, 12, 12, -12, 0, 50).rotateX(-Math.PI / 2);
camera.position.y = 20;

function picture(renderer, object) {
  renderer.render(new Scene().add(object), camera);
  const [gl, pixels] = [renderer.getContext(), new Uint8Array(4 * size * size)];
  gl.readPixels(0, 0, size, size, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return pixels;
}

/** Counts the pixels that differ by more than rounding. */
const differing = (a, b) => new Set([...a.keys()].filter((i) => Math.abs(a[i] - b[i]) > 3).map((i) => i >> 2)).size;

const lightsOf = (view) => view.group.getObjectsByProperty("isLight", true);
const shining = (view) => lightsOf(view).filter(({ intensity }) => intensity).map(({ name }) => name).sort();

export async function lit(folder, file) {
  const renderer = new WebGLRenderer();
  renderer.setSize(size, size);
  const source = await new GLTFLoader().loadAsync(file);
  const named = (name) => source.scene.getObjectByName(name);
  named("Hidden").visible = false; // three's loader does not read KHR_node_visibility.
  const mixer = new AnimationMixer(source.scene);
  for (const clip of source.animations) if (!clip.name.startsWith("Waits")) mixer.clipAction(clip).play();

  const kernel = await open(folder);
  const view = await draw(kernel);
  let before;
  async function expectSame(when, ...lines) {
    for (const line of lines) await kernel.do(line);
    view.update(camera);
    mixer.setTime(kernel.tick / kernel.world.tick_rate);
    const wanted = picture(renderer, source.scene);
    expect(`the pixels that differ ${when}`, differing(picture(renderer, view.group), wanted), 0);
    if (before) expect(`that the picture has changed ${when}`, differing(before, wanted) > 20, true);
    before = wanted;
  }
  await expectSame("at the start", "sim.Settle");
  await expectSame("as the clips play", "sim.Step 0.7s");
  await expectSame("in their second round", "sim.Step 1.9s");

  const programs = renderer.info.programs.length;
  const count = lightsOf(view).length;
  kernel.send({ kind: "destroy_actor", actor: "Torch" });
  named("Torch").intensity = 0;
  await expectSame("without the torch", "sim.Step 1");
  kernel.send({ kind: "reset_region", region: "hall" });
  named("Torch").intensity = 40;
  await expectSame("after a reset", "sim.Settle");
  kernel.send({ kind: "move_actor", actor: "Torch", to: [-6, 6, 2] });
  named("Torch").position.set(-6, 2, -6);
  await expectSame("with the torch moved", "sim.Step 1");
  const [x, y, z] = kernel.actor("Flag").position;
  kernel.send({ kind: "move_actor", actor: "Flag", to: [x, y + 3, z] });
  named("Pole").position.z -= 3;
  await expectSame("with the skin moved", "sim.Step 1");
  expect("the lights and the shaders", [lightsOf(view).length, renderer.info.programs.length], [count, programs]);

  const few = await draw(kernel, { lights: { limit: 1 } });
  few.update(new Vector3(-6, 2, -6));
  expect("the lights near the torch", shining(few), ["Spot", "Sun", "Torch"]);
  few.update(new Vector3(9, 2, 9));
  expect("the lights near the lantern", shining(few), ["Lantern", "Spot", "Sun"]);
  const none = await draw(kernel, { lights: false });
  expect("the lights that were left out", lightsOf(none).length, 0);
  for (const each of [view, few, none]) each.dispose();
  expect("the lights at the end", lightsOf(view).length, 0);
  kernel.close();
  return "";
}
