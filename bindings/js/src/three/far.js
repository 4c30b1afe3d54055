/** @import { Group } from "three" */
/** @import { Event, Kernel } from "../index.js" */
/** @import { Options } from "./index.js" */
import { Models } from "./models.js";

/**
 * A file of the far view.
 * @typedef {object} Load
 * @property {AbortController} abort
 * @property {boolean} ended
 * @property {number} retryAt Infinite unless it has failed.
 * @property {Group} [scene] It has a child for each part.
 * @property {Models} [models]
 */

/** In milliseconds: how often it looks at where the pawns are, and how long a file that failed is left empty. */
const [lookInterval, retryWait] = [250, 4000];

/** The kinds of event after which the far view may differ. */
const changing = /^(cleared|unloaded|(cell|proxy|load)_)/;

/** Shows all of the level that no cell or proxy does. */
export class Far {
  #kernel;
  #parent;
  #options;
  /** By group. @type {Map<number, Load>} */
  #loads = new Map();
  #lookAt = 0;
  #disposed = false;

  /** @param {Kernel} kernel @param {Group} parent @param {Options} options */
  constructor(kernel, parent, options) {
    this.#kernel = kernel;
    this.#parent = parent;
    this.#options = options;
  }

  /** @param {readonly Event[]} events */
  events(events) {
    if (events.some(({ kind }) => changing.test(kind))) this.#refresh();
  }

  update() {
    if (performance.now() >= this.#lookAt) this.#refresh();
  }

  #refresh() {
    if (this.#disposed) return;
    const now = performance.now();
    this.#lookAt = now + lookInterval;
    this.#free((load) => now >= load.retryAt);
    const loaded = [...this.#loads].filter(([, load]) => load.ended).map(([index]) => index);
    const wanted = new Map(this.#kernel.far(loaded).map(({ index, shown }) => [index, shown]));
    this.#free((_, index) => !wanted.has(index));
    for (const [index, shown] of wanted) {
      const { scene } = this.#loads.get(index) ?? this.#start(index);
      scene?.children.forEach((part, i) => (part.visible = Boolean(shown & (1 << i))));
      if (!shown) scene?.removeFromParent();
      else if (scene && !scene.parent) this.#parent.add(scene);
    }
  }

  /** @param {number} index */
  #start(index) {
    /** @type {Load} */
    const load = { abort: new AbortController(), ended: false, retryAt: Infinity };
    this.#loads.set(index, load);
    this.#read(index, load)
      .catch(() => (load.retryAt = performance.now() + retryWait))
      .then(() => {
        load.ended = true;
        if (!load.abort.signal.aborted) this.#refresh();
      })
      .catch(() => this.dispose()); // The game has closed the kernel.
    return load;
  }

  /** @param {number} index @param {Load} load */
  async #read(index, load) {
    const contents = await this.#kernel.read(this.#kernel.world.far[index], load.abort.signal);
    const models = new Models(contents, "proxy", this.#options);
    const { scene } = await models.parse(contents.files[0]);
    if (load.abort.signal.aborted) return;
    // A hidden part lies where the player is, and must not stop a game's rays.
    for (const surface of models.adopt(scene)) surface.raycast = () => {};
    scene.name = contents.files[0].path;
    Object.assign(load, { scene, models });
  }

  /** @param {(load: Load, index: number) => boolean} isNeedless */
  #free(isNeedless) {
    for (const [index, load] of this.#loads) {
      if (!isNeedless(load, index)) continue;
      this.#loads.delete(index);
      load.abort.abort();
      load.scene?.removeFromParent();
      load.models?.dispose();
    }
  }

  dispose() {
    this.#disposed = true;
    this.#free(() => true);
  }
}
