/** @import { Box } from "../index.js" */
/** @import { Place, Square } from "./squares.js" */
import { distanceTo, keyOf, side, squaresIn, squaresRound, widthOf } from "./squares.js";

/** Covers a level with squares of terrain that are wider the further off they are. */
export class Quadtree {
  #spacing;
  #radius;
  #low;
  #high;
  #topTier;
  /** The squares that were last cut in four. @type {Set<string>} */
  #split = new Set();

  /** @param {Box} bounds The level's, with Z up. @param {number} spacing @param {number} radius Within this the squares are the finest. */
  constructor({ min, max }, spacing, radius) {
    this.#spacing = spacing;
    this.#radius = radius;
    this.#low = { x: min[0], z: -max[1] };
    this.#high = { x: max[0], z: -min[1] };
    const extent = Math.max(max[0] - min[0], max[1] - min[1], side * spacing);
    this.#topTier = Math.ceil(Math.log2(extent / (side * spacing)));
  }

  /** @param {Place[]} places @returns {Square[]} */
  squares(places) {
    if (!places.length) return [];
    const tops = [
      ...squaresIn(this.#topTier, this.#spacing, this.#low, this.#high),
      ...places.flatMap((place) => [...squaresRound(this.#topTier, this.#spacing, place, this.#radius)]),
    ];
    const wasSplit = this.#split;
    this.#split = new Set();
    return [...new Map(tops.map((square) => [keyOf(square), square])).values()].flatMap((top) => this.#cut(top, places, wasSplit));
  }

  /** @param {Square} square @param {Place[]} places @param {Set<string>} wasSplit @returns {Square[]} */
  #cut(square, places, wasSplit) {
    const { tier, i, j } = square;
    const width = widthOf(square, this.#spacing);
    const distance = distanceTo(square, this.#spacing, places);
    const inLevel = i * width <= this.#high.x && (i + 1) * width >= this.#low.x && j * width <= this.#high.z && (j + 1) * width >= this.#low.z;
    if (!inLevel && distance > this.#radius) return [];
    // A split lingers, so that pacing makes no square twice.
    const linger = wasSplit.has(keyOf(square)) ? width / 8 : 0;
    if (tier === 0 || distance > Math.max(this.#radius, width) + linger) return [square];
    this.#split.add(keyOf(square));
    return [0, 1, 2, 3].flatMap((n) => this.#cut({ tier: tier - 1, i: 2 * i + (n & 1), j: 2 * j + (n >> 1) }, places, wasSplit));
  }
}
