/** @import { Options } from "./index.js" */
import { nameOf } from "#platform";
import { StaffaError } from "./error.js";
import { Folder } from "./folder.js";
import { RunningKernel } from "./kernel.js";
import { Module } from "./module.js";
import { Opening } from "./opening.js";
import { descriptorName, Origin } from "./origin.js";

export { StaffaError };

const optionNames = ["realTime", "sets", "floors", "packages", "fetch", "timeout", "wasm"];

/** @param {string | URL} place @param {Options} [options] */
export async function open(place, options = {}) {
  if (typeof place !== "string" && !(place instanceof URL)) throw new StaffaError("refused", "there is no folder to open; give the URL or the path of one that staffa build wrote");
  const unknown = Object.keys(options).find((name) => !optionNames.includes(name));
  if (unknown) throw new StaffaError("refused", `there is no option "${unknown}"; use ${optionNames.join(", ")}`);
  const { realTime = false, sets = [], floors = !realTime, packages = true, timeout = 10 } = options;
  if (!(typeof timeout === "number" && timeout > 0)) throw new StaffaError("refused", `the timeout is ${timeout}; give seconds above 0`);
  const origin = new Origin(place, timeout, options.fetch);

  // These arrive while the module compiles.
  const opening = new Opening(origin, [descriptorName, "runtime.json", "actors.bin", "floors.bin", ...(floors ? ["collision.bin"] : [])]);
  const module = await Module.start(options.wasm, timeout);
  const opened = await opening.open(module, JSON.stringify({ realTime, hostLoads: packages, floors, sets, name: nameOf(origin.url) }));
  return RunningKernel.start(module, new Folder(origin), opened);
}
