import { Content } from "./content.js";
import { pathOf } from "./flip.js";

/** @import { Assets } from "../assets.js" */
/** @import { Draw, Style } from "../gl/renderer.js" */
/** @import { World } from "../protocol.js" */
/** @import { Flip } from "./flip.js" */

/** @type {Style["tint"][]} */
const TINTS = [
  [0.95, 0.42, 0.1, 0.4],
  [0.05, 0.5, 0.62, 0.4],
];

/** The whole level as authored, with neighbouring cells in different tints. */
export class Preview {
  /** The forms that cells have been flipped to, by path. @type {Map<string, Content>} */
  #forms = new Map();

  /**
   * @param {World} world
   * @param {Assets} assets
   */
  constructor(world, assets) {
    this.assets = assets;
    this.parts = world.cells.map(({ id }, i) => ({ content: Content.fetch(assets, `cells/${i}`), tint: TINTS[(id[0] + id[1] + id[2]) & 1] }));
    this.parts.push({ content: Content.fetch(assets, "persistent"), tint: undefined });
  }

  /**
   * @param {Flip | null} flipped
   * @param {boolean} collision
   * @returns {Draw[]}
   */
  draws(flipped, collision) {
    const form = flipped && this.#form(pathOf(flipped));
    return this.parts.flatMap(({ content, tint }, cell) => {
      return form?.ready && cell === flipped?.cell ? form.draws({}, collision) : content.draws({ tint }, collision);
    });
  }

  /** @param {string} path */
  #form(path) {
    const content = this.#forms.get(path) ?? Content.fetch(this.assets, path);
    this.#forms.set(path, content);
    return content;
  }

  free() {
    this.parts.forEach(({ content }) => content.free());
    this.#forms.forEach((content) => content.free());
  }
}
