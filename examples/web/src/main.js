import { open } from "staffa";
import { draw } from "staffa/three";
import { Avatar } from "./avatar.js";
import { Controls } from "./controls.js";
import { Game } from "./game.js";
import { Network } from "./network.js";
import { find, showError } from "./page.js";
import { connect } from "./panel.js";
import { looks, Scenery } from "./scenery.js";

/** After a pause the game catches up with no more seconds than this. */
const longestFrame = 0.25;

async function play() {
  const folder = new URLSearchParams(location.search).get("folder") ?? "./";
  const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
  const [network, controls, scenery, avatar] = [new Network(), new Controls(canvas), new Scenery(canvas), new Avatar()];

  // With floors, the kernel says when the player falls through one. A shipped game would do without.
  const kernel = await open(folder, { realTime: true, floors: true, fetch: network.fetch });
  const [game, view] = await Promise.all([Game.start(kernel), draw(kernel, looks)]);
  connect(game, network, folder);
  scenery.scene.add(view.group, avatar);
  avatar.scale.setScalar(kernel.world.body.height / 1.8);
  // The player starts by facing the middle of the level.
  const { bounds: { min, max }, start } = kernel.world;
  controls.yaw = Math.atan2(start[0] - (min[0] + max[0]) / 2, (min[1] + max[1]) / 2 - start[1]);
  avatar.rotation.y = controls.yaw + Math.PI;

  const tick = 1 / kernel.world.tick_rate;
  const before = game.character.feet.clone();
  let [last, owed] = [performance.now(), 0];
  scenery.renderer.setAnimationLoop(() => {
    const seconds = Math.min((performance.now() - last) / 1000, longestFrame);
    last = performance.now();
    for (owed += seconds; owed >= tick; owed -= tick) {
      before.copy(game.character.feet);
      game.tick(controls.read(tick));
    }
    avatar.position.lerpVectors(before, game.character.feet, owed / tick);
    avatar.pose(game, seconds);
    scenery.camera.follow(avatar.position, controls, game, view, seconds);
    avatar.visible = scenery.camera.reach > 0.8;
    view.update(scenery.camera);
    scenery.render(avatar.position);
  });
  // For the browser's console.
  Object.assign(window, { game, controls, scenery, view });
}

play().catch((error) => {
  find("#waiting").replaceChildren();
  showError(error);
});
