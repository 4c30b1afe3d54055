/** @import { Kernel } from "../index.js" */
/** @import { Place, Square } from "./squares.js" */
import { distanceTo, keyOf, overlap, side, squaresRound, widthOf } from "./squares.js";

/** A square of terrain with Y up, relative to its corner (x, 0, z). @typedef {{ x: number, z: number, vertices: Float32Array, normals: Float32Array, indices: Uint32Array }} Patch */

/** Keeps patches of the terrain round some places. Drawing and collision get the same triangles there. */
export class Terrain {
  #kernel;
  #spacing;
  #radius;
  #make;
  #layout;
  /** @type {Map<string, { square: Square, free?: () => void }>} */
  #patches = new Map();

  /**
   * @param {Kernel} kernel @param {number} spacing @param {number} radius
   * @param {(patch: Patch) => () => void} make Returns what frees it.
   * @param {{ squares(places: Place[]): Square[] }} [layout] By default it is the finest squares within the radius.
   */
  constructor(kernel, spacing, radius, make, layout) {
    this.#kernel = kernel;
    this.#spacing = spacing;
    this.#radius = radius;
    this.#make = make;
    this.#layout = layout;
  }

  /** Makes up to `most` patches, the nearest first, and frees those left behind. @param {Place[]} places */
  follow(places, most = Infinity) {
    const distance = (/** @type {Square} */ square) => distanceTo(square, this.#spacing, places);
    const squares = this.#layout?.squares(places) ??
      places.flatMap((place) => [...squaresRound(0, this.#spacing, place, this.#radius)]).filter((square) => distance(square) <= this.#radius);
    const wanted = new Map(squares.map((square) => [keyOf(square), square]));
    const missing = [...wanted].filter(([key]) => !this.#patches.has(key)).sort(([, a], [, b]) => distance(a) - distance(b));
    for (const [key, square] of missing.slice(0, most)) {
      const patch = this.#sample(square);
      this.#patches.set(key, { square, free: patch.indices.length ? this.#make(patch) : undefined });
    }

    const covering = missing.slice(most).map(([, square]) => square);
    for (const [key, { square, free }] of this.#patches) {
      if (wanted.has(key) || covering.some((other) => overlap(square, other))) continue;
      // A patch at the edge lingers, so that pacing there makes none twice.
      const atEdge = square.tier === 0 && distance(square) <= this.#radius + widthOf(square, this.#spacing) / 4;
      if (atEdge && !squares.some((other) => overlap(square, other))) continue;
      this.#patches.delete(key);
      free?.();
    }
  }

  /** @param {Square} square @returns {Patch} */
  #sample(square) {
    const width = widthOf(square, this.#spacing);
    const [x, z] = [square.i * width, square.j * width];
    // A rim of samples all round gives neighbouring patches the same normals.
    const [spacing, row, wide] = [width / side, side + 1, side + 3];
    const xs = Float64Array.from({ length: wide * wide }, (_, n) => x + ((n % wide) - 1) * spacing);
    const heights = this.#kernel.heights(xs, xs.map((_, n) => -(z + (Math.floor(n / wide) - 1) * spacing)));
    const [vertices, normals] = [new Float32Array(3 * row * row), new Float32Array(3 * row * row)];
    const indices = [];
    for (let j = 0; j < row; j++) {
      for (let i = 0; i < row; i++) {
        const [at, n] = [(j + 1) * wide + i + 1, j * row + i];
        const [dx, dz] = [heights[at - 1] - heights[at + 1] || 0, heights[at - wide] - heights[at + wide] || 0];
        const length = Math.hypot(dx, 2 * spacing, dz);
        vertices.set([i * spacing, heights[at] || 0, j * spacing], 3 * n);
        normals.set([dx / length, (2 * spacing) / length, dz / length], 3 * n);
        const whole = !Number.isNaN(heights[at] + heights[at + 1] + heights[at + wide] + heights[at + wide + 1]);
        if (i < side && j < side && whole) indices.push(n, n + row, n + 1, n + 1, n + row, n + row + 1);
      }
    }
    const patch = { x, z, vertices, normals, indices: Uint32Array.from(indices) };
    return square.tier === 0 ? patch : withSkirt(patch, spacing);
  }
}

/** Hangs a strip from a coarse patch's rim, which hides the cracks beside finer ones. @param {Patch} patch @param {number} depth @returns {Patch} */
function withSkirt(patch, depth) {
  const row = side + 1;
  const used = new Set(patch.indices);
  const [vertices, normals, indices] = [[...patch.vertices], [...patch.normals], [...patch.indices]];
  // Each side is its first vertex and its step, in the order that makes the strip face outwards.
  for (const [first, step] of [[0, 1], [side, row], [row * row - 1, -1], [side * row, -row]]) {
    for (let k = 0, from = first; k < side; k++, from += step) {
      if (!used.has(from) || !used.has(from + step)) continue;
      const below = vertices.length / 3;
      for (const n of [from, from + step]) {
        vertices.push(vertices[3 * n], vertices[3 * n + 1] - depth, vertices[3 * n + 2]);
        normals.push(...patch.normals.subarray(3 * n, 3 * n + 3));
      }
      indices.push(from, from + step, below, from + step, below + 1, below);
    }
  }
  return { ...patch, vertices: Float32Array.from(vertices), normals: Float32Array.from(normals), indices: Uint32Array.from(indices) };
}
