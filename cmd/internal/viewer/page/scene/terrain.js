import { Instances } from "../gl/mesh.js";

/** @import { Assets } from "../assets.js" */
/** @import { Camera } from "../camera.js" */
/** @import { Draw } from "../gl/renderer.js" */
/** @import { Mesh, Packet, Vec3 } from "../protocol.js" */

/** @typedef {{x: number, y: number, step: number}} Focus The middle of what the camera looks at, and the metres between samples there. */

/**
 * It changes only when the camera has moved or zoomed a good way.
 * @param {Camera} camera
 * @returns {Focus}
 */
export function focusOf(camera) {
  const step = 2 ** Math.max(0, Math.ceil(Math.log2(camera.distance / 128)));
  const [x, y] = camera.target.map((value) => Math.round(value / (16 * step)) * 16 * step);
  return { x, y, step };
}

/** The ground round the focus, which the server samples more coarsely with distance. */
export class Terrain {
  /** @type {Draw[]} */
  #draws = [];
  #path = "";
  #loading = false;

  /** @param {Assets} assets */
  constructor(assets) {
    this.assets = assets;
  }

  /** @param {Focus} focus */
  draws({ x, y, step }) {
    const path = `terrain/${x}/${y}/${step}`;
    if (path !== this.#path && !this.#loading) void this.assets.load(() => this.#fetch(path, [x, y, 0]));
    return this.#draws;
  }

  free() {
    for (const { mesh, instances } of this.#draws) {
      mesh.forEach((surface) => surface.free());
      instances.free();
    }
  }

  /**
   * @param {string} path
   * @param {Vec3} origin
   */
  async #fetch(path, origin) {
    this.#path = path;
    this.#loading = true;
    /** @type {Packet<Mesh>} */
    const packet = await this.assets.packet(path);
    const mesh = await this.assets.upload(packet.header, packet);
    this.free();
    this.#draws = [{ mesh, instances: new Instances(this.assets.gl, origin), style: {} }];
    this.#loading = false;
  }
}
