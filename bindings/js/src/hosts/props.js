/** @import { Event, Kernel, SolidProp } from "../index.js" */

/** The metres along the side of a square whose props are asked for at once. */
const size = 16;
/** How far from the origin a world goes. */
const farthest = 1e7;

/** @param {SolidProp} prop */
const idOf = ({ layer, q, r, floor }) => `${q},${r},${floor},${layer}`;

/**
 * Keeps the solid props round some places. It asks the kernel, which works them out on the spot,
 * so they are there in the step in which a pawn arrives, long before they may show.
 */
export class Props {
  #kernel;
  #radius;
  #make;
  /** @type {Map<string, { i: number, j: number, props: SolidProp[] }>} */
  #squares = new Map();
  /** A prop may lie in several squares. @type {Map<string, { users: number, free: () => void }>} */
  #made = new Map();

  /** @param {Kernel} kernel @param {number} radius @param {(prop: SolidProp) => () => void} make Returns what frees it. */
  constructor(kernel, radius, make) {
    this.#kernel = kernel;
    this.#radius = radius;
    this.#make = make;
  }

  /** @param {{ x: number, z: number }[]} places With Y up. @param {readonly Event[]} events */
  follow(places, events = []) {
    const changed = events.some(({ kind }) => kind === "solids_changed" || kind === "cleared");
    const gap = (/** @type {number} */ index, /** @type {number} */ at) => Math.max(0, index * size - at, at - (index + 1) * size);
    /** @type {SolidProp[]} */
    const left = [];
    for (const [key, { i, j, props }] of this.#squares) {
      // A square lingers, so that pacing at the edge makes none twice.
      const isNear = places.some(({ x, z }) => Math.hypot(gap(i, x), gap(j, z)) <= this.#radius + size / 4);
      if (isNear && !changed) continue;
      this.#squares.delete(key);
      for (const prop of props) left.push(prop);
    }
    for (const { x, z } of places) {
      for (let i = Math.floor((x - this.#radius) / size); i * size <= x + this.#radius; i++) {
        for (let j = Math.floor((z - this.#radius) / size); j * size <= z + this.#radius; j++) {
          if (Math.hypot(gap(i, x), gap(j, z)) <= this.#radius) this.#enter(i, j);
        }
      }
    }
    // This comes last, so that a prop which is still wanted keeps its colliders.
    for (const prop of left) this.#release(prop);
  }

  /** @param {number} i @param {number} j */
  #enter(i, j) {
    if (this.#squares.has(`${i},${j}`)) return;
    const inWorld = (/** @type {number} */ index) => Math.min(Math.max(index * size, -farthest), farthest);
    const props = this.#kernel.solidProps([inWorld(i), inWorld(-j - 1)], [inWorld(i + 1), inWorld(-j)]);
    this.#squares.set(`${i},${j}`, { i, j, props });
    for (const prop of props) {
      const made = this.#made.get(idOf(prop)) ?? { users: 0, free: this.#make(prop) };
      made.users++;
      this.#made.set(idOf(prop), made);
    }
  }

  /** @param {SolidProp} prop */
  #release(prop) {
    const made = this.#made.get(idOf(prop));
    if (!made || --made.users) return;
    this.#made.delete(idOf(prop));
    made.free();
  }
}
