// node manual.js FOLDER
import assert from "node:assert/strict";
import RAPIER from "@dimforge/rapier3d-compat";
import { open, StaffaError } from "staffa";
import { collide } from "staffa/rapier";
import { draw, stream } from "staffa/three";
import { Object3D, PerspectiveCamera, Raycaster, Scene, Vector3 } from "three";

const folder = process.argv[2];

/** @param {() => boolean} done @param {() => void} tick */
async function until(done, tick) {
  for (const deadline = Date.now() + 60_000; !done(); await new Promise((resolve) => setTimeout(resolve, 1))) {
    assert(Date.now() < deadline, `it never came to pass: ${done}`);
    tick();
  }
}

// With the simulated disk: hosts, lines, queries, saves and recordings.
{
  const kernel = await open(folder, { floors: true, packages: true, sets: ["disk.latency=0.05"] });
  const prepared = new Set();
  const kinds = new Set();
  /** @type {import("staffa").Host} */
  const host = {
    async prepare(pack) {
      assert.equal(new TextDecoder().decode(pack.files[0].bytes.subarray(0, 4)), "glTF");
      assert(pack.files[0].path && pack.cell.length === 3 && Array.isArray(pack.textures) && !pack.signal.aborted);
      assert.equal(typeof pack.proxy, "boolean");
      prepared.add(pack);
    },
    release(pack) {
      assert(prepared.delete(pack));
    },
    events(events) {
      for (const event of events) {
        kinds.add(event.kind);
        if (event.kind !== "instances_added") continue;
        assert.equal(event.instances.length / 8, Number(event.variations?.length) / 4);
        assert(kernel.world.layers[event.layer] && kernel.world.meshes[event.mesh] && !event.ghost && event.batch >= 0);
      }
    },
  };
  await kernel.attach(host);
  const recording = kernel.record({ keepLast: 60 });
  await kernel.do("pawn.Teleport 0 20 40");
  await kernel.do("sim.Settle");
  for (const kind of ["pawn_held", "pawn_released", "cell_shown", "proxy_shown", "instances_added"]) assert(kinds.has(kind), kind);
  assert(kernel.settled() && kernel.tick > 0 && kernel.world.tick_rate === 60);

  kernel.send({ kind: "move_pawn", to: [0, 20, 41] });
  kernel.send({ kind: "set_velocity", velocity: [0, 0, 1] });
  kernel.send({ kind: "set_streaming", streaming: { max_full_cells: 9 } });
  kernel.send({ kind: "add_ban", ban: { name: "camp", center: [0, 0], radius: 4 } });
  kernel.send({ kind: "spawn_actor", actor: "troll", class: "Troll", at: [0, 20, 41] });
  kernel.send({ kind: "move_actor", actor: "troll", to: [1, 20, 41] });
  await kernel.step();
  assert(kernel.events().some((event) => event.kind === "ban_added" && event.name === "camp"));
  assert.deepEqual(kernel.pawn().position, [0, 20, 41]);
  assert.deepEqual([kernel.pawns().length, kernel.bans().length, kernel.moved().length, kernel.layers().length], [1, 1, 1, 1]);
  assert.deepEqual([kernel.actor("troll").presence, kernel.streaming().max_full_cells, kernel.disk().latency], ["loaded", 9, 0.05]);
  assert(kernel.cells().length > 0 && kernel.tiles("trees").length > 0 && kernel.stats().loads > 0 && kernel.inspect());
  assert.deepEqual([...kernel.heights([5], [5])], [0]);
  assert.equal(kernel.resync()[0].kind, "cleared");
  assert((await kernel.read(kernel.world.persistent)).files.length > 0);

  const [save, hash] = [kernel.save(), kernel.hash()];
  kernel.send({ kind: "reset_region", region: "forest" });
  assert(kernel.lastReset());
  await kernel.step();
  await kernel.load(save);
  assert.equal(kernel.hash(), hash);
  for (const bytes of [recording.bytes(), recording.stop()]) assert.match(new TextDecoder().decode(bytes), /^# staffa recording /);

  await assert.rejects(kernel.do("sim.Save slot"), (error) => error instanceof StaffaError && error.code === "refused");
  kernel.detach(host);
  assert.equal(prepared.size, 0);
  kernel.close();
  assert.throws(() => kernel.step(), { code: "stale_handle" });
  await assert.rejects(open(`${folder}/absent`), { code: "unreadable" });
}

// In real time, with three and Rapier.
{
  await RAPIER.init();
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  const kernel = await open(folder, { realTime: true, sets: ["streaming.hold_for_floor=true"] });
  const terrain = { radius: 16, spacing: 2 };
  const roles = new Set();
  const view = await draw(kernel, { terrain, ghosts: true, adjust: (_, role) => void roles.add(role), spawn: () => new Object3D() });
  const collision = await collide(kernel, RAPIER, world, {
    terrain,
    adjust: (desc) => void desc.setFriction(1),
    spawn: () => RAPIER.ColliderDesc.ball(1),
  });
  const owners = new Set();
  await until(
    () => ["actor", "proxy", "prop", "terrain"].every((role) => roles.has(role)) && owners.size > 1,
    () => {
      kernel.step();
      world.step();
      view.update(new Vector3());
      world.colliders.forEach((collider) => owners.add(collision.ownerOf(collider)?.actor));
    },
  );
  collision.dispose();
  view.dispose();
  kernel.close();
}

// With the view running the kernel.
{
  const view = await stream(folder, { terrain: false });
  const scene = new Scene().add(view.group);
  const camera = new PerspectiveCamera();
  const ramps = Array.from({ length: 60 }, (_, x) => new Raycaster(new Vector3(x / 2, 100, 0), new Vector3(0, -1, 0)));
  await until(
    () => ramps.some((ray) => ray.intersectObject(scene).some((hit) => view.actorAt(hit))),
    () => {
      view.update(camera, 1 / 60);
      scene.updateMatrixWorld();
    },
  );
  assert(view.kernel.tick > 0);
  view.dispose();
}

console.log("ok");
