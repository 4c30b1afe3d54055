import { Instances, TRANSFORM_FLOATS } from "../gl/mesh.js";

/** @import { Assets } from "../assets.js" */
/** @import { Mesh } from "../gl/mesh.js" */
/** @import { Draw, Style } from "../gl/renderer.js" */
/** @import * as wire from "../protocol.js" */

/** @typedef {{mesh: Mesh, look: boolean, solid: boolean, instances: Instances, actors: Int32Array, transforms: Float32Array, shown: Int32Array | null}} Group */
/** @typedef {{present: Uint8Array, version: number}} Presence Which actors stand where they were authored. */

/** @type {Style["tint"]} */
const COLLISION_TINT = [0.95, 0.55, 0.08, 1];

/** The placed meshes of a cell, a proxy or an actor, with one set of instances for each mesh. */
export class Content {
  ready = false;
  /** @type {Group[]} */
  #groups = [];
  #freed = false;
  #version = -1;

  /**
   * @param {Assets} assets
   * @param {Promise<{content: wire.Content, packet: wire.Packet<unknown>}>} source
   */
  constructor(assets, source) {
    void assets.load(async () => {
      const { content, packet } = await source;
      const groups = content.groups ?? [];
      const meshes = await assets.meshes(groups.map((group) => group.mesh));
      if (this.#freed) return;
      this.#groups = groups.map((group, i) => {
        const instances = new Instances(assets.gl, content.origin, group.mirrored);
        const transforms = packet.floats(group.transforms).slice();
        instances.set(transforms);
        return { mesh: meshes[i], look: group.look, solid: group.solid, instances, transforms, actors: packet.ints(group.actors).slice(), shown: null };
      });
      this.ready = true;
    });
  }

  /**
   * @param {Assets} assets
   * @param {string} path
   */
  static fetch(assets, path) {
    /** @type {Promise<wire.Packet<wire.Content>>} */
    const reply = assets.packet(path);
    return new Content(assets, reply.then((packet) => ({ content: packet.header, packet })));
  }

  /**
   * Leaves out the actors that are not present.
   * @param {Presence} presence
   */
  filter({ present, version }) {
    if (!this.ready || version === this.#version) return;
    this.#version = version;
    for (const group of this.#groups) {
      const before = group.shown ?? group.actors;
      const shown = group.actors.filter((actor) => present[actor] === 1);
      if (shown.length === before.length && shown.every((actor, i) => actor === before[i])) continue;
      group.shown = shown;
      group.instances.set(group.transforms.filter((_, i) => present[group.actors[Math.floor(i / TRANSFORM_FLOATS)]] === 1));
    }
  }

  /**
   * @param {Style} style
   * @param {boolean} collision Whether to draw that in place of looks.
   * @returns {Draw[]}
   */
  draws(style, collision) {
    const shown = collision ? { ...style, tint: style.tint ?? COLLISION_TINT } : style;
    return this.#groups.filter((group) => (collision ? group.solid : group.look)).map(({ mesh, instances }) => ({ mesh, instances, style: shown }));
  }

  free() {
    this.#freed = true;
    this.#groups.forEach((group) => group.instances.free());
    this.#groups = [];
  }
}
