import { Content } from "./content.js";

/** @import { Assets } from "../assets.js" */
/** @import { Draw, Style } from "../gl/renderer.js" */
/** @import { World } from "../protocol.js" */

/** @type {Style["tint"][]} */
const TINTS = [
  [0.95, 0.42, 0.1, 0.4],
  [0.05, 0.5, 0.62, 0.4],
];

/** The whole level as authored, with neighbouring cells in different tints. */
export class Preview {
  /**
   * @param {World} world
   * @param {Assets} assets
   */
  constructor(world, assets) {
    this.parts = world.cells.map(({ id }, i) => ({ content: Content.fetch(assets, `cells/${i}`), tint: TINTS[(id[0] + id[1] + id[2]) & 1] }));
    this.parts.push({ content: Content.fetch(assets, "persistent"), tint: undefined });
  }

  /**
   * @param {boolean} collision
   * @returns {Draw[]}
   */
  draws(collision) {
    return this.parts.flatMap(({ content, tint }) => content.draws({ tint }, collision));
  }

  free() {
    this.parts.forEach(({ content }) => content.free());
  }
}
