// Its arguments are the folder, its URL, the script, and folders of version 1 and of a newer one. It leaves a real-time recording.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { open } from "staffa";
import { stream } from "staffa/three";
import { play } from "./play.js";

const [folder, url, script, older, newer] = process.argv.slice(2);
const pause = () => new Promise((resolve) => setTimeout(resolve));

await assert.rejects(open(`${url}/nowhere`), { code: "unreadable", message: /descriptor\.json.*404/ });
await assert.rejects(open(newer), { code: "wrong_version", message: /upgrade/ });
await assert.rejects(open(older), { code: "wrong_version", message: /build again/ });
await assert.rejects(open(folder, { sets: ["layers.trees.radius=3"] }), { code: "refused", message: /staffa build/ });

// A cell is first not found, then damaged, then refused by a host, and then it loads.
const faults = [() => new Response("", { status: 404 }), () => new Response("junk")];
const flaky = async (file, init) => (file.pathname.endsWith("cells/z1.glb.packed") && faults.shift()?.()) || fetch(file, init);
const kernel = await open(url, { realTime: true, fetch: flaky });
const recording = kernel.record();
const [held, batches, failures] = [new Set(), new Map(), []];
let refusals = 1;
const host = {
  async prepare(pack) {
    await pause();
    if (pack.files[0].path === "cells/z1.glb" && refusals-- > 0) throw new Error("out of memory");
    held.add(pack);
  },
  release: (pack) => assert(held.delete(pack)),
  events(events) {
    for (const e of events) {
      if (e.kind === "load_failed") failures.push(e.error);
      if (e.kind === "cell_shown") assert([...held].some((pack) => !pack.proxy && `${pack.cell}` === `${e.cell}`));
      if (e.kind === "cleared") batches.clear();
      if (e.kind === "batch_created") batches.set(e.batch, 0);
      if (e.kind === "batch_removed") assert(batches.delete(e.batch));
      if (e.kind === "instances_added") batches.set(e.batch, e.index + e.instances.length / 8);
      if (e.kind === "instances_removed") batches.set(e.batch, e.index);
    }
  },
};
await kernel.attach(host);
for (let tick = 0; tick < 200 || !kernel.settled(); tick++) {
  if (tick < 200) kernel.send({ kind: "move_pawn", to: [40 + tick / 4, 0, 5] });
  assert.equal(kernel.step(), undefined);
  await pause();
}
assert.match(failures.join("\n"), /404.*\n.*damaged.*\nout of memory$/);
assert(kernel.cells()[1].visible);
assert.equal([...batches.values()].reduce((a, b) => a + b), kernel.layers().reduce((sum, layer) => sum + layer.instances + layer.ghosts, 0));
assert.equal(new TextDecoder().decode((await kernel.read(kernel.world.meshes[0].prop)).files[0].bytes.subarray(0, 4)), "glTF");
writeFileSync("recording.txt", recording.stop());
const recorded = kernel.hash();

assert.throws(() => kernel.send({ kind: "move_pawn", to: [0, NaN, 0] }), { code: "refused", message: /NaN/ });
assert.throws(() => kernel.send({ kind: "move_pawn" }), { code: "refused", message: /to is missing/ });
assert.throws(() => kernel.send({ kind: "move_pwan" }), { code: "refused", message: /move_pawn/ });
await assert.rejects(kernel.load(new Uint8Array(3)), { code: "refused" });
await assert.rejects(kernel.do("sim.Hash").then(() => kernel.do("expect tick == 0")), { code: "failed" });
assert.equal(kernel.hash(), recorded);
kernel.send({ kind: "set_streaming", streaming: { full: { above: 2 } } });
assert.deepEqual([kernel.streaming().full, kernel.streaming().hold_for_floor], [{ below: 1, above: 2, around: 1 }, true]);
kernel.close();
assert.equal(held.size, 0);
assert.throws(() => kernel.step(), { code: "stale_handle" });

const whole = await open(folder, { sets: ["partition.mode=visibility"] });
assert(whole.cells().every((cell) => cell.resident));

const view = await stream(folder, { terrain: false });
for (; !view.group.getObjectByName("cells/z9.glb")?.getObjectByProperty("isInstancedMesh", true)?.count; await pause()) view.update({ x: 20, y: 95, z: 0 }, 0.1);
view.dispose();

console.log(await play(folder, readFileSync(script, "utf8")), recorded);
