/** @import { Box, Quat, Vec3 } from "./protocol.js" */

/** @type {(a: Vec3, b: Vec3) => Vec3} */
export const add = (a, b) => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];

/** @type {(a: Vec3, b: Vec3) => Vec3} */
export const sub = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];

/** @type {(a: Vec3, s: number) => Vec3} */
export const scale = (a, s) => [a[0] * s, a[1] * s, a[2] * s];

/** @type {(a: Vec3, b: Vec3) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(a: Vec3, b: Vec3) => Vec3} */
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

/** @type {(a: Vec3, b: Vec3) => number} */
export const distance = (a, b) => Math.hypot(...sub(a, b));

/** @type {(a: Vec3) => Vec3} */
export const unit = (a) => scale(a, 1 / (Math.hypot(...a) || 1));

/** @type {(a: Vec3, b: Vec3, t: number) => Vec3} */
export const lerp = (a, b, t) => add(a, scale(sub(b, a), t));

/** @type {(q: Quat, v: Vec3) => Vec3} */
export function rotate([x, y, z, w], v) {
  const twice = scale(cross([x, y, z], v), 2);
  return add(add(v, scale(twice, w)), cross([x, y, z], twice));
}

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/**
 * The axes of something that looks along a direction, with Z up.
 * @param {Vec3} forward
 */
export function axes(forward) {
  const right = unit(cross(forward, [0, 0, 1]));
  return { forward, right, up: cross(right, forward) };
}

/**
 * Lays out a matrix for WebGL. Each row is a direction and a constant.
 * @param {...[Vec3, number]} rows
 */
export function matrix(...rows) {
  const columns = new Float32Array(16);
  rows.forEach(([direction, constant], row) => {
    [...direction, constant].forEach((value, column) => (columns[4 * column + row] = value));
  });
  return columns;
}

/**
 * Corner i is high on the axes whose bits are set in i.
 * @param {Box} box
 * @returns {Vec3[]}
 */
export function cornersOf({ min, max }) {
  return Array.from({ length: 8 }, (_, i) => [i & 1 ? max[0] : min[0], i & 2 ? max[1] : min[1], i & 4 ? max[2] : min[2]]);
}
