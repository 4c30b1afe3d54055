/** @import { CellID, Event, Vec3 } from "./index.js" */
/** @import { Module } from "./module.js" */
import { eventAt, eventKinds } from "./layout.js";

const numbersPerInstance = 8;
const numbersPerVariation = 4;

/** @implements {Event} */
class KernelEvent {
  #module;
  #instances;
  #variations;
  #count;

  /** @param {Module} module @param {number} at */
  constructor(module, at) {
    const view = module.view;
    const kind = view.getInt32(at + eventAt.kind, true);
    const text = module.textAt(view.getUint32(at + eventAt.text, true));
    const position = at + eventAt.position;
    /** @type {Event["kind"]} */
    this.kind = kind ? eventKinds[kind - 1] : /** @type {`${string}.${string}`} */ (text);
    this.name = module.textAt(view.getUint32(at + eventAt.name, true));
    /** @type {Vec3} */
    this.position = [view.getFloat64(position, true), view.getFloat64(position + 8, true), view.getFloat64(position + 16, true)];
    this.cell = cellAt(view, at + eventAt.cell);
    this.proxy = view.getInt32(at + eventAt.proxy, true) !== 0;
    this.actor = view.getInt32(at + eventAt.actor, true);
    this.batch = view.getInt32(at + eventAt.batch, true);
    this.layer = view.getInt32(at + eventAt.layer, true);
    this.mesh = view.getInt32(at + eventAt.mesh, true);
    this.ghost = view.getInt32(at + eventAt.ghost, true) !== 0;
    this.index = view.getInt32(at + eventAt.index, true);
    this.from = view.getInt32(at + eventAt.from, true);
    this.value = view.getFloat64(at + eventAt.value, true);
    this.error = kind ? text : "";
    this.#module = module;
    this.#instances = view.getUint32(at + eventAt.instances, true);
    this.#variations = view.getUint32(at + eventAt.variations, true);
    this.#count = view.getInt32(at + eventAt.count, true);
  }

  get instances() {
    return new Float32Array(this.#module.view.buffer, this.#instances, numbersPerInstance * this.#count);
  }

  get variations() {
    return this.#variations ? new Float32Array(this.#module.view.buffer, this.#variations, numbersPerVariation * this.#count) : null;
  }
}

/** The one event that is this library's, as the kernel knows no server. @type {Event} */
export const folderChanged = Object.freeze({
  kind: "folder_changed", name: "", position: /** @type {Vec3} */ ([0, 0, 0]), cell: /** @type {CellID} */ ([0, 0, 0]), proxy: false,
  actor: -1, batch: 0, layer: 0, mesh: 0, ghost: false, index: 0, from: 0, value: 0, instances: new Float32Array(), variations: null, error: "",
});

/** @param {DataView} view @param {number} at @returns {CellID} */
export const cellAt = (view, at) => [view.getInt32(at, true), view.getInt32(at + 4, true), view.getInt32(at + 8, true)];

/** @param {Module} module @param {"events" | "resync"} call @returns {Event[]} */
export function readEvents(module, call) {
  module.call(call);
  const { start, count } = module;
  const events = [];
  for (let i = 0; i < count; i++) events.push(new KernelEvent(module, start + i * eventAt.size));
  return events;
}
