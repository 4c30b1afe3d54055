/** @import { Kernel, Pose } from "../index.js" */
/** @import { Motion } from "./stage.js" */

/** @param {Pick<Pose, "turn" | "shift">} pose @returns {Motion} */
export const motionOf = ({ turn: [x, y, z, w], shift }) => ({
  turn: { x, y: z, z: -y, w },
  shift: { x: shift[0], y: shift[2], z: -shift[1] },
});

/** @param {Motion} a @param {Motion} b */
export const isSame = ({ turn: q, shift: s }, { turn, shift }) =>
  q.x === turn.x && q.y === turn.y && q.z === turn.z && q.w === turn.w && s.x === shift.x && s.y === shift.y && s.z === shift.z;

/** Keeps where the level's clips have taken each loaded actor. */
export class Motions {
  #kernel;
  /** @type {Map<string, Motion>} */
  #byActor = new Map();

  /** @param {Kernel} kernel */
  constructor(kernel) {
    this.#kernel = kernel;
  }

  /** @param {string} actor */
  of(actor) {
    return this.#byActor.get(actor);
  }

  /** Catches up with the kernel, and adds the actors that have moved to a set. @param {Set<string>} moved */
  follow(moved) {
    if (!this.#kernel.world.animated.length) return;
    const before = this.#byActor;
    this.#byActor = new Map();
    for (const pose of this.#kernel.poses()) {
      const [motion, old] = [motionOf(pose), before.get(pose.name)];
      this.#byActor.set(pose.name, motion);
      if (!old || !isSame(old, motion)) moved.add(pose.name);
    }
  }
}
