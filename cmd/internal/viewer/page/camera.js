import { add, axes, clamp, cornersOf, distance, dot, lerp, matrix, scale, sub, unit } from "./math.js";

/** @import { Box, Vec3 } from "./protocol.js" */

/** The tangent of half the vertical field of view. */
const SPREAD = Math.tan((21 * Math.PI) / 180);
/** The share of the screen that a framed box takes. */
const FILL = 0.82;
const EASE_SECONDS = 0.18;

/** A camera that circles a target. Everything is drawn relative to its eye, so far worlds stay precise. */
export class Camera {
  /** @type {Vec3} */
  target = [0, 0, 0];
  yaw = 2.1;
  pitch = 0;
  distance = 100;
  following = false;
  /** Whether it takes the server's advice on where to stand, which it does until it is turned or zoomed. */
  guided = false;
  aspect = 1;
  /** The level, which the fog must not hide. @type {Box | null} */
  bounds = null;
  /** Where it is easing to. @type {{target: Vec3, distance: number, yaw?: number, pitch?: number}} */
  goal = { target: this.target, distance: this.distance };

  get axes() {
    const level = Math.cos(this.pitch);
    return axes([Math.cos(this.yaw) * level, Math.sin(this.yaw) * level, Math.sin(this.pitch)]);
  }

  get eye() {
    return sub(this.target, scale(this.axes.forward, this.distance));
  }

  /** How far it sees before the fog is whole. */
  get reach() {
    const corners = this.bounds ? cornersOf(this.bounds) : [];
    return Math.max(900, 7 * this.distance, ...corners.map((corner) => 2 * distance(corner, this.eye)));
  }

  /** The rays through the middle, the right edge and the top edge, as a direction and two offsets. */
  get rays() {
    const { forward, right, up } = this.axes;
    return { forward, right: scale(right, SPREAD * this.aspect), up: scale(up, SPREAD) };
  }

  /** Takes eye-relative points to clip space. */
  get projection() {
    const { forward, right, up } = this.axes;
    const near = this.distance / 50;
    const far = 2 * this.reach;
    return matrix(
      [scale(right, 1 / (SPREAD * this.aspect)), 0],
      [scale(up, 1 / SPREAD), 0],
      [scale(forward, (far + near) / (far - near)), (-2 * far * near) / (far - near)],
      [forward, 0],
    );
  }

  /**
   * The direction through a point of the screen, which runs from -1 to 1 both ways.
   * @param {number} x
   * @param {number} y
   */
  ray(x, y) {
    const { forward, right, up } = this.rays;
    return unit(add(forward, add(scale(right, x), scale(up, y))));
  }

  /**
   * Where a point is on the screen, or null if it is off it.
   * @param {Vec3} point
   */
  locate(point) {
    const { forward, right, up } = this.axes;
    const offset = sub(point, this.eye);
    const half = dot(offset, forward) * SPREAD;
    const x = dot(offset, right) / (half * this.aspect);
    const y = dot(offset, up) / half;
    return half > 0 && Math.abs(x) < 1 && Math.abs(y) < 1 ? { x, y } : null;
  }

  /**
   * Stands back to take in a box.
   * @param {Box} box
   */
  frame(box) {
    const { forward, right, up } = this.axes;
    const target = lerp(box.min, box.max, 0.5);
    const needs = cornersOf(box).map((corner) => {
      const offset = sub(corner, target);
      return Math.max(Math.abs(dot(offset, right)) / this.aspect, Math.abs(dot(offset, up))) / (FILL * SPREAD) - dot(offset, forward);
    });
    this.following = false;
    this.goal = { target, distance: Math.max(5, ...needs) };
  }

  /**
   * Looks down on a flat level, and across at a tall one.
   * @param {Box | null} bounds
   */
  tiltFor(bounds) {
    const [width, depth, height] = bounds ? sub(bounds.max, bounds.min) : [1, 1, 0];
    this.pitch = height < 0.4 * Math.max(width, depth) ? -0.5 : -0.25;
  }

  /** @param {number} distance */
  follow(distance) {
    this.following = this.guided = true;
    this.goal.distance = distance;
  }

  /**
   * Stands at an offset from its target, or nearer.
   * @param {Vec3} offset
   * @param {number} farthest
   */
  standAt([x, y, z], farthest) {
    const turn = Math.atan2(-y, -x) - this.yaw;
    this.goal.yaw = this.yaw + turn - 2 * Math.PI * Math.round(turn / (2 * Math.PI));
    this.goal.pitch = -Math.atan2(z, Math.hypot(x, y));
    this.goal.distance = Math.min(Math.hypot(x, y, z), farthest);
  }

  /**
   * Stands back far enough to see a point as well as its target, with room for the panels.
   * @param {Vec3} point
   */
  takeIn(point) {
    const radius = distance(this.goal.target, point) / 2;
    const spread = (SPREAD * Math.min(1, this.aspect)) / 2;
    this.goal.target = lerp(this.goal.target, point, 0.5);
    this.goal.distance = Math.max(this.goal.distance, radius + radius / spread);
  }

  #release() {
    this.guided = false;
    this.goal = { target: this.goal.target, distance: this.goal.distance };
  }

  /**
   * Turns by shares of the screen's height.
   * @param {number} x
   * @param {number} y
   */
  turn(x, y) {
    this.#release();
    this.yaw -= 3 * x;
    this.pitch = clamp(this.pitch - 3 * y, -1.55, 1.2);
  }

  /**
   * Slides by shares of the screen's height.
   * @param {number} x
   * @param {number} y
   */
  pan(x, y) {
    const { right, up } = this.axes;
    const metres = 2 * SPREAD * this.distance;
    this.following = false;
    this.target = this.goal.target = add(this.target, add(scale(right, -x * metres), scale(up, y * metres)));
  }

  /** @param {number} factor */
  zoom(factor) {
    this.#release();
    this.goal.distance = clamp(this.goal.distance * factor, 2, 1e6);
  }

  /**
   * Moves towards the goal, and reports whether it had to.
   * @param {number} seconds
   */
  ease(seconds) {
    const { yaw = this.yaw, pitch = this.pitch } = this.goal;
    const swing = this.distance * (Math.abs(yaw - this.yaw) + Math.abs(pitch - this.pitch));
    const gap = distance(this.target, this.goal.target) + Math.abs(this.distance - this.goal.distance) + swing;
    if (gap < 1e-9) return false;
    const share = 1 - Math.exp(-seconds / EASE_SECONDS);
    const arrived = gap * (1 - share) < this.distance / 1000;
    this.target = arrived ? this.goal.target : lerp(this.target, this.goal.target, share);
    this.distance = arrived ? this.goal.distance : this.distance + (this.goal.distance - this.distance) * share;
    this.yaw = arrived ? yaw : this.yaw + (yaw - this.yaw) * share;
    this.pitch = arrived ? pitch : this.pitch + (pitch - this.pitch) * share;
    return true;
  }
}
