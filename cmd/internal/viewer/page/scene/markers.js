import { Instances, Surface } from "../gl/mesh.js";
import { PLAIN } from "../gl/paint.js";
import { add, distance } from "../math.js";

/** @import { Camera } from "../camera.js" */
/** @import { Line } from "../gl/lines.js" */
/** @import { Draw } from "../gl/renderer.js" */
/** @import { Pawn, Vec3 } from "../protocol.js" */

export const PAWN_COLOR = "#ff8a1f";
const SIDES = 20;
const TRAIL_POINTS = 240;
/** A pawn is drawn at no less than this share of its distance, so that it can be found from afar. */
const LEAST_SIZE = 0.018;

/** The outline of a chess pawn of height 1, as radius and height. */
const OUTLINE = [
  [0, 0], [0.25, 0], [0.25, 0.07], [0.17, 0.15], [0.11, 0.36], [0.08, 0.6], [0.17, 0.64], [0.08, 0.68],
  [0.14, 0.75], [0.165, 0.84], [0.14, 0.925], [0.08, 0.98], [0, 1],
];

/** The pawns, and the way that the one in use has come. */
export class Pawns {
  /** @type {Vec3[]} */
  #trail = [];

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {number} height
   */
  constructor(gl, height) {
    this.height = height;
    this.mesh = [new Surface(gl, lathe(OUTLINE), { ...PLAIN, uniforms: { ...PLAIN.uniforms, emissive: [0.5, 0.1, 0] } })];
    this.instances = new Instances(gl, [0, 0, 0]);
  }

  /**
   * Lengthens the trail, or starts it afresh after a jump.
   * @param {Pawn | undefined} pawn
   * @param {number} seconds Since the last call; negative after a rewind.
   */
  track(pawn, seconds) {
    const last = this.#trail.at(-1);
    const moved = pawn && last ? distance(last, pawn.position) : Infinity;
    const fastest = pawn?.motion === "falling" ? 100 : 30;
    if (seconds < 0 || seconds > 2 || moved > 1 + fastest * seconds) this.#trail = [];
    if (pawn && moved > 0.3) this.#trail = [...this.#trail.slice(1 - TRAIL_POINTS), pawn.position];
  }

  /** @returns {Line[]} */
  trail() {
    const points = this.#trail.map((point) => add(point, [0, 0, 0.15]));
    return points.slice(1).map((to, i) => ({ from: points[i], to, color: [1, 0.6, 0.2], opacity: (i + 1) / points.length, width: 2.5 }));
  }

  /**
   * @param {Pawn} pawn
   * @param {Camera} camera
   */
  sizeOf(pawn, camera) {
    return Math.max(this.height, LEAST_SIZE * distance(pawn.position, camera.eye));
  }

  /**
   * @param {Pawn[]} pawns
   * @param {Camera} camera
   * @returns {Draw}
   */
  draw(pawns, camera) {
    const origin = (this.instances.origin = camera.target);
    const transforms = pawns.flatMap((pawn) => {
      const size = this.sizeOf(pawn, camera);
      return [size, 0, 0, 0, size, 0, 0, 0, size, ...pawn.position.map((value, axis) => value - origin[axis])];
    });
    this.instances.set(new Float32Array(transforms));
    return { mesh: this.mesh, instances: this.instances, style: { tint: [1, 0.25, 0.02, 1], throughWalls: true } };
  }

  free() {
    this.mesh.forEach((surface) => surface.free());
    this.instances.free();
  }
}

/**
 * Two level rings round a point, as large on the screen from any distance.
 * @param {Vec3} center
 * @param {Vec3} color
 * @param {Camera} camera
 * @returns {Line[]}
 */
export function target(center, color, camera) {
  const sides = 2 * SIDES;
  return [0.02, 0.036].flatMap((share) => {
    const radius = share * distance(center, camera.eye);
    /** @type {(i: number) => Vec3} */
    const point = (i) => add(center, [radius * Math.cos((2 * Math.PI * i) / sides), radius * Math.sin((2 * Math.PI * i) / sides), 0.1 * radius]);
    return Array.from({ length: sides }, (_, i) => ({ from: point(i), to: point(i + 1), color, opacity: 1, width: 2.5 }));
  });
}

/**
 * Turns an outline about Z.
 * @param {number[][]} outline
 */
function lathe(outline) {
  const positions = [];
  const indices = [];
  for (const [ring, [radius, height]] of outline.entries()) {
    for (let side = 0; side < SIDES; side++) {
      const angle = (2 * Math.PI * side) / SIDES;
      positions.push(radius * Math.cos(angle), radius * Math.sin(angle), height);
      const [a, b] = [ring * SIDES + side, ring * SIDES + ((side + 1) % SIDES)];
      if (ring > 0) indices.push(a - SIDES, b - SIDES, b, a - SIDES, b, a);
    }
  }
  return { positions: new Float32Array(positions), indices: new Int32Array(indices) };
}
