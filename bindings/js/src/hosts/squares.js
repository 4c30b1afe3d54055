// Squares of terrain, seen from above with Y up.

/** @typedef {{ x: number, z: number }} Place */
/** The square (i, j) of those that are 2 ** tier times as wide as the finest. @typedef {{ tier: number, i: number, j: number }} Square */

/** The quads along a square's side. */
export const side = 32;

/** @param {Square} square */
export const keyOf = ({ tier, i, j }) => `${tier},${i},${j}`;

/** @param {Square} square @param {number} spacing Of the finest. */
export const widthOf = (square, spacing) => side * spacing * 2 ** square.tier;

/** Whether one lies within the other. @param {Square} a @param {Square} b */
export function overlap(a, b) {
  const [fine, coarse] = a.tier < b.tier ? [a, b] : [b, a];
  const factor = 2 ** (coarse.tier - fine.tier);
  return Math.floor(fine.i / factor) === coarse.i && Math.floor(fine.j / factor) === coarse.j;
}

/** From the nearest of some places. @param {Square} square @param {number} spacing @param {Place[]} places */
export function distanceTo(square, spacing, places) {
  const width = widthOf(square, spacing);
  const gap = (/** @type {number} */ index, /** @type {number} */ at) => Math.max(0, index * width - at, at - (index + 1) * width);
  return Math.min(...places.map(({ x, z }) => Math.hypot(gap(square.i, x), gap(square.j, z))));
}

/** Yields the squares of a tier that a rectangle meets. @param {number} tier @param {number} spacing @param {Place} low @param {Place} high */
export function* squaresIn(tier, spacing, low, high) {
  const width = widthOf({ tier, i: 0, j: 0 }, spacing);
  for (let i = Math.floor(low.x / width); i * width <= high.x; i++) {
    for (let j = Math.floor(low.z / width); j * width <= high.z; j++) yield { tier, i, j };
  }
}

/** @param {number} tier @param {number} spacing @param {Place} place @param {number} radius */
export const squaresRound = (tier, spacing, { x, z }, radius) =>
  squaresIn(tier, spacing, { x: x - radius, z: z - radius }, { x: x + radius, z: z + radius });
