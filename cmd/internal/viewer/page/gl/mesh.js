/** @import { Vec3 } from "../protocol.js" */
/** @import { Paint } from "./paint.js" */

/**
 * @typedef {object} Geometry An attribute that is left out or empty takes its default.
 * @property {Int32Array} indices
 * @property {Float32Array} positions
 * @property {Float32Array} [normals]
 * @property {Float32Array} [colors]
 * @property {Float32Array} [uvs]
 */

/** @typedef {Surface[]} Mesh */

/** The floats of a transform: its three axes, then its origin. */
export const TRANSFORM_FLOATS = 12;
const FIRST_TRANSFORM_SLOT = 4;
const TINT_SLOT = 8;

/** Triangles on the GPU that share a paint. */
export class Surface {
  /** @type {WebGLBuffer[]} */
  #buffers = [];

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Geometry} geometry
   * @param {Paint} paint
   */
  constructor(gl, geometry, paint) {
    this.gl = gl;
    this.paint = paint;
    this.count = geometry.indices.length;
    this.layout = gl.createVertexArray();
    gl.bindVertexArray(this.layout);
    this.#upload(gl.ELEMENT_ARRAY_BUFFER, geometry.indices);
    [geometry.positions, geometry.normals, geometry.colors, geometry.uvs].forEach((values, slot) => {
      if (!values?.length) return;
      this.#upload(gl.ARRAY_BUFFER, values);
      gl.enableVertexAttribArray(slot);
      gl.vertexAttribPointer(slot, (3 * values.length) / geometry.positions.length, gl.FLOAT, false, 0, 0);
    });
    for (let column = 0; column < 4; column++) {
      gl.enableVertexAttribArray(FIRST_TRANSFORM_SLOT + column);
      gl.vertexAttribDivisor(FIRST_TRANSFORM_SLOT + column, 1);
    }
    gl.vertexAttribDivisor(TINT_SLOT, 1);
    gl.bindVertexArray(null);
  }

  /**
   * Draws every instance in one call.
   * @param {Instances} instances
   */
  draw(instances) {
    const { gl } = this;
    gl.bindVertexArray(this.layout);
    gl.bindBuffer(gl.ARRAY_BUFFER, instances.buffer);
    for (let column = 0; column < 4; column++) {
      gl.vertexAttribPointer(FIRST_TRANSFORM_SLOT + column, 3, gl.FLOAT, false, 4 * TRANSFORM_FLOATS, 12 * column);
    }
    if (instances.tints) {
      gl.bindBuffer(gl.ARRAY_BUFFER, instances.tints);
      gl.enableVertexAttribArray(TINT_SLOT);
      gl.vertexAttribPointer(TINT_SLOT, 3, gl.FLOAT, false, 0, 0);
    } else {
      gl.disableVertexAttribArray(TINT_SLOT);
      gl.vertexAttrib3f(TINT_SLOT, 1, 1, 1);
    }
    gl.drawElementsInstanced(gl.TRIANGLES, this.count, gl.UNSIGNED_INT, 0, instances.count);
  }

  free() {
    this.#buffers.forEach((buffer) => this.gl.deleteBuffer(buffer));
    this.gl.deleteVertexArray(this.layout);
  }

  /**
   * @param {number} target
   * @param {Int32Array | Float32Array} values
   */
  #upload(target, values) {
    const buffer = this.gl.createBuffer();
    this.#buffers.push(buffer);
    this.gl.bindBuffer(target, buffer);
    this.gl.bufferData(target, values, this.gl.STATIC_DRAW);
  }
}

/** Transforms on the GPU, relative to an origin. It starts as one instance, at the origin. */
export class Instances {
  count = 0;
  /** @type {WebGLBuffer | null} */
  tints = null;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Vec3} origin
   * @param {boolean} [mirrored]
   */
  constructor(gl, origin, mirrored = false) {
    this.gl = gl;
    this.origin = origin;
    this.mirrored = mirrored;
    this.buffer = gl.createBuffer();
    this.set(new Float32Array([1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0]));
  }

  /** @param {Float32Array} transforms */
  set(transforms) {
    this.count = transforms.length / TRANSFORM_FLOATS;
    this.gl.bindBuffer(this.gl.ARRAY_BUFFER, this.buffer);
    this.gl.bufferData(this.gl.ARRAY_BUFFER, transforms, this.gl.STATIC_DRAW);
  }

  /** @param {Float32Array} colors Linear red, green and blue for each instance. */
  setTints(colors) {
    this.gl.bindBuffer(this.gl.ARRAY_BUFFER, (this.tints ??= this.gl.createBuffer()));
    this.gl.bufferData(this.gl.ARRAY_BUFFER, colors, this.gl.STATIC_DRAW);
  }

  free() {
    this.gl.deleteBuffer(this.buffer);
    this.gl.deleteBuffer(this.tints);
  }
}
