/** @import { Group, Light } from "three" */
/** @import { GLTFParser } from "three/addons/loaders/GLTFLoader.js" */
/** @import { Part } from "../hosts/table.js" */
/** @import { Options } from "./index.js" */
/** @import { Node } from "./nodes.js" */
import { DirectionalLight, PointLight, SpotLight, Vector3 } from "three";

const defaultLimit = 16;
/** The fewest lights that a pool grows to while the game runs. */
const firstGrowth = 4;

/**
 * Reads the light of a part's node, if it has one that shines.
 * @param {GLTFParser} parser @param {Node[]} nodes @param {Part} part @returns {Promise<Light> | undefined}
 */
export function lightOf(parser, nodes, part) {
  const node = nodes[part.node];
  const index = node.definition.extensions?.KHR_lights_punctual?.light;
  // A hidden node has a look only if the world file overrules that.
  if (index === undefined || part.isGpuInstance || (node.hidden && part.look < 0)) return undefined;
  return parser.getDependency("light", index).then((light) => light.clone());
}

/** @param {Light} light */
const rangeOf = (light) => (light instanceof PointLight || light instanceof SpotLight ? light.distance : 0);

/** The scene's lights of one type. Each stands in for one of the level's, or is dark. */
class Pool {
  /** The level's lights that are on. @type {Set<Light>} */
  shining = new Set();
  /** How many of the level's lights are loaded, on or off. */
  loaded = 0;
  /** @type {{ light: Light, source?: Light }[]} */
  slots = [];

  /** @param {Light} example @param {number} size @param {Group} parent */
  grow(example, size, parent) {
    while (this.slots.length < size) {
      const light = Object.assign(example.clone(), { intensity: 0 });
      if (light instanceof DirectionalLight || light instanceof SpotLight) light.clear().add(light.target);
      parent.add(light);
      this.slots.push({ light });
    }
  }

  /** Gives the slots to the lights whose reach is nearest. @param {Vector3} eye */
  assign(eye) {
    const waiting = new Set(this.shining.size > this.slots.length ? this.#nearest(eye) : this.shining);
    // A light keeps its slot, and so whatever the game has set there, such as shadows.
    const free = this.slots.filter(({ source }) => !source || !waiting.delete(source));
    const newcomers = [...waiting];
    for (const slot of free) slot.source = newcomers.shift();
    for (const { light, source } of this.slots) imitate(light, source);
  }

  /** @param {Vector3} eye */
  #nearest(eye) {
    const ranked = [...this.shining].map((light) => ({ light, gap: light.position.distanceTo(eye) - rangeOf(light) }));
    return ranked.sort((a, b) => a.gap - b.gap).slice(0, this.slots.length).map(({ light }) => light);
  }
}

/** @param {Light} light @param {Light | undefined} source */
function imitate(light, source) {
  light.name = source?.name ?? "";
  light.intensity = source?.intensity ?? 0;
  if (!source) return;
  light.color.copy(source.color);
  light.position.copy(source.position);
  light.quaternion.copy(source.quaternion);
  if (light instanceof PointLight || light instanceof SpotLight) light.distance = rangeOf(source);
  if (light instanceof SpotLight && source instanceof SpotLight) {
    light.angle = source.angle;
    light.penumbra = source.penumbra;
  }
}

/**
 * Shows the level's lights. three compiles every material again when the number of lights changes, so the scene has a
 * pool of each type that never shrinks: a light that goes is only made dark.
 */
export class Lights {
  #parent;
  #limit;
  /** By type. @type {Map<string, Pool>} */
  #pools = new Map();
  #eye = new Vector3();
  #started = false;
  #changed = false;

  /** @param {Group} parent @param {Options} options */
  constructor(parent, { lights }) {
    this.#parent = parent;
    this.#limit = lights === false ? 0 : (lights?.limit ?? defaultLimit);
  }

  /** Makes room for a light, which is off. Its `position` and `quaternion` say where it is. @param {Light} source */
  add(source) {
    const pool = this.#pools.get(source.type) ?? new Pool();
    this.#pools.set(source.type, pool);
    pool.loaded++;
    if (pool.loaded > pool.slots.length) {
      // Once the game runs, each growth is a hitch, so it leaves room for more. Suns seldom come in numbers.
      const isExact = !this.#started || source instanceof DirectionalLight;
      const size = isExact ? pool.loaded : Math.max(firstGrowth, 2 * pool.slots.length);
      pool.grow(source, Math.min(size, this.#limit), this.#parent);
    }
    /** @param {boolean} on */
    const turn = (on) => {
      pool.shining[on ? "add" : "delete"](source);
      this.#changed = true;
    };
    return {
      turn,
      dispose() {
        turn(false);
        pool.loaded--;
      },
    };
  }

  /** @param {Vector3} [eye] Where the camera is, if that is known. */
  update(eye) {
    const hasMoved = eye !== undefined && !eye.equals(this.#eye);
    if (eye) this.#eye.copy(eye);
    for (const pool of this.#pools.values()) {
      if (this.#changed || (hasMoved && pool.shining.size > pool.slots.length)) pool.assign(this.#eye);
    }
    this.#changed = false;
    this.#started = true;
  }

  dispose() {
    for (const { slots } of this.#pools.values()) for (const { light } of slots) light.removeFromParent().dispose();
    this.#pools.clear();
    this.#limit = 0;
  }
}
