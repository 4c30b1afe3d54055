/** @import { Group, Material } from "three" */
/** @import { Event, Kernel } from "../index.js" */
/** @import { Options } from "./index.js" */
import { Matrix4, Mesh, Quaternion, Vector3 } from "three";
import { Crowd } from "./crowd.js";
import { materialsOf, Models } from "./models.js";

/** @typedef {{ crowd: Crowd, prop: Mesh[], ghost: boolean, faded?: Material[][] }} Batch */

const ghostOpacity = 0.3;
const [matrix, offset, turn, scale] = [new Matrix4(), new Vector3(), new Quaternion(), new Vector3()];

/** @param {Material} material */
function seeThrough(material) {
  const { onBeforeCompile, customProgramCacheKey } = material;
  return Object.assign(material.clone(), { transparent: true, onBeforeCompile, customProgramCacheKey });
}

/** Draws the batches of hex layers, instanced. */
export class Scatter {
  #kernel;
  #parent;
  #options;
  /** @type {Models[]} */
  #models = [];
  /** Parallel to the world's meshes. @type {Mesh[][]} */
  #props = [];
  /** By handle. @type {Map<number, Batch>} */
  #batches = new Map();

  /** @param {Kernel} kernel @param {Group} parent @param {Options} options */
  constructor(kernel, parent, options) {
    this.#kernel = kernel;
    this.#parent = parent;
    this.#options = options;
  }

  /** Fetches the props. Each is one node, at the origin. */
  async start() {
    this.#props = await Promise.all(this.#kernel.world.meshes.map(async ({ prop }) => {
      const contents = await this.#kernel.read(prop);
      const models = new Models(contents, "prop", this.#options);
      this.#models.push(models);
      return models.adopt((await models.parse(contents.files[0])).scene).filter((surface) => surface instanceof Mesh);
    }));
  }

  /** @param {readonly Event[]} events */
  events(events) {
    for (const event of events) {
      const { kind } = event;
      if (kind === "cleared") this.#clear();
      else if (kind === "batch_created" && (!event.ghost || this.#options.ghosts)) this.#create(event);
      const batch = this.#batches.get(event.batch);
      if (!batch) continue;
      if (kind === "instances_added") add(batch.crowd, event);
      else if (kind === "instance_moved") batch.crowd.copy(event.index, event.from);
      else if (kind === "instances_removed") batch.crowd.resize(event.index);
      else if (kind === "batch_faded") fade(batch, event.value);
      else if (kind === "batch_removed") this.#remove(event.batch);
    }
  }

  /** @param {Event} event */
  #create({ batch: handle, layer, mesh, ghost, position: [x, y, z] }) {
    const [{ name, tint, cast_shadow }, prop] = [this.#kernel.world.layers[layer], this.#props[mesh]];
    const batch = { crowd: new Crowd(prop, Boolean(tint)), prop, ghost };
    for (const surface of batch.crowd.meshes) surface.castShadow &&= cast_shadow && !ghost;
    Object.assign(batch.crowd.group, { name, userData: { layer: name, mesh: this.#kernel.world.meshes[mesh].name, ghost } }).position.set(x, z, -y);
    this.#parent.add(batch.crowd.group);
    this.#batches.set(handle, batch);
    fade(batch, 1);
  }

  /** @param {number} handle */
  #remove(handle) {
    const batch = this.#batches.get(handle);
    this.#batches.delete(handle);
    batch?.crowd.dispose();
    for (const material of batch?.faded?.flat() ?? []) material.dispose();
  }

  #clear() {
    for (const handle of this.#batches.keys()) this.#remove(handle);
  }

  dispose() {
    this.#clear();
    for (const models of this.#models) models.dispose();
  }
}

/** @param {Crowd} crowd @param {Event} event */
function add(crowd, { index, instances: n, variations }) {
  crowd.resize(index + n.length / 8);
  for (let i = 0, at = 0; at < n.length; i++, at += 8) {
    offset.set(n[at], n[at + 2], -n[at + 1]);
    turn.set(n[at + 3], n[at + 5], -n[at + 4], n[at + 6]);
    scale.set(1, variations?.[4 * i] ?? 1, 1).multiplyScalar(n[at + 7]);
    crowd.set(index + i, matrix.compose(offset, turn, scale), variations?.subarray(4 * i + 1, 4 * i + 4));
  }
}

/** An opaque batch shares its prop's materials. @param {Batch} batch @param {number} value */
function fade(batch, value) {
  const opacity = batch.ghost ? ghostOpacity * value : value;
  for (const [i, mesh] of batch.crowd.meshes.entries()) {
    mesh.visible = opacity > 0;
    mesh.material = batch.prop[i].material;
    if (opacity === 1 || opacity === 0) continue;
    const faded = (batch.faded ??= batch.prop.map((surface) => materialsOf(surface).map(seeThrough)))[i];
    for (const [j, material] of materialsOf(batch.prop[i]).entries()) faded[j].opacity = material.opacity * opacity;
    mesh.material = Array.isArray(mesh.material) ? faded : faded[0];
  }
}
