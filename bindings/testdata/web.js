// Caches, redeploys, stalls and KTX2, against the routes of web_test.go.
import { open } from "staffa";
import { draw } from "staffa/three";
import { KTX2Loader } from "three/addons/loaders/KTX2Loader.js";
import { expect, pause } from "./expect.js";
import { studio } from "./hosts.js";

/** Steps until something holds, and returns the events. */
async function stepUntil(kernel, holds) {
  const events = [];
  const deadline = performance.now() + 60_000;
  do {
    if (performance.now() > deadline) throw new Error(`it never held that ${holds}`);
    await pause();
    kernel.step();
    events.push(...kernel.events());
  } while (!holds(events));
  return events;
}

const ofKind = (events, wanted) => events.filter(({ kind }) => kind === wanted);

/** Returns the failures on the way. */
async function goTo(kernel, to) {
  kernel.send({ kind: "teleport", to });
  return ofKind(await stepUntil(kernel, () => kernel.settled()), "load_failed").map(({ error }) => error);
}

const [foot, top] = [[30, 0, 6], [30, 20, 56]];

/** The second build has the rugs at the foot and at the top elsewhere. Returns what a new visit to the foot fetched. */
export async function redeploy(folder) {
  const running = await open(folder, { realTime: true });
  await goTo(running, foot);
  running.send({ kind: "destroy_actor", actor: "low/A" });
  await fetch(`${folder}deploy`, { method: "POST" });

  const visit = await open(folder, { realTime: true });
  expect("a new visit's failures", await goTo(visit, foot), []);
  expect("where it has a rug", visit.actor("low/A").position, [31, 0, 5]);
  const fetched = await (await fetch(`${folder}sent`, { method: "POST" })).text();

  running.send({ kind: "teleport", to: top });
  await stepUntil(running, (events) => ofKind(events, "folder_changed").length);
  const later = await stepUntil(running, (events) => ofKind(events, "load_failed").length >= 2);
  expect("that it is told again", ofKind(later, "folder_changed"), []);
  await visit.load(running.save());
  running.close();
  await stepUntil(visit, () => visit.settled());
  expect("the reopened game", [visit.pawn().position, visit.pawn().held, visit.actor("low/A").presence], [top, false, "destroyed"]);
  visit.close();
  return fetched;
}

/** The server leaves its first request for some files unanswered, or half answered. Under `never` it answers nothing. */
export async function stall(folder, never) {
  const failure = await open(never, { timeout: 0.02 }).catch(({ code, message }) => `${code}: ${message}`);
  expect("a server that never answers", failure, /^unreadable: .*descriptor\.json: no bytes came/);
  const kernel = await open(folder, { realTime: true, timeout: 0.5 });
  kernel.send({ kind: "teleport", to: foot });
  const events = await stepUntil(kernel, () => kernel.settled());
  expect("the failures", ofKind(events, "load_failed").map(({ error }) => error).join("\n"), /textures\/.*no bytes came for 0.5 s/);
  expect("that it blames a redeploy", ofKind(events, "folder_changed"), []);
  expect("that the pawn is held", kernel.pawn().held, false);
  kernel.close();
  return "";
}

/** The folder has an unlit rug, whose KTX2 texture is green. */
export async function compressed(folder) {
  const gpu = studio();
  const ktx2Loader = new KTX2Loader().detectSupport(gpu.renderer);
  for (const [options, colour] of [[{}, [255, 255, 255, 255]], [{ ktx2Loader }, [0, 255, 0, 255]]]) {
    const kernel = await open(folder, { realTime: true });
    const view = await draw(kernel, options);
    expect("the failures", await goTo(kernel, [0, 0, 1]), []);
    gpu.shoot(view.group, [0, 0, 0.5], 0.1);
    expect(`the rug's colour with ${Object.keys(options)}`, gpu.pixel(), colour);
    view.dispose();
    kernel.close();
  }
  return "";
}
