// Plays the example's game on the demo, with no picture and as fast as it goes.
import { open } from "staffa";
import { Vector3 } from "three";
import { expect, pause } from "./expect.js";
import { Game } from "./web/src/game.js";
import { yUp } from "./web/src/level.js";

const still = { x: 0, z: 0, jump: false };

async function start(folder, options) {
  const game = await Game.start(await open(folder, { realTime: true, ...options }));
  const news = [];
  game.say = (text) => news.push(text);
  const player = {
    game,
    news,
    afterTick() {},
    /** Loads take no simulated time, unless `waits` is false. */
    async until(what, done, wish = () => still, waits = true) {
      for (let ticks = 0; !done(); ticks++) {
        expect(`${what}, within 30 s`, ticks < 1800, true);
        game.tick(wish(game.character.feet));
        player.afterTick();
        if (waits && game.kernel.stats().in_flight) await new Promise((resolve) => setTimeout(resolve, 20));
        else await pause();
      }
    },
    async standAt(x, y, z) {
      game.teleport(new Vector3(x, y, z));
      await player.until("it stands", () => game.character.grounded && game.kernel.settled());
    },
  };
  return player;
}

/** Along the middle of the ramp, which winds anticlockwise. */
function upTheRamp({ x, z }) {
  const way = new Vector3(z, 0, -x).normalize().addScaledVector(new Vector3(x, 0, z).normalize(), 14.5 - Math.hypot(x, z)).normalize();
  return { x: way.x, z: way.z, jump: false };
}

export async function playTheGame(folder) {
  const { game, news, until, standAt } = await start(folder);
  const { feet } = game.character;
  await standAt(14.5, 46, -1);
  await until("it climbs past a checkpoint", () => feet.y > 53 && news.includes("Checkpoint"), upTheRamp);
  const [coins, place, save] = [game.coins, feet.toArray(), game.save()];
  expect("it has picked up coins", coins > 5, true);

  await until("it jumps off, and dies", () => game.ticksDead > 0, ({ x, z }) => ({ x: x / Math.hypot(x, z), z: z / Math.hypot(x, z), jump: true }));
  await until("it comes back", () => !game.ticksDead);
  expect("its coins and height at the checkpoint", [game.coins, Math.round(feet.y / 10)], [0, 5]);
  await until("it stands there", () => game.character.grounded);

  await game.load(save);
  expect("its coins and place in the save", [game.coins, feet.toArray()], [coins, place]);
  await until("it climbs on", () => game.coins > coins, upTheRamp);
  game.kernel.close();
  return "";
}

/** Takes the pad, the stairs of the plinth, the lift and the slider. */
export async function playTheCourse(folder) {
  const { game, news, until, standAt } = await start(folder);
  const { kernel, character } = game;
  const { feet } = character;
  const placeOf = (actor) => yUp(kernel.actor(`${actor}_0001`).position);
  const towards = (place, jump = false) => {
    const { x, z } = place.clone().sub(feet).setY(0).clampLength(0, 1);
    return { x, z, jump };
  };
  const board = (actor, jump) => until(`it boards the ${actor}`, () => character.floor.startsWith(actor) && feet.distanceTo(placeOf(actor)) < 0.3, () => {
    return towards(placeOf(actor), jump && !character.floor.startsWith(actor));
  });
  const ride = (actor, done) => until(`it rides the ${actor}`, () => {
    expect(`it is on the ${actor}`, [character.grounded, feet.distanceTo(placeOf(actor)) < 0.4], [true, true]);
    return done();
  });
  const apart = (a, b) => placeOf(a).distanceTo(placeOf(b));

  for (let angle = 0; angle < 2 * Math.PI; angle += 0.05) {
    const rim = new Vector3().setFromCylindricalCoords(30.4, angle, 0);
    expect("the plinth's rim is in the ground", game.terrainAt(rim) > kernel.actor("Plinth_0001").position[2] - 3, true);
  }
  await standAt(-24, -1, -24);
  await until("it walks up from the grass, and is thrown", () => feet.y > 2, () => towards(placeOf("Pad")));
  await until("it lands", () => character.grounded, () => towards(new Vector3()));
  expect("where the pad throws", [character.floor.startsWith("Ramp"), Math.round(feet.y)], [true, 6]);

  await standAt(14.5, 240, 1);
  await until("the lift leaves", () => placeOf("Lift").y > 241);
  await until("the lift is back", () => placeOf("Lift").y < 240.01);
  await board("Lift", false);
  for (const height of [248, 240, 248]) await ride("Lift", () => Math.abs(placeOf("Lift").y - height) < 0.01);
  await board("Landing", true);
  await until("the slider leaves", () => apart("Slider", "Landing") > 8);
  await until("the slider is back", () => apart("Slider", "Landing") < 4.3);
  await board("Slider", true);
  await ride("Slider", () => apart("Slider", "Summit") < 16);
  await until("it jumps", () => !character.grounded, () => ({ ...still, jump: true }));
  await until("it comes down on the slider", () => character.floor.startsWith("Slider"));
  await until("the slider is across", () => apart("Slider", "Summit") < 4.3);
  await board("Summit", true);
  expect("the news", news.at(-1), /You have reached the summit/);
  kernel.close();
  return "";
}

/** Its level has no tags: a coin with two children, a plain coin and a solid pole, in a row along X. */
export async function playUntagged(folder) {
  const { game, news, until } = await start(folder);
  const { character } = game;
  const east = () => ({ x: 1, z: 0, jump: false });
  for (const round of ["first", "second"]) {
    if (round === "second") game.teleport(new Vector3(0, 0.1, 0));
    await until("it walks up to the pole", () => character.feet.x > 9 && news.includes("Checkpoint"), east);
    const gone = game.kernel.actors().filter(({ presence }) => presence === "destroyed").map(({ name }) => name);
    expect(`its coins in the ${round} round`, [game.coins, gone.sort()], [2, ["Coins/Coin_1/Face", "Coins/Coin_1/Rim", "Coins/Coin_2"]]);
    await game.reset();
    await until("it comes back", () => character.grounded);
    expect("its coins after a reset", game.coins, 0);
    expect("it is beside the pole", character.feet.x > 6 && character.feet.x < 9.5 && character.feet.y < 0.1, true);
  }
  game.kernel.close();
  return "";
}

/** Drops it at the ramp while no cell arrives: first with the guard, then without. Returns the recording, and the hash at every tick. */
export async function fallThrough(folder) {
  let network = Promise.resolve();
  const player = await start(folder, { fetch: (url, init) => network.then(() => fetch(url, init)) });
  const { game, until, standAt } = player;
  const { kernel, character } = game;
  const [recording, hashes] = [kernel.record(), []];
  const step = kernel.step.bind(kernel);
  kernel.step = () => (step(), hashes.push(kernel.hash()));

  for (const guard of [true, false]) {
    kernel.send({ kind: "set_streaming", streaming: { hold_for_floor: guard } });
    // Above the summit there is nothing to wait for, and the top of the ramp is at 240 m.
    await standAt(60, 12, guard ? 0 : 60);
    const stall = Promise.withResolvers();
    network = stall.promise;
    game.teleport(new Vector3(14.5, 275, 1));
    await until("it is held, or has passed the ramp", () => kernel.pawn().held_for_floor || character.feet.y < 236, undefined, false);
    expect(`with the guard ${guard ? "on" : "off"}, it is above the ramp`, character.feet.y > 239, guard);
    stall.resolve();
    if (guard) await until("it lands on the ramp", () => character.grounded && character.feet.y > 239);
  }
  expect("the forest", kernel.layers().every((layer) => layer.passes > 1), true);
  return JSON.stringify({ recording: new TextDecoder().decode(recording.stop()), hashes });
}
