// What a package's nodes say beyond its table of parts.
/** @import { Transform } from "../hosts/table.js" */
import { Matrix4 } from "three";
import { worldTransforms } from "../nodes.js";

/**
 * A node as glTF has it.
 * @typedef {object} Definition
 * @property {number[]} [translation]
 * @property {number[]} [rotation]
 * @property {number[]} [scale]
 * @property {number[]} [children]
 * @property {number} [mesh]
 * @property {number} [skin]
 * @property {number[]} [weights]
 * @property {{ KHR_lights_punctual?: { light?: number }, KHR_node_visibility?: { visible?: boolean } }} [extensions]
 */

/** @param {Transform} t */
export const matrixOf = (t) =>
  new Matrix4().set(t[0], t[3], t[6], t[9], t[1], t[4], t[7], t[10], t[2], t[5], t[8], t[11], 0, 0, 0, 1);

export class Node {
  /** @type {Node | undefined} */
  parent;
  #transforms;

  /** @param {number} index @param {Definition} definition @param {() => number[][][]} transforms Those of all nodes. */
  constructor(index, definition, transforms) {
    this.index = index;
    this.definition = definition;
    this.#transforms = transforms;
  }

  /** Itself, and then its ancestors from the nearest. */
  get lineage() {
    /** @type {Node[]} */
    const nodes = [this];
    for (let above = this.parent; above; above = above.parent) nodes.push(above);
    return nodes;
  }

  get hidden() {
    return this.lineage.some(({ definition }) => definition.extensions?.KHR_node_visibility?.visible === false);
  }

  /** Its transform to the world, where no clip has moved it. */
  get rest() {
    return matrixOf(this.#transforms()[this.index].flat());
  }
}

/** @param {Definition[]} definitions */
export function readNodes(definitions) {
  /** Most packages never need them. @type {number[][][] | undefined} */
  let known;
  const transforms = () => (known ??= worldTransforms(definitions));
  const nodes = definitions.map((definition, index) => new Node(index, definition, transforms));
  for (const node of nodes) for (const child of node.definition.children ?? []) nodes[child].parent = node;
  return nodes;
}
