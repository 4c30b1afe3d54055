// What the game makes of a level's actors, and of its axes.
/** @import { Kernel, Vec3 } from "staffa" */
import { Vector3 } from "three";

/** The kernel has Z up, and three and Rapier have Y up. @param {Vec3} v */
export const yUp = ([x, y, z]) => new Vector3(x, z, -y);
/** @param {Vector3} v @returns {Vec3} */
export const zUp = ({ x, y, z }) => [x, -z, y];

/**
 * Finds the part of an actor's path that makes it a coin, say. So `Coin_1/Rim` belongs to `Coin_1`, and `Coins` is
 * only a group. It gives "" for any other actor. @param {string} word
 */
function named(word) {
  const pattern = new RegExp(`^(.*?/)??${word}(?!s(?![a-z]))[^/]*`, "i");
  return (/** @type {string} */ actor) => pattern.exec(actor)?.[0] ?? "";
}

export const coinOf = named("coin");
export const checkpointOf = named("checkpoint");
export const summitOf = named("summit");

/** @param {Kernel} kernel */
export function survey(kernel) {
  const actors = kernel.actors();
  /** The actors that make up each coin. @type {Map<string, string[]>} */
  const coins = new Map();
  for (const { name } of actors) {
    const coin = coinOf(name);
    if (coin) coins.set(coin, [...(coins.get(coin) ?? []), name]);
  }
  return {
    coins,
    /** A reset reaches only the actors that are in a region, and those that hang from them. */
    hasUntaggedCoins: actors.some(({ name, regions }) => coins.get(coinOf(name))?.[0] === name && !regions?.length),
    pads: new Set(actors.filter((actor) => actor.class === "Pad").map(({ name }) => name)),
    jetty: actors.find((actor) => actor.class === "Jetty")?.position,
    /** Walls and floors, solid or not. */
    fixed: new Set(actors.filter(({ name, kind }) => kind === "static" && !coinOf(name)).map(({ name }) => name)),
  };
}
