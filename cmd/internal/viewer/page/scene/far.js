import { Content } from "./content.js";

/** @import { Assets } from "../assets.js" */
/** @import { Draw, Style } from "../gl/renderer.js" */
/** @import { FarGroup } from "../protocol.js" */

/** The far view: coarse proxies of all that no cell or proxy shows. */
export class Far {
  /** Every part that has been fetched, by path. @type {Map<string, Content>} */
  #contents = new Map();
  /** @type {Content[]} */
  #drawn = [];

  /** @param {Assets} assets */
  constructor(assets) {
    this.assets = assets;
  }

  /**
   * The old parts stay until all that replaces them has arrived, so that nothing blinks.
   * @param {FarGroup[]} groups
   * @param {boolean} cellsReady Whether the page has every cell and proxy that the kernel shows.
   * @param {Style} style
   * @returns {Draw[]}
   */
  draws(groups, cellsReady, style) {
    const wanted = groups.flatMap(({ index, shown }) => setBits(shown).map((part) => this.#content(`far/${index}/${part}`)));
    const isReplaced = cellsReady && wanted.every((content) => content.ready);
    if (isReplaced || this.#drawn.some((content) => !content.ready) || !this.#drawn.length) this.#drawn = wanted;
    return this.#drawn.flatMap((content) => content.draws(style, false));
  }

  free() {
    this.#contents.forEach((content) => content.free());
  }

  /** @param {string} path */
  #content(path) {
    const content = this.#contents.get(path) ?? Content.fetch(this.assets, path);
    this.#contents.set(path, content);
    return content;
  }
}

/** @param {number} bits */
const setBits = (bits) => [...Array(32).keys()].filter((bit) => (bits >>> bit) & 1);
