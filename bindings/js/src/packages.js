/** @import { CellID, Event, Files, Host, Package, World } from "./index.js" */
/** @import { Folder } from "./folder.js" */
/** @import { Module } from "./module.js" */
import { messageOf } from "./error.js";
import { cellAt } from "./events.js";
import { requestAt } from "./layout.js";

/**
 * A package that the kernel has asked for.
 * @typedef {object} Load
 * @property {AbortController} abort
 * @property {Package} [pack] Once it has been fetched.
 * @property {Map<Host, Promise<unknown>>} preparing Each host that has been given it.
 * @property {Set<Host>} prepared Those that have yet to release it.
 */

/** Serves the kernel's requests: fetches each package, has every host prepare it, and answers. */
export class Packages {
  #module;
  #folder;
  #world;
  /** By request. @type {Map<number, Load>} */
  #loads = new Map();
  /** Each host, and whether it follows events yet. @type {Map<Host, boolean>} */
  #hosts = new Map();
  /** @type {Set<number>} */
  #unanswered = new Set();
  /** @type {(() => void)[]} */
  #waiters = [];

  /** @param {Module} module @param {Folder} folder @param {World} world */
  constructor(module, folder, world) {
    this.#module = module;
    this.#folder = folder;
    this.#world = world;
  }

  /** Takes the kernel's new requests. */
  serve() {
    this.#module.call("requests");
    const { view, start, count } = this.#module;
    const requests = [];
    for (let at = start; at < start + count * requestAt.size; at += requestAt.size) {
      const field = (/** @type {number} */ offset) => view.getUint32(at + offset, true);
      requests.push({ handle: field(requestAt.handle), release: field(requestAt.release), index: field(requestAt.index), proxy: field(requestAt.proxy) !== 0, cell: cellAt(view, at + requestAt.cell) });
    }
    // Hosts may call the kernel, so none is called until its memory has been read.
    callEach(requests, ({ handle, release, index, proxy, cell }) => {
      if (release) this.#release(handle);
      else void this.#load(handle, cell, proxy, this.#world.cells[index][proxy ? "proxy" : "package"]);
    });
  }

  /** Resolves when the next request has been answered or released. @returns {Promise<void> | undefined} */
  progress() {
    return this.#unanswered.size ? new Promise((resolve) => this.#waiters.push(resolve)) : undefined;
  }

  /** @param {number} handle */
  #ended(handle) {
    this.#unanswered.delete(handle);
    for (const wake of this.#waiters.splice(0)) wake();
  }

  /** @param {number} handle @param {CellID} cell @param {boolean} proxy @param {Files} files */
  async #load(handle, cell, proxy, files) {
    /** @type {Load} */
    const load = { abort: new AbortController(), preparing: new Map(), prepared: new Set() };
    const { signal } = load.abort;
    this.#loads.set(handle, load);
    this.#unanswered.add(handle);
    let failure = "";
    try {
      await undefined; // Starting a fetch is no part of the step.
      load.pack = { cell, proxy, signal, ...(await this.#folder.read(this.#module, files, signal)) };
      await this.#prepare(() => (signal.aborted ? [] : [load]), () => [...this.#hosts.keys()]);
    } catch (error) {
      failure = messageOf(error) || "a host could not prepare it";
    }
    if (signal.aborted) return;
    this.#module.write(failure).call("answer", handle);
    this.#ended(handle);
  }

  /** Waits until each host has prepared each load, though more of either may come meanwhile. @param {() => Load[]} loads @param {() => Host[]} hosts */
  async #prepare(loads, hosts) {
    const seen = new Set();
    for (;;) {
      const fresh = loads().flatMap((load) => hosts().map((host) => this.#give(load, host))).filter((work) => work && !seen.has(work));
      if (!fresh.length) return;
      for (const work of fresh) seen.add(work);
      await Promise.all(fresh);
    }
  }

  /** @param {Load} load @param {Host} host */
  #give(load, host) {
    const { pack } = load;
    if (pack && !load.preparing.has(host)) {
      /** @type {Promise<void>} */
      const work = (async () => host.prepare?.(pack))().then(
        () => {
          if (pack.signal.aborted || load.preparing.get(host) !== work) host.release?.(pack);
          else load.prepared.add(host);
        },
        (error) => {
          if (!pack.signal.aborted) throw error;
        },
      );
      load.preparing.set(host, work);
    }
    return load.preparing.get(host);
  }

  /** @param {Load} load @param {Host} host */
  #takeBack(load, host) {
    load.preparing.delete(host);
    if (load.prepared.delete(host) && load.pack) host.release?.(load.pack);
  }

  /** @param {number} handle */
  #release(handle) {
    const load = this.#loads.get(handle);
    if (!load) return;
    this.#loads.delete(handle);
    load.abort.abort();
    this.#ended(handle);
    callEach([...load.prepared], (host) => this.#takeBack(load, host));
  }

  /** @param {Host} host @param {() => readonly Event[]} present */
  async attach(host, present) {
    if (this.#hosts.has(host)) return;
    this.#hosts.set(host, false);
    try {
      await this.#prepare(() => [...this.#loads.values()], () => (this.#hosts.has(host) ? [host] : []));
      if (!this.#hosts.has(host)) return;
      this.#hosts.set(host, true);
      host.events?.(present());
    } catch (error) {
      this.detach(host);
      throw error;
    }
  }

  /** @param {Host} host */
  detach(host) {
    this.#hosts.delete(host);
    callEach([...this.#loads.values()], (load) => this.#takeBack(load, host));
  }

  /** @param {readonly Event[]} events */
  tell(events) {
    // Clips move actors in steps that have no events.
    if (events.length || this.#world.animated.length) callEach(this.#hosts, ([host, follows]) => follows && host.events?.(events));
  }

  close() {
    this.#hosts.clear();
    callEach([...this.#loads.keys()], (handle) => this.#release(handle));
  }
}

/** One host's mistake keeps no other from its turn; the first is thrown at the end. @template T @param {Iterable<T>} items @param {(item: T) => unknown} call */
function callEach(items, call) {
  const errors = [];
  for (const item of items) {
    try {
      call(item);
    } catch (error) {
      errors.push(error);
    }
  }
  if (errors.length) throw errors[0];
}
