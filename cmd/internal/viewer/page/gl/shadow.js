import { axes, dot, matrix, scale, unit } from "../math.js";

/** @import { Camera } from "../camera.js" */

/** The direction to the sun. */
export const SUN = unit([0.8, -0.12, 0.58]);

/** What the sun sees round the camera's target. */
export class ShadowMap {
  size = 0;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.texture = gl.createTexture();
    this.framebuffer = gl.createFramebuffer();
  }

  /**
   * Makes the map the target of drawing, and returns the uniforms that go with it.
   * @param {Camera} camera
   */
  begin(camera) {
    const { gl } = this;
    this.#resize(Math.min(4096, gl.getParameter(gl.MAX_TEXTURE_SIZE), 2 ** Math.ceil(Math.log2(2.5 * gl.drawingBufferHeight))));
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    gl.viewport(0, 0, this.size, this.size);
    gl.clear(gl.DEPTH_BUFFER_BIT);

    // The reach grows in steps and the middle moves by whole texels, so that edges do not crawl.
    const radius = 1.25 ** Math.ceil(Math.log(Math.max(30, 1.1 * camera.distance)) / Math.log(1.25));
    const texel = (2 * radius) / this.size;
    const { forward, right, up } = axes(scale(SUN, -1));
    /** @type {(axis: import("../protocol.js").Vec3, half: number) => Parameters<typeof matrix>[0]} */
    const row = (axis, half) => [scale(axis, 1 / half), (dot(camera.eye, axis) - Math.round(dot(camera.target, axis) / texel) * texel) / half];
    return { toShadow: matrix(row(right, radius), row(up, radius), row(forward, 6 * radius), [[0, 0, 0], 1]), shadowTexel: texel };
  }

  /** @param {number} size */
  #resize(size) {
    if (size === this.size) return;
    const { gl } = this;
    this.size = size;
    gl.bindTexture(gl.TEXTURE_2D, this.texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.DEPTH_COMPONENT24, size, size, 0, gl.DEPTH_COMPONENT, gl.UNSIGNED_INT, null);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    gl.bindTexture(gl.TEXTURE_2D, null);
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, this.texture, 0);
  }
}
