import { distance, sub } from "../math.js";
import { LinePainter } from "./lines.js";
import { createTexture } from "./paint.js";
import { Program } from "./program.js";
import { MESH, SHADOW, SKY, TERRAIN } from "./shaders.js";
import { SUN, ShadowMap } from "./shadow.js";

/** @import { Camera } from "../camera.js" */
/** @import { Vec2, Vec3 } from "../protocol.js" */
/** @import { Line } from "./lines.js" */
/** @import { Instances, Mesh, Surface } from "./mesh.js" */

/**
 * @typedef {object} Style
 * @property {number} [opacity]
 * @property {[...Vec3, number]} [tint] A linear colour, and how much of it.
 * @property {number} [variety] How much instances differ in shade.
 * @property {boolean} [shadowless]
 * @property {boolean} [planned] Bans and rooms are painted on it.
 * @property {boolean} [throughWalls] It shows faintly where something hides it.
 */

/** @typedef {{mesh: Mesh, instances: Instances, style: Style}} Draw */
/** @typedef {{texture: WebGLTexture, corner: Vec2, side: number}} Decal */
/** @typedef {{draws: Draw[], terrain: Draw[], lines: Line[], plan: Decal | null}} Picture */

const MAX_PIXEL_RATIO = 2;
/** The terrain shader's grain repeats after this many metres. */
const GRAIN_PERIOD = 4096;

/** Draws a picture: shadows, solids, sky, what is see-through, and lines. */
export class Renderer {
  /** Of the last picture. */
  calls = 0;
  /** @type {Vec3} */
  #eye = [0, 0, 0];

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    const gl = canvas.getContext("webgl2", { alpha: false, powerPreference: "high-performance" });
    if (!gl) throw new Error("This browser has no WebGL2. Turn on its hardware acceleration, or open the address in another.");
    this.canvas = canvas;
    this.gl = gl;
    this.programs = { mesh: new Program(gl, MESH), terrain: new Program(gl, TERRAIN), shadow: new Program(gl, SHADOW), sky: new Program(gl, SKY) };
    this.shadows = new ShadowMap(gl);
    this.lines = new LinePainter(gl);
    this.white = createTexture(gl, new ImageData(new Uint8ClampedArray([255, 255, 255, 255]), 1), gl.RGBA8);
    this.clear = createTexture(gl, new ImageData(1, 1), gl.RGBA8);
    gl.vertexAttrib4f(2, 1, 1, 1, 1); // The colour of a vertex that has none.
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LEQUAL);
    gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
  }

  /**
   * @param {Picture} picture
   * @param {Camera} camera
   */
  render(picture, camera) {
    const { gl, programs } = this;
    this.calls = 0;
    this.#eye = camera.eye;
    this.#fitCanvas();
    const uniforms = { ...this.#castShadows(picture, camera), ...this.#bindPlan(picture.plan), projection: camera.projection, sun: SUN, reach: camera.reach };
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);

    const seenThrough = picture.draws.filter((draw) => draw.style.throughWalls);
    const others = picture.draws.filter((draw) => !draw.style.throughWalls);
    programs.mesh.use(uniforms);
    this.#drawAll(programs.mesh, others, isSolid);
    programs.terrain.use({ ...uniforms, grainOrigin: [this.#eye[0] % GRAIN_PERIOD, this.#eye[1] % GRAIN_PERIOD] });
    this.#drawAll(programs.terrain, picture.terrain);
    this.#drawSky(camera, picture.terrain.length === 0);

    gl.enable(gl.BLEND);
    programs.mesh.use({});
    this.#drawBlended(others);
    this.#drawThroughWalls(seenThrough);
    gl.depthMask(false);
    this.calls += this.lines.draw(picture.lines, camera, this.canvas);
    gl.depthMask(true);
    gl.disable(gl.BLEND);
  }

  #fitCanvas() {
    const { canvas } = this;
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.max(1, Math.round(side * ratio)));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  }

  /**
   * @param {Picture} picture
   * @param {Camera} camera
   */
  #castShadows(picture, camera) {
    const { gl, programs } = this;
    const uniforms = this.shadows.begin(camera);
    programs.shadow.use({ projection: uniforms.toShadow });
    this.#drawAll(programs.shadow, picture.draws, (surface, style) => !style.shadowless && !surface.paint.blended);
    gl.activeTexture(gl.TEXTURE1);
    gl.bindTexture(gl.TEXTURE_2D, this.shadows.texture);
    gl.activeTexture(gl.TEXTURE0);
    return { ...uniforms, shadowMap: 1 };
  }

  /** @param {Decal | null} plan */
  #bindPlan(plan) {
    const { gl } = this;
    gl.activeTexture(gl.TEXTURE2);
    gl.bindTexture(gl.TEXTURE_2D, plan?.texture ?? this.clear);
    gl.activeTexture(gl.TEXTURE0);
    return { plan: 2, planArea: plan ? [plan.corner[0] - this.#eye[0], plan.corner[1] - this.#eye[1], plan.side] : [0, 0, 1] };
  }

  /**
   * @param {Camera} camera
   * @param {boolean} abyss
   */
  #drawSky(camera, abyss) {
    const { gl } = this;
    const { right, up, forward } = camera.rays;
    this.programs.sky.use({ rays: [...right, ...up, ...forward], sun: SUN, abyss });
    gl.bindVertexArray(null);
    gl.disable(gl.CULL_FACE);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    this.calls++;
  }

  /** @param {Draw[]} draws */
  #drawBlended(draws) {
    const farthestFirst = draws
      .filter((draw) => draw.mesh.some((surface) => !isSolid(surface, draw.style)))
      .sort((a, b) => distance(b.instances.origin, this.#eye) - distance(a.instances.origin, this.#eye));
    this.#drawAll(this.programs.mesh, farthestFirst, (surface, style) => !isSolid(surface, style));
  }

  /** @param {Draw[]} draws */
  #drawThroughWalls(draws) {
    const { gl } = this;
    gl.depthMask(false);
    gl.depthFunc(gl.GREATER);
    this.#drawAll(this.programs.mesh, draws.map((draw) => ({ ...draw, style: { ...draw.style, opacity: 0.4 * (draw.style.opacity ?? 1) } })));
    gl.depthFunc(gl.LEQUAL);
    gl.depthMask(true);
    this.#drawAll(this.programs.mesh, draws);
  }

  /**
   * @param {Program} program
   * @param {Draw[]} draws
   * @param {(surface: Surface, style: Style) => boolean} [wanted]
   */
  #drawAll(program, draws, wanted = () => true) {
    const { gl } = this;
    for (const { mesh, instances, style } of draws) {
      const surfaces = mesh.filter((surface) => wanted(surface, style));
      if (instances.count === 0 || surfaces.length === 0) continue;
      const { opacity = 1, tint = [0, 0, 0, 0], variety = 0, planned = false } = style;
      program.set({ origin: sub(instances.origin, this.#eye), opacity, tint, variety, planned });
      gl.frontFace(instances.mirrored ? gl.CW : gl.CCW);
      for (const surface of surfaces) {
        program.set(surface.paint.uniforms);
        gl.bindTexture(gl.TEXTURE_2D, surface.paint.texture ?? this.white);
        if (surface.paint.doubleSided) gl.disable(gl.CULL_FACE);
        else gl.enable(gl.CULL_FACE);
        surface.draw(instances);
        this.calls++;
      }
    }
  }
}

/** @type {(surface: Surface, style: Style) => boolean} */
const isSolid = (surface, style) => !surface.paint.blended && (style.opacity ?? 1) === 1;
