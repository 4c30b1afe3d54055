/** @import { Group } from "three" */
/** @import { Event, Package } from "../index.js" */
/** @import { Options } from "./index.js" */
import { Models } from "./models.js";

/** Shows each cell's proxy, at the level that the kernel says. */
export class Proxies {
  #parent;
  #options;
  /** @type {Map<Package, { levels: Group[], models: Models }>} */
  #prepared = new Map();
  /** By cell. @type {Map<string, Group>} */
  #shown = new Map();

  /** @param {Group} parent @param {Options} options */
  constructor(parent, options) {
    this.#parent = parent;
    this.#options = options;
  }

  /** @param {Package} pack */
  async prepare(pack) {
    const models = new Models(pack, "proxy", this.#options);
    const levels = await Promise.all(pack.files.map(async (file) => Object.assign((await models.parse(file)).scene, { name: file.path })));
    for (const level of levels) models.adopt(level);
    this.#prepared.set(pack, { levels, models });
  }

  /** @param {Package} pack */
  release(pack) {
    const proxy = this.#prepared.get(pack);
    this.#prepared.delete(pack);
    if (proxy?.levels.some((level) => level.parent)) this.#hide(`${pack.cell}`);
    proxy?.models.dispose();
  }

  /** @param {string} cell */
  #hide(cell) {
    this.#shown.get(cell)?.removeFromParent();
    this.#shown.delete(cell);
  }

  /** @param {readonly Event[]} events */
  events(events) {
    for (const { kind, cell, index } of events) {
      if (kind === "cleared") for (const shown of this.#shown.keys()) this.#hide(shown);
      if (kind === "proxy_shown" || kind === "proxy_hidden") this.#hide(`${cell}`);
      if (kind !== "proxy_shown") continue;
      const level = [...this.#prepared].find(([pack]) => !pack.signal.aborted && `${pack.cell}` === `${cell}`)?.[1].levels[index];
      if (!level) continue;
      this.#parent.add(level);
      this.#shown.set(`${cell}`, level);
    }
  }
}
