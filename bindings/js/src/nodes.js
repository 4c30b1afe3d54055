// Where a package's nodes are. Go takes the same steps in the same order, so the two get the same bits.

/** @typedef {{ translation?: number[], rotation?: number[], scale?: number[], children?: number[] }} Node */
/** The X, Y and Z axes, and then the origin. @typedef {number[][]} Transform */

/** @param {number[]} a @param {number[]} b */
const add = (a, b) => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
/** @param {number[]} v @param {number} factor */
const times = (v, factor) => [v[0] * factor, v[1] * factor, v[2] * factor];
/** @param {number[]} a @param {number[]} b */
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

/** @param {number[]} q @param {number[]} v */
function rotate(q, v) {
  const t = times(cross(q, v), 2);
  return add(add(v, times(t, q[3])), cross(q, t));
}

/** @param {Node} node @returns {Transform} */
function localTransform({ translation = [0, 0, 0], rotation: [x, y, z, w] = [0, 0, 0, 1], scale = [1, 1, 1] }) {
  const length = Math.sqrt(x * x + y * y + z * z + w * w);
  const q = [x / length, y / length, z / length, w / length];
  return [rotate(q, [scale[0], 0, 0]), rotate(q, [0, scale[1], 0]), rotate(q, [0, 0, scale[2]]), translation];
}

/** @param {Transform} outer @param {Transform} inner @returns {Transform} */
function multiply(outer, inner) {
  const [x, y, z, origin] = inner.map((v) => add(add(times(outer[0], v[0]), times(outer[1], v[1])), times(outer[2], v[2])));
  return [x, y, z, add(origin, outer[3])];
}

/** @param {Node[]} nodes */
export function worldTransforms(nodes) {
  const transforms = nodes.map(localTransform);
  const children = new Set(nodes.flatMap((node) => node.children ?? []));
  const placed = [...nodes.keys()].filter((node) => !children.has(node));
  for (const parent of placed) {
    for (const child of nodes[parent].children ?? []) {
      transforms[child] = multiply(transforms[parent], transforms[child]);
      placed.push(child);
    }
  }
  return transforms;
}
