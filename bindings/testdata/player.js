// Plays the example's game on the demo, with no picture and as fast as it goes.
import { open } from "staffa";
import { Vector3 } from "three";
import { expect, pause } from "./expect.js";
import { Game } from "./web/src/game.js";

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
  await until("it comes back", () => !game.ticksDead && game.character.grounded);
  expect("its coins and height at the checkpoint", [game.coins, Math.round(feet.y / 10)], [0, 5]);

  await game.load(save);
  expect("its coins and place in the save", [game.coins, feet.toArray()], [coins, place]);
  await until("it climbs on", () => game.coins > coins, upTheRamp);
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
