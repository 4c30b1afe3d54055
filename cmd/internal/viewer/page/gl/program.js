/** @typedef {Record<string, number | boolean | number[] | Float32Array>} Uniforms */

/** A pair of shaders, and their uniforms by name. */
export class Program {
  /** @type {Map<string, (values: number[] | Float32Array) => void>} */
  #setters = new Map();

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {{vertex: string, fragment: string}} source
   */
  constructor(gl, source) {
    this.gl = gl;
    this.program = gl.createProgram();
    const logs = [this.#attach(gl.VERTEX_SHADER, source.vertex), this.#attach(gl.FRAGMENT_SHADER, source.fragment)];
    gl.linkProgram(this.program);
    if (!gl.getProgramParameter(this.program, gl.LINK_STATUS)) {
      throw new Error(`A shader did not compile: ${logs.join(" ")} ${gl.getProgramInfoLog(this.program)}`);
    }
    for (let i = 0; i < gl.getProgramParameter(this.program, gl.ACTIVE_UNIFORMS); i++) {
      const uniform = gl.getActiveUniform(this.program, i);
      if (uniform) this.#setters.set(uniform.name, setter(gl, uniform.type, gl.getUniformLocation(this.program, uniform.name)));
    }
  }

  /** @param {Uniforms} uniforms */
  use(uniforms) {
    this.gl.useProgram(this.program);
    this.set(uniforms);
  }

  /**
   * Sets those of the uniforms that the program has.
   * @param {Uniforms} uniforms
   */
  set(uniforms) {
    for (const name in uniforms) {
      const value = uniforms[name];
      this.#setters.get(name)?.(typeof value === "object" ? value : [Number(value)]);
    }
  }

  /**
   * @param {number} type
   * @param {string} source
   */
  #attach(type, source) {
    const { gl } = this;
    const shader = gl.createShader(type);
    if (!shader) throw new Error("The browser has lost its WebGL2 context; reload the page.");
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(this.program, shader);
    return gl.getShaderInfoLog(shader);
  }
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {number} type
 * @param {WebGLUniformLocation | null} location
 * @returns {(values: number[] | Float32Array) => void}
 */
function setter(gl, type, location) {
  switch (type) {
    case gl.FLOAT:
      return (values) => gl.uniform1fv(location, values);
    case gl.FLOAT_VEC2:
      return (values) => gl.uniform2fv(location, values);
    case gl.FLOAT_VEC3:
      return (values) => gl.uniform3fv(location, values);
    case gl.FLOAT_VEC4:
      return (values) => gl.uniform4fv(location, values);
    case gl.FLOAT_MAT3:
      return (values) => gl.uniformMatrix3fv(location, false, values);
    case gl.FLOAT_MAT3x2:
      return (values) => gl.uniformMatrix3x2fv(location, false, values);
    case gl.FLOAT_MAT4:
      return (values) => gl.uniformMatrix4fv(location, false, values);
    default:
      return (values) => gl.uniform1i(location, values[0]);
  }
}
