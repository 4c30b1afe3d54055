import { Instances, TRANSFORM_FLOATS } from "../gl/mesh.js";
import { add, rotate, sub } from "../math.js";

/** @import { Assets } from "../assets.js" */
/** @import { Mesh } from "../gl/mesh.js" */
/** @import { Draw, Style } from "../gl/renderer.js" */
/** @import * as wire from "../protocol.js" */

/** @typedef {{mesh: Mesh, look: boolean, solid: boolean, instances: Instances, actors: Int32Array, transforms: Float32Array, shown: Int32Array | null, posed: boolean}} Group */
/**
 * @typedef {object} Actors
 * @property {Uint8Array | null} present Which are drawn with their cells; null for all.
 * @property {Map<number, wire.Pose>} poses Of those that clips move.
 * @property {number} version It changes when they do.
 */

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
        return { mesh: meshes[i], look: group.look, solid: group.solid, instances, transforms, actors: packet.ints(group.actors).slice(), shown: null, posed: false };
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
   * Leaves out the actors that are not present, and puts those that clips move where they are.
   * @param {Actors} actors
   */
  place({ present, poses, version }) {
    if (!this.ready || version === this.#version) return;
    this.#version = version;
    /** @type {(actor: number) => boolean} */
    const isPresent = (actor) => !present || present[actor] === 1;
    for (const group of this.#groups) {
      const before = group.shown ?? group.actors;
      const shown = group.actors.filter(isPresent);
      const posed = poses.size > 0 && shown.some((actor) => poses.has(actor));
      const isSame = shown.length === before.length && shown.every((actor, i) => actor === before[i]);
      if (isSame && !posed && !group.posed) continue;
      group.shown = shown;
      group.posed = posed;
      const transforms = posed ? posedTransforms(group, poses) : group.transforms;
      group.instances.set(transforms.filter((_, i) => isPresent(group.actors[Math.floor(i / TRANSFORM_FLOATS)])));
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

/**
 * @param {Group} group
 * @param {Actors["poses"]} poses
 */
function posedTransforms({ actors, transforms, instances: { origin } }, poses) {
  const posed = transforms.slice();
  actors.forEach((actor, i) => {
    const pose = poses.get(actor);
    if (!pose) return;
    const first = i * TRANSFORM_FLOATS;
    /** @type {(at: number) => wire.Vec3} */
    const vector = (at) => [transforms[first + at], transforms[first + at + 1], transforms[first + at + 2]];
    for (const axis of [0, 3, 6]) posed.set(rotate(pose.turn, vector(axis)), first + axis);
    const position = add(rotate(pose.turn, add(origin, vector(9))), pose.shift);
    posed.set(sub(position, origin), first + 9);
  });
  return posed;
}
