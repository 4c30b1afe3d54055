// Makes plain GLBs of what a game fetches. docs/formats.md describes the packed form.
/** @import { File } from "./index.js" */
import { worldTransforms } from "./nodes.js";

/** A packed copy's path is its file's and this. */
export const packedSuffix = ".packed";

const kinds = { bytes: 0, deltas: 1, lookup: 2, again: 3, base64: 4, planes: 5, numerals: 6, moved: 7 };
const segmentHeaderBytes = 16;
const glbHeaderBytes = 20;
const chunkHeaderBytes = 8;
const base64Letters = new TextEncoder().encode("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/");

/** @param {readonly Uint8Array[]} parts */
function join(parts) {
  const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/** @param {Uint8Array} bytes */
const viewOf = (bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** @param {Uint8Array} bytes */
function base64(bytes) {
  const text = new Uint8Array(4 * Math.ceil(bytes.length / 3)).fill("=".charCodeAt(0));
  for (let letter = 0; 6 * letter < 8 * bytes.length; letter++) {
    const bit = 6 * letter;
    const pair = (bytes[bit >> 3] << 8) | (bytes[(bit >> 3) + 1] ?? 0);
    text[letter] = base64Letters[(pair >> (10 - (bit & 7))) & 63];
  }
  return text;
}

/** Writes the next number at each byte 0 of some text, and the last one again at each byte 1. @param {Uint8Array} text @param {Uint8Array} numbers */
function withNumerals(text, numbers) {
  const view = viewOf(numbers);
  let at = -8;
  const [first, ...rest] = new TextDecoder().decode(text).split("\0");
  const pieces = rest.map((piece) => {
    at += 8;
    const numeral = String(view.getFloat64(at, true));
    return numeral + piece.replaceAll("\u0001", numeral);
  });
  return new TextEncoder().encode(first + pieces.join(""));
}

/** XORs points with some earlier ones under a transform. Go takes the same steps. @param {Uint8Array} earlier @param {Uint8Array} transform @param {Uint8Array} differences */
function moved(earlier, transform, differences) {
  const t = new Float64Array(transform.slice().buffer);
  const points = new Float32Array(earlier.slice().buffer);
  for (let at = 0; at < points.length; at += 3) {
    const [x, y, z] = [points[at], points[at + 1], points[at + 2]];
    for (let axis = 0; axis < 3; axis++) points[at + axis] = t[axis] * x + t[3 + axis] * y + t[6 + axis] * z + t[9 + axis];
  }
  const data = new Uint8Array(points.buffer);
  for (let i = 0; i < data.length; i++) data[i] ^= differences[i];
  return data;
}

/** Reads the segments of a file whose sum has been checked. */
class Segments {
  #rest;
  /** What each segment of deltas gave. @type {Uint8Array[]} */
  #deltas = [];
  /** What each outermost segment gave. @type {Uint8Array[]} */
  parts = [];

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.#rest = bytes;
  }

  get ended() {
    return this.#rest.length === 0;
  }

  /** @param {number} count */
  #take(count) {
    const taken = this.#rest.subarray(0, count);
    this.#rest = this.#rest.subarray(count);
    return taken;
  }

  /** @returns {Uint8Array} */
  next() {
    const header = viewOf(this.#take(segmentHeaderBytes));
    const [kind, count, columns, size] = [0, 4, 8, 12].map((at) => header.getUint32(at, true));
    if (kind === kinds.deltas) return this.#sums(count, columns, size);
    if (kind === kinds.lookup) return this.#lookup(count, columns, size);
    if (kind === kinds.again) return this.#deltas[count];
    if (kind === kinds.base64) return base64(this.next());
    if (kind === kinds.planes) return this.#rows(count, columns * size);
    if (kind === kinds.numerals) return withNumerals(this.next(), this.next());
    if (kind === kinds.moved) return moved(this.parts[count], this.next(), this.next());
    return this.#take(count);
  }

  /** @param {number} rows @param {number} rowBytes */
  #rows(rows, rowBytes) {
    const data = new Uint8Array(rows * rowBytes);
    for (let place = 0; place < rowBytes; place++) {
      const plane = this.#take(rows);
      for (let row = 0; row < rows; row++) data[row * rowBytes + place] = plane[row];
    }
    return data;
  }

  /** @param {number} rows @param {number} columns @param {number} size */
  #sums(rows, columns, size) {
    const data = new Uint8Array(rows * columns * size);
    for (let column = 0; column < columns; column++) {
      const planes = this.#take(rows * size);
      let number = 0;
      for (let row = 0; row < rows; row++) {
        let zigzag = 0;
        for (let plane = 0; plane < size; plane++) zigzag |= planes[plane * rows + row] << (8 * plane);
        number = (number + ((zigzag >>> 1) ^ -(zigzag & 1))) | 0;
        const at = (row * columns + column) * size;
        for (let plane = 0; plane < size; plane++) data[at + plane] = number >> (8 * plane);
      }
    }
    this.#deltas.push(data);
    return data;
  }

  /** @param {number} rows @param {number} columns @param {number} size */
  #lookup(rows, columns, size) {
    const data = new Uint8Array(rows * columns * size);
    for (let column = 0; column < columns; column++) {
      const values = this.next();
      const picks = viewOf(this.next());
      for (let row = 0; row < rows; row++) {
        const from = picks.getUint32(4 * row, true) * size;
        const to = (row * columns + column) * size;
        for (let i = 0; i < size; i++) data[to + i] = values[from + i];
      }
    }
    return data;
  }
}

/** Unpacks a file, and pauses now and then. @param {File} packed @param {() => Promise<void>} pause @returns {Promise<File>} */
async function unpack({ path, bytes }, pause) {
  if (!path.endsWith(packedSuffix)) return { path, bytes };
  const bytesBetweenPauses = 1 << 19;
  const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const segments = new Segments(new Uint8Array(await new Response(inflated).arrayBuffer()));
  let sincePause = 0;
  while (!segments.ended) {
    if (sincePause > bytesBetweenPauses) {
      await pause();
      sincePause = 0;
    }
    const part = segments.next();
    segments.parts.push(part);
    sincePause += part.length;
  }
  const file = { path: path.slice(0, -packedSuffix.length), bytes: join(segments.parts) };
  if (/^(cells\/|persistent)/.test(path)) unmaskTransforms(file.bytes);
  return file;
}

/** Gives a package's table its transforms back. They were XORed with those of its nodes. @param {Uint8Array} glb */
function unmaskTransforms(glb) {
  const text = new TextDecoder().decode(glb.subarray(glbHeaderBytes, glbHeaderBytes + viewOf(glb).getUint32(12, true)));
  const { nodes, extensions } = JSON.parse(text);
  /** @type {{ nodes: number[], transforms?: string, gpu_instances?: number[] }} */
  const table = extensions.STAFFA_package;
  if (!table.transforms) return;
  const rows = Uint8Array.from(atob(table.transforms), (letter) => letter.charCodeAt(0));
  const masks = worldTransforms(nodes);
  const instances = new Set(table.gpu_instances);
  table.nodes.forEach((node, part) => {
    if (instances.has(part)) return;
    const mask = new Uint8Array(Float64Array.from(masks[node].flat()).buffer);
    mask.forEach((byte, i) => (rows[part * mask.length + i] ^= byte));
  });
  const key = '"transforms":"';
  const before = new TextEncoder().encode(text.slice(0, text.indexOf(key + table.transforms) + key.length));
  glb.set(base64(rows), glbHeaderBytes + before.length);
}

/** The two lists as a build writes them. The rest of the text is left alone, as parsing it would round large numbers in extras. */
const bufferLists = /"bufferViews":(\[\{"buffer":[^\]]*\]),"buffers":(\[\{"byteLength":\d+\},\{"byteLength":\d+,"uri":"(?:\.\.\/)*meshes\/[^\]]*\])/;

/** Returns a GLB that has within it the shared meshes that it names. @param {File} file @param {readonly File[]} meshes @returns {File} */
function withMeshes(file, meshes) {
  const { path, bytes } = file;
  const textEnd = glbHeaderBytes + viewOf(bytes).getUint32(12, true);
  const text = meshes.length ? new TextDecoder().decode(bytes.subarray(glbHeaderBytes, textEnd)) : "";
  const lists = bufferLists.exec(text);
  if (!lists) return file;
  /** @type {{ buffer: number, byteOffset: number }[]} */
  const views = JSON.parse(lists[1]);
  /** @type {{ uri?: string }[]} */
  const buffers = JSON.parse(lists[2]);

  const byPath = new Map(meshes.map((mesh) => [mesh.path, mesh.bytes]));
  const own = bytes.subarray(textEnd + chunkHeaderBytes);
  const contents = buffers.map(({ uri = "" }) => byPath.get(uri.replaceAll("../", "")) ?? own);
  const starts = [];
  let size = 0;
  for (const content of contents) {
    starts.push(size);
    size += content.length;
  }
  for (const view of views) {
    view.byteOffset += starts[view.buffer];
    view.buffer = 0;
  }

  const joined = `"bufferViews":${JSON.stringify(views)},"buffers":[{"byteLength":${size}}]`;
  const json = new TextEncoder().encode(text.replace(bufferLists, () => joined));
  const padding = new Uint8Array(-json.length & 3).fill(" ".charCodeAt(0));
  const binaryHeader = bytes.subarray(textEnd, textEnd + chunkHeaderBytes);
  const glb = join([bytes.subarray(0, glbHeaderBytes), json, padding, binaryHeader, ...contents]);
  const textBytes = json.length + padding.length;
  viewOf(glb).setUint32(8, glb.length, true);
  viewOf(glb).setUint32(12, textBytes, true);
  viewOf(glb).setUint32(glbHeaderBytes + textBytes, size, true);
  return { path, bytes: glb };
}

/**
 * Returns a package's GLBs, given those and the meshes that they name, packed or not.
 * @param {readonly File[]} files @param {readonly File[]} meshes @param {() => Promise<void>} pause Lets the page draw.
 */
export async function plainFiles(files, meshes, pause) {
  const unpackAll = (/** @type {readonly File[]} */ packed) => Promise.all(packed.map((file) => unpack(file, pause)));
  const [glbs, buffers] = await Promise.all([unpackAll(files), unpackAll(meshes)]);
  return glbs.map((glb) => withMeshes(glb, buffers));
}
