import { Surface } from "./gl/mesh.js";
import { createTexture, paintOf } from "./gl/paint.js";
import { Packet } from "./protocol.js";

/** @import { Mesh } from "./gl/mesh.js" */
/** @import * as wire from "./protocol.js" */

const MESHES_PER_REQUEST = 256;
const LANES = 6;
const MAX_TEXTURE_SIDE = 2048;

/** Fetches the meshes and pictures of one world, each once, and keeps them until the world changes. */
export class Assets {
  /** How many jobs have yet to finish. */
  pending = 0;
  /** @type {Map<number, Promise<Mesh>>} */
  #meshes = new Map();
  /** @type {Map<string, Promise<WebGLTexture | null>>} */
  #textures = new Map();
  /** The last request of each lane. @type {Promise<ArrayBuffer>[]} */
  #lanes = [];
  #requests = 0;
  #abort = new AbortController();

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {number} world
   * @param {() => void} onChange
   */
  constructor(gl, world, onChange) {
    this.gl = gl;
    this.world = world;
    this.onChange = onChange;
  }

  /**
   * Runs a job that loads something, and redraws when it is done.
   * @param {() => Promise<void>} job
   */
  async load(job) {
    this.pending++;
    try {
      await job();
    } catch (error) {
      if (!this.#abort.signal.aborted) throw error;
    } finally {
      this.pending--;
      this.onChange();
    }
  }

  /**
   * @template Header
   * @param {string} path
   * @returns {Promise<Packet<Header>>}
   */
  async packet(path) {
    return new Packet(await this.#fetch(path));
  }

  /** @param {number[]} ids */
  meshes(ids) {
    const missing = [...new Set(ids)].filter((id) => !this.#meshes.has(id));
    for (let first = 0; first < missing.length; first += MESHES_PER_REQUEST) {
      const some = missing.slice(first, first + MESHES_PER_REQUEST);
      /** @type {Promise<Packet<wire.Mesh[]>>} */
      const reply = this.packet(`meshes/${some.join(",")}`);
      some.forEach((id, i) => this.#meshes.set(id, reply.then((packet) => this.upload(packet.header[i], packet))));
    }
    return Promise.all(ids.map((id) => this.#meshes.get(id) ?? []));
  }

  /**
   * @param {wire.Mesh} mesh
   * @param {Packet<unknown>} packet
   * @returns {Promise<Mesh>}
   */
  upload(mesh, packet) {
    return Promise.all(
      (mesh.surfaces ?? []).map(async (surface) => {
        const paint = await paintOf(surface.material, (texture) => this.#texture(texture));
        const [positions, normals, colors] = [surface.positions, surface.normals, surface.colors].map((span) => packet.floats(span));
        const uvs = packet.floats(surface.uvs?.[paint.uvSet] ?? [0, 0]);
        return new Surface(this.gl, { indices: packet.ints(surface.indices), positions, normals, colors, uvs }, paint);
      }),
    );
  }

  free() {
    this.#abort.abort();
    const neverLoaded = () => {};
    this.#meshes.forEach((mesh) => mesh.then((surfaces) => surfaces.forEach((surface) => surface.free()), neverLoaded));
    this.#textures.forEach((texture) => texture.then((loaded) => this.gl.deleteTexture(loaded), neverLoaded));
  }

  /**
   * Requests queue in a few lanes, as a browser fails thousands at once.
   * @param {string} path
   */
  #fetch(path) {
    const lane = this.#requests++ % LANES;
    const download = () => this.#download(path);
    return (this.#lanes[lane] = this.#lanes[lane]?.then(download, download) ?? download());
  }

  /** @param {string} path */
  async #download(path) {
    const response = await fetch(`world/${this.world}/${path}`, { signal: this.#abort.signal });
    // The server has moved on to another world, and the stream is about to say so.
    if (response.status === 204) this.#abort.abort();
    this.#abort.signal.throwIfAborted();
    if (!response.ok) throw new Error(await response.text());
    return response.arrayBuffer();
  }

  /** @param {wire.Texture} texture */
  #texture(texture) {
    const key = JSON.stringify(texture);
    const loading = this.#textures.get(key) ?? this.#decode(texture);
    this.#textures.set(key, loading);
    return loading;
  }

  /** @param {wire.Texture} texture */
  async #decode({ image, sampler }) {
    if (image < 0) return null;
    const file = new Blob([await this.#fetch(`images/${image}`)]);
    /** @type {ImageBitmapOptions} */
    const asStored = { premultiplyAlpha: "none", colorSpaceConversion: "none" };
    // A picture that the browser cannot read, such as KTX2, leaves the plain base colour.
    let picture = await createImageBitmap(file, asStored).catch(() => null);
    if (!picture) return null;
    if (Math.max(picture.width, picture.height) > MAX_TEXTURE_SIDE) {
      const [resizeWidth, resizeHeight] = [picture.width, picture.height].map((side) => Math.min(side, MAX_TEXTURE_SIDE));
      picture = await createImageBitmap(picture, { ...asStored, resizeWidth, resizeHeight, resizeQuality: "high" });
    }
    return createTexture(this.gl, picture, this.gl.SRGB8_ALPHA8, sampler);
  }
}
