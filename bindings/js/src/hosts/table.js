// Reads a package: its GLB's chunks, and the table of its parts. Everything here has Y up.

/** The X, Y and Z axes, and then the origin. @typedef {ArrayLike<number>} Transform */
/** @typedef {{ mesh: number, transform: Transform, kind: string }} Shape */
/** Whether the clips of a skin or a morph loop, where the world file says. @typedef {"loop" | "false"} Play */
/**
 * @typedef {object} Part
 * @property {string} actor
 * @property {number} node
 * @property {number} look
 * @property {Transform} transform
 * @property {Shape[]} shapes
 * @property {boolean} [isGpuInstance]
 * @property {Play} [play]
 */
/**
 * @typedef {object} Table
 * @property {string[]} [actors]
 * @property {number[]} [nodes]
 * @property {number[]} [looks]
 * @property {string} [transforms]
 * @property {number[]} [not_solid]
 * @property {number[]} [gpu_instances]
 * @property {Record<number, Play>} [play]
 * @property {{ part: number, mesh: number, transform: number[][], kind: string }[]} [colliders]
 */
/**
 * As much of glTF as collision needs.
 * @typedef {object} Document
 * @property {{ STAFFA_package?: Table }} [extensions]
 * @property {{ primitives: { mode?: number, indices?: number, attributes: { POSITION: number } }[] }[]} meshes
 * @property {{ bufferView: number, byteOffset?: number, componentType: number, count: number }[]} accessors
 * @property {{ byteOffset?: number }[]} bufferViews
 */

const triangleMode = 4;
/** @type {Record<number, Float32ArrayConstructor | Uint32ArrayConstructor | Uint16ArrayConstructor | Uint8ArrayConstructor>} */
const componentArrays = { 5121: Uint8Array, 5123: Uint16Array, 5125: Uint32Array, 5126: Float32Array };

/** @param {Pick<Document, "extensions">} document @returns {Part[]} */
export function partsOf(document) {
  const table = document.extensions?.STAFFA_package ?? {};
  const { actors = [], nodes = [], looks = [], transforms = "", not_solid = [], colliders = [] } = table;
  const numbers = new Float64Array(Uint8Array.from(atob(transforms), (letter) => letter.charCodeAt(0)).buffer);
  /** @type {Part[]} */
  const parts = looks.map((look, i) => ({ actor: actors[i] ?? "", node: nodes[i], look, transform: numbers.subarray(12 * i, 12 * i + 12), shapes: [] }));
  for (const { part, mesh, transform, kind } of colliders) parts[part].shapes.push({ mesh, transform: transform.flat(), kind });
  for (const part of parts) if (!part.shapes.length && part.look >= 0) part.shapes.push({ mesh: part.look, transform: part.transform, kind: "mesh" });
  for (const part of not_solid) parts[part].shapes = [];
  for (const part of table.gpu_instances ?? []) parts[part].isGpuInstance = true;
  for (const [part, play] of Object.entries(table.play ?? {})) parts[Number(part)].play = play;
  return parts;
}

/** A GLB as a build writes it: with plain accessors, none of them interleaved. */
export class Glb {
  #buffer;
  #binary;

  /** @param {Uint8Array<ArrayBuffer>} bytes */
  constructor(bytes) {
    const size = new DataView(bytes.buffer).getUint32(12, true);
    /** @type {Document} */
    this.document = JSON.parse(new TextDecoder().decode(bytes.subarray(20, 20 + size)));
    this.#buffer = bytes.buffer;
    this.#binary = 28 + size;
  }

  /** @param {number} index @param {number} width */
  #accessor(index, width) {
    const { bufferView, byteOffset = 0, componentType, count } = this.document.accessors[index];
    return new componentArrays[componentType](this.#buffer, this.#binary + (this.document.bufferViews[bufferView].byteOffset ?? 0) + byteOffset, width * count);
  }

  /** A shape's triangles, relative to its origin. @param {Shape} shape */
  triangles({ mesh, transform: t }) {
    const surfaces = this.document.meshes[mesh].primitives
      .filter(({ mode = triangleMode }) => mode === triangleMode)
      .map(({ attributes, indices }) => {
        const points = this.#accessor(attributes.POSITION, 3);
        return { points, corners: indices === undefined ? Uint32Array.from({ length: points.length / 3 }, (_, i) => i) : this.#accessor(indices, 1) };
      });
    const vertices = new Float32Array(surfaces.reduce((sum, { points }) => sum + points.length, 0));
    const indices = new Uint32Array(surfaces.reduce((sum, { corners }) => sum + corners.length, 0));
    let [v, c] = [0, 0];
    for (const { points: p, corners } of surfaces) {
      for (let i = 0; i < corners.length; i++) indices[c++] = corners[i] + v / 3;
      for (let i = 0; i < p.length; i += 3) {
        for (let axis = 0; axis < 3; axis++) vertices[v++] = t[axis] * p[i] + t[3 + axis] * p[i + 1] + t[6 + axis] * p[i + 2];
      }
    }
    return { vertices, indices };
  }
}
