import { Content } from "./content.js";
import { Far } from "./far.js";
import { pathOf } from "./flip.js";

/** @import { Assets } from "../assets.js" */
/** @import { Draw, Style } from "../gl/renderer.js" */
/** @import { Event, Packet, Pose, Status, Vec3, World } from "../protocol.js" */
/** @import { Flip } from "./flip.js" */

/** Proxies lean to the legend's blue, so that a swap can be seen. @type {Style["tint"]} */
const PROXY_TINT = [0.16, 0.36, 0.9, 0.2];
/** The far view leans to its grey. @type {Style["tint"]} */
const FAR_TINT = [0.45, 0.5, 0.58, 0.3];

/** The level as the kernel shows it: cells, proxies, the far view, and actors that were moved or spawned. */
export class Level {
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
    this.actors = { present: new Uint8Array(world.actors), poses: /** @type {Map<number, Pose>} */ (new Map()), version: 0 };
    this.far = new Far(assets);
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
        for (const actor of packet.ints(event.actors)) this.actors.present[actor] = Number(event.kind === "actors_present");
        return void this.actors.version++;
      case "loose_placed":
        this.#drop(event.name);
        return void this.#loose.set(event.name, { cell: event.cell, content: new Content(this.assets, Promise.resolve({ content: event.content, packet })) });
      case "loose_removed":
        return this.#drop(event.name);
    }
  }

  /** @param {Pose[]} poses */
  pose(poses) {
    if (poses.length + this.actors.poses.size === 0) return;
    this.actors.poses = new Map(poses.map((pose) => [pose.actor, pose]));
    this.actors.version++;
  }

  /**
   * @param {(cell: Vec3) => boolean} isVisible
   * @param {Status} status
   * @param {Flip | null} flipped
   * @param {boolean} collision
   * @returns {Draw[]}
   */
  draws(isVisible, { far, debug_draw: tinted }, flipped, collision) {
    const cellsReady = this.#fetchWanted(flipped);
    const { planned } = this;
    this.persistent.place(this.actors);
    const lists = [this.persistent.draws({ planned }, collision)];
    for (const [cell, path] of this.#drawn) {
      const content = this.#content(path);
      const proxy = path.startsWith("proxies");
      // A cell that only stands in for its proxy keeps the actors that it had.
      if (!proxy && path === this.#shown.get(cell)) content.place(this.actors);
      lists.push(content.draws({ planned, tint: proxy && tinted && cell !== flipped?.cell ? PROXY_TINT : undefined }, collision));
    }
    for (const { cell, content } of this.#loose.values()) {
      if (!cell || isVisible(cell)) lists.push(content.draws({}, collision));
    }
    if (!collision) lists.push(this.far.draws(far ?? [], cellsReady, { planned, tint: tinted ? FAR_TINT : undefined }));
    return lists.flat();
  }

  free() {
    this.#clear();
    this.persistent.free();
    this.far.free();
    this.#contents.forEach((content) => content.free());
  }

  /**
   * Fetches what is shown or held, and lets go of the rest. It reports whether each cell that shows has something to draw.
   * @param {Flip | null} flipped
   */
  #fetchWanted(flipped) {
    const shown = new Map(this.#shown);
    if (flipped) shown.set(flipped.cell, pathOf(flipped));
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
    return this.#drawn.size === shown.size;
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
    this.actors.present.fill(0);
    this.actors.version++;
  }
}
