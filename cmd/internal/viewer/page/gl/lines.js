import { sub } from "../math.js";
import { Program } from "./program.js";
import { LINES } from "./shaders.js";

/** @import { Camera } from "../camera.js" */
/** @import { Vec3 } from "../protocol.js" */

/** @typedef {{from: Vec3, to: Vec3, color: Vec3, opacity: number, width: number}} Line Its colour is sRGB, its width in CSS pixels. */

const ATTRIBUTE_SIZES = [3, 3, 4, 1];
const LINE_FLOATS = 11;
const HIDDEN_OPACITY = 0.16;

/** Draws lines of a fixed width on the screen, faintly where something hides them. */
export class LinePainter {
  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.program = new Program(gl, LINES);
    this.buffer = gl.createBuffer();
    this.layout = gl.createVertexArray();
    gl.bindVertexArray(this.layout);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffer);
    let offset = 0;
    ATTRIBUTE_SIZES.forEach((size, slot) => {
      gl.enableVertexAttribArray(slot);
      gl.vertexAttribPointer(slot, size, gl.FLOAT, false, 4 * LINE_FLOATS, 4 * offset);
      gl.vertexAttribDivisor(slot, 1);
      offset += size;
    });
  }

  /**
   * Returns the number of draw calls.
   * @param {Line[]} lines
   * @param {Camera} camera
   * @param {HTMLCanvasElement} canvas
   */
  draw(lines, camera, canvas) {
    if (lines.length === 0) return 0;
    const { gl } = this;
    const { eye } = camera;
    const floats = new Float32Array(LINE_FLOATS * lines.length);
    lines.forEach((line, i) => floats.set([...sub(line.from, eye), ...sub(line.to, eye), ...line.color, line.opacity, line.width], LINE_FLOATS * i));
    gl.bindVertexArray(this.layout);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffer);
    gl.bufferData(gl.ARRAY_BUFFER, floats, gl.STREAM_DRAW);
    gl.disable(gl.CULL_FACE);
    this.program.use({ projection: camera.projection, screen: [canvas.clientWidth, canvas.clientHeight] });
    const passes = [
      { depth: gl.GREATER, opacity: HIDDEN_OPACITY },
      { depth: gl.LEQUAL, opacity: 1 },
    ];
    for (const { depth, opacity } of passes) {
      gl.depthFunc(depth);
      this.program.set({ opacity });
      gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, lines.length);
    }
    return passes.length;
  }
}
