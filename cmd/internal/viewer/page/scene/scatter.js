import { Instances, TRANSFORM_FLOATS } from "../gl/mesh.js";

/** @import { Assets } from "../assets.js" */
/** @import { Mesh } from "../gl/mesh.js" */
/** @import { Draw, Style } from "../gl/renderer.js" */
/** @import { BatchEvent, BatchID, Event, Packet, World } from "../protocol.js" */

/** @typedef {{id: BatchID, transforms: Float32Array, tints: Float32Array, opacity: number, instances: Instances, stale: boolean}} Batch */

/** An offset, a quaternion and a scale. */
const INSTANCE_FLOATS = 8;
/** A stretch and a tint. */
const VARIATION_FLOATS = 4;
const GHOST_OPACITY = 0.38;
/** @type {Style["tint"]} */
const GHOST_TINT = [0.75, 0.9, 1, 0.85];

/** The kernel's instance batches. Each is one draw. */
export class Scatter {
  /** @type {Map<string, Batch>} */
  #batches = new Map();
  /** @type {Mesh[]} */
  #props = [];

  /**
   * @param {World} world
   * @param {Assets} assets
   */
  constructor(world, assets) {
    this.gl = assets.gl;
    this.layers = world.layers ?? [];
    void assets.load(async () => void (this.#props = await assets.meshes(world.props ?? [])));
  }

  get counts() {
    let instances = 0;
    for (const batch of this.#batches.values()) instances += batch.transforms.length / TRANSFORM_FLOATS;
    return { instances, batches: this.#batches.size };
  }

  /**
   * @param {Event} event
   * @param {Packet<unknown>} packet
   */
  apply(event, packet) {
    if (event.kind === "cleared") this.free();
    if (!("batch" in event)) return;
    const id = event.batch;
    const key = `${id.layer} ${id.chunk.q} ${id.chunk.r} ${id.mesh} ${id.ghost} ${id.storey?.cell} ${id.storey?.sheet}`;
    const batch = this.#batches.get(key);
    if (event.kind === "batch_created") {
      const instances = new Instances(this.gl, event.origin);
      this.#batches.set(key, { id, transforms: new Float32Array(), tints: new Float32Array(), opacity: 1, instances, stale: true });
    } else if (!batch) {
      throw new Error(`The stream sent ${event.kind} for a batch that it never created; reload the page.`);
    } else if (event.kind === "batch_removed") {
      batch.instances.free();
      this.#batches.delete(key);
    } else if (event.kind === "batch_faded") {
      batch.opacity = event.opacity;
    } else {
      const added = unpacked(packet.floats(event.instances), packet.floats(event.variations));
      batch.transforms = edited(batch.transforms, TRANSFORM_FLOATS, event, added.transforms);
      batch.tints = edited(batch.tints, 3, event, added.tints);
      batch.stale = true;
    }
  }

  /** @returns {Draw[]} */
  draws() {
    return [...this.#batches.values()].flatMap((batch) => {
      const { id, opacity, instances } = batch;
      const mesh = this.#props[id.mesh];
      if (!mesh || opacity === 0) return [];
      if (batch.stale) instances.set(batch.transforms);
      if (batch.stale && batch.tints.length > 0) instances.setTints(batch.tints);
      batch.stale = false;
      const style = id.ghost
        ? { opacity: GHOST_OPACITY * opacity, tint: GHOST_TINT, shadowless: true }
        : { opacity, variety: this.layers[id.layer].tint ? 0 : 0.45, shadowless: !this.layers[id.layer].cast_shadow || opacity < 0.5 };
      return [{ mesh, instances, style }];
    });
  }

  free() {
    this.#batches.forEach((batch) => batch.instances.free());
    this.#batches.clear();
  }
}

/**
 * @param {Float32Array} values Some floats for each instance of a batch.
 * @param {number} floats How many.
 * @param {BatchEvent} event
 * @param {number[]} added The floats of the instances that it adds.
 */
function edited(values, floats, event, added) {
  const at = floats * event.index;
  if (event.kind === "instances_removed") return values.subarray(0, at);
  if (event.kind === "instance_moved") return values.copyWithin(at, floats * event.from, floats * (event.from + 1));
  const grown = new Float32Array(values.length + added.length);
  grown.set(values);
  grown.set(added, values.length);
  return grown;
}

/**
 * @param {Float32Array} instances
 * @param {Float32Array} variations
 */
function unpacked(instances, variations) {
  const transforms = [];
  const tints = [];
  for (let i = 0; i * INSTANCE_FLOATS < instances.length; i++) {
    const [stretch = 1, ...tint] = variations.subarray(i * VARIATION_FLOATS, (i + 1) * VARIATION_FLOATS);
    transforms.push(...transformOf(instances.subarray(i * INSTANCE_FLOATS, (i + 1) * INSTANCE_FLOATS), stretch));
    tints.push(...tint);
  }
  return { transforms, tints };
}

/**
 * @param {Float32Array} instance
 * @param {number} stretch
 */
function transformOf([east, north, up, x, y, z, w, scale], stretch) {
  const s = 2 * scale;
  return [
    ...[scale - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)],
    ...[s * (x * y - z * w), scale - s * (x * x + z * z), s * (y * z + x * w)],
    ...[s * (x * z + y * w), s * (y * z - x * w), scale - s * (x * x + y * y)].map((part) => part * stretch),
    ...[east, north, up],
  ];
}
