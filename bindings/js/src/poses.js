/** @import { Pose, World } from "./index.js" */
/** @import { Module } from "./module.js" */
import { actorPoseAt as at } from "./layout.js";

/** @param {Module} module @param {World} world @returns {Pose[]} */
export function readPoses(module, world) {
  module.call("poses");
  const { view, start, count } = module;
  /** @param {number} from */
  const number = (from) => view.getFloat64(from, true);
  /** @param {number} from @returns {Pose["position"]} */
  const vector = (from) => [number(from), number(from + 8), number(from + 16)];
  /** @param {number} from @returns {Pose["rotation"]} */
  const quaternion = (from) => [...vector(from), number(from + 24)];
  return Array.from({ length: count }, (_, i) => {
    const record = start + i * at.size;
    return {
      name: world.animated[view.getInt32(record + at.animated, true)].name,
      position: vector(record + at.position),
      rotation: quaternion(record + at.rotation),
      turn: quaternion(record + at.turn),
      shift: vector(record + at.shift),
    };
  });
}
