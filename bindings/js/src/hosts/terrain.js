/** @import { Kernel } from "../index.js" */

/** A square of terrain with Y up, relative to its corner (x, 0, z). @typedef {{ x: number, z: number, vertices: Float32Array, normals: Float32Array, indices: Uint32Array }} Patch */

/** The quads along a patch's side. */
const side = 32;

/** Keeps patches of the terrain round some places. Drawing and collision get the same triangles. */
export class Terrain {
  #kernel;
  #spacing;
  #radius;
  #make;
  /** @type {Map<string, { i: number, j: number, free?: () => void }>} */
  #patches = new Map();

  /** @param {Kernel} kernel @param {number} spacing @param {number} radius @param {(patch: Patch) => () => void} make Returns what frees it. */
  constructor(kernel, spacing, radius, make) {
    this.#kernel = kernel;
    this.#spacing = spacing;
    this.#radius = radius;
    this.#make = make;
  }

  /** Makes up to `most` patches, the nearest first, and frees those left behind. @param {{ x: number, z: number }[]} places */
  follow(places, most = Infinity) {
    const size = side * this.#spacing;
    const gap = (/** @type {number} */ index, /** @type {number} */ at) => Math.max(0, index * size - at, at - (index + 1) * size);
    for (const [key, { i, j, free }] of this.#patches) {
      // A patch lingers, so that pacing at the edge makes none twice.
      if (places.some(({ x, z }) => Math.hypot(gap(i, x), gap(j, z)) <= this.#radius + size / 4)) continue;
      this.#patches.delete(key);
      free?.();
    }
    const missing = [];
    for (const { x, z } of places) {
      for (let i = Math.floor((x - this.#radius) / size); i * size <= x + this.#radius; i++) {
        for (let j = Math.floor((z - this.#radius) / size); j * size <= z + this.#radius; j++) {
          const distance = Math.hypot(gap(i, x), gap(j, z));
          if (distance <= this.#radius && !this.#patches.has(`${i},${j}`)) missing.push({ i, j, distance });
        }
      }
    }
    for (const { i, j } of missing.sort((a, b) => a.distance - b.distance).slice(0, most)) {
      if (this.#patches.has(`${i},${j}`)) continue;
      const patch = this.#sample(i * size, j * size);
      this.#patches.set(`${i},${j}`, { i, j, free: patch.indices.length ? this.#make(patch) : undefined });
    }
  }

  /** @param {number} x @param {number} z @returns {Patch} */
  #sample(x, z) {
    // A rim of samples all round gives neighbouring patches the same normals.
    const [spacing, row, wide] = [this.#spacing, side + 1, side + 3];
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
    return { x, z, vertices, normals, indices: Uint32Array.from(indices) };
  }
}
