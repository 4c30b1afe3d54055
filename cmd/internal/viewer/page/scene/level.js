import { Content } from "./content.js";

/** @import { Assets } from "../assets.js" */
/** @import { Draw, Style } from "../gl/renderer.js" */
/** @import { Event, Packet, Vec3, World } from "../protocol.js" */

/** Proxies lean to the legend's blue, so that a swap can be seen. @type {Style["tint"]} */
const PROXY_TINT = [0.16, 0.36, 0.9, 0.2];

/** The level as the kernel shows it: cells, proxies, and actors that were moved or spawned. */
export class Level {
  /** A cell that is drawn in one form whatever the kernel shows: 0 is full, and 1 its finest proxy. @type {{cell: number, form: number} | null} */
  flipped = null;
  /** What has been fetched, by path. @type {Map<string, Content>} */
  #contents = new Map();
  /** The path that each shown cell should draw. @type {Map<number, string>} */
  #shown = new Map();
  /** The path that each cell drew last, which stands in while the next is fetched. @type {Map<number, string>} */
  #drawn = new Map();
  /** The paths of the cells whose packages the kernel holds. @type {Set<string>} */
  #held = new Set();
  /** @type {Map<string, {cell: Vec3 | null, content: Content}>} */
  #loose = new Map();

  /**
   * @param {World} world
   * @param {Assets} assets
   */
  constructor(world, assets) {
    this.assets = assets;
    this.planned = world.ground === "level";
    this.presence = { present: new Uint8Array(world.actors), version: 0 };
    this.persistent = Content.fetch(assets, "persistent");
  }

  /**
   * @param {Event} event
   * @param {Packet<unknown>} packet
   */
  apply(event, packet) {
    switch (event.kind) {
      case "cleared":
        return this.#clear();
      case "load_requested":
        if (!event.proxy) this.#held.add(`cells/${event.cell}`);
        return;
      case "unloaded":
      case "load_cancelled":
        if (!event.proxy) this.#held.delete(`cells/${event.cell}`);
        return;
      case "cell_shown":
        return void this.#shown.set(event.cell, `cells/${event.cell}`);
      case "proxy_shown":
        return void this.#shown.set(event.cell, `proxies/${event.cell}/${event.level}`);
      case "cell_hidden":
      case "proxy_hidden":
        return void this.#shown.delete(event.cell);
      case "actors_present":
      case "actors_absent":
        for (const actor of packet.ints(event.actors)) this.presence.present[actor] = Number(event.kind === "actors_present");
        return void this.presence.version++;
      case "loose_placed":
        this.#drop(event.name);
        return void this.#loose.set(event.name, { cell: event.cell, content: new Content(this.assets, Promise.resolve({ content: event.content, packet })) });
      case "loose_removed":
        return this.#drop(event.name);
    }
  }

  /**
   * @param {(cell: Vec3) => boolean} isVisible
   * @param {boolean} tintProxies
   * @param {boolean} collision
   * @returns {Draw[]}
   */
  draws(isVisible, tintProxies, collision) {
    this.#fetchWanted();
    const { planned } = this;
    this.persistent.filter(this.presence);
    const lists = [this.persistent.draws({ planned }, collision)];
    for (const [cell, path] of this.#drawn) {
      const content = this.#content(path);
      const proxy = path.startsWith("proxies");
      // A cell that only stands in for its proxy keeps the actors that it had.
      if (!proxy && path === this.#shown.get(cell)) content.filter(this.presence);
      lists.push(content.draws({ planned, tint: proxy && tintProxies && cell !== this.flipped?.cell ? PROXY_TINT : undefined }, collision));
    }
    for (const { cell, content } of this.#loose.values()) {
      if (!cell || isVisible(cell)) lists.push(content.draws({}, collision));
    }
    return lists.flat();
  }

  free() {
    this.#clear();
    this.persistent.free();
    this.#contents.forEach((content) => content.free());
  }

  /** Fetches what is shown or held, and lets go of the rest. */
  #fetchWanted() {
    const shown = new Map(this.#shown);
    if (this.flipped) {
      const { cell, form } = this.flipped;
      shown.set(cell, form === 0 ? `cells/${cell}` : `proxies/${cell}/${form - 1}`);
    }
    for (const cell of this.#drawn.keys()) {
      if (!shown.has(cell)) this.#drawn.delete(cell);
    }
    for (const [cell, path] of shown) {
      if (this.#content(path).ready) this.#drawn.set(cell, path);
    }
    this.#held.forEach((path) => this.#content(path));
    const wanted = new Set([...this.#held, ...shown.values(), ...this.#drawn.values()]);
    for (const [path, content] of this.#contents) {
      if (wanted.has(path)) continue;
      content.free();
      this.#contents.delete(path);
    }
  }

  /** @param {string} path */
  #content(path) {
    const content = this.#contents.get(path) ?? Content.fetch(this.assets, path);
    this.#contents.set(path, content);
    return content;
  }

  /** @param {string} name */
  #drop(name) {
    this.#loose.get(name)?.content.free();
    this.#loose.delete(name);
  }

  #clear() {
    this.#shown.clear();
    this.#held.clear();
    [...this.#loose.keys()].forEach((name) => this.#drop(name));
    this.presence.present.fill(0);
    this.presence.version++;
  }
}
