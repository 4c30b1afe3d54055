/** @import { Module } from "./module.js" */
/** @import { Origin } from "./origin.js" */
import { withRetries } from "./download.js";
import { StaffaError } from "./error.js";
import { descriptorName } from "./origin.js";

/** Gives a module the files that it needs to open a folder. */
export class Opening {
  #origin;
  /** @type {Map<string, Promise<Uint8Array>>} */
  #files = new Map();
  /** Those that have been fetched again, past the caches. @type {Set<string>} */
  #refreshed = new Set();

  /** @param {Origin} origin @param {string[]} likely These are fetched at once. One that fails matters only if the kernel asks for it. */
  constructor(origin, likely) {
    this.#origin = origin;
    for (const path of likely) this.#file(path).catch(() => {});
    this.#fetchOptional().catch(() => {});
  }

  /** Only some folders have these, so they wait for the descriptor, but not for the module. */
  async #fetchOptional() {
    const descriptor = new TextDecoder().decode(await this.#file(descriptorName));
    const listed = ["heights.bin", "masks.bin", "clips.bin"].filter((path) => descriptor.includes(`"path":"${path}"`));
    await Promise.all(listed.map((path) => this.#file(path)));
  }

  /** @param {string} path */
  #file(path) {
    const file = this.#files.get(path) ?? withRetries(() => this.#origin.download(path));
    this.#files.set(path, file);
    return file;
  }

  /** @param {Module} module @param {string} path */
  async #supply(module, path) {
    const bytes = await this.#file(path);
    module.write(path, bytes).call("supply", path.length);
  }

  /** Gives the module its handle, and returns false if the opening is pending. @param {Module} module @param {string} options As JSON. */
  async open(module, options) {
    await this.#supply(module, descriptorName);
    await Promise.allSettled([...this.#files.keys()].filter((path) => path !== descriptorName).map((path) => this.#supply(module, path)));
    for (;;) {
      const { opened, path } = this.#attempt(module, options);
      if (path === undefined) {
        this.#origin.opened(await this.#file(descriptorName));
        return opened;
      }
      await this.#supply(module, path);
    }
  }

  /** @param {Module} module @param {string} options @returns {{ opened: boolean, path?: string }} The path is of a file to supply first. */
  #attempt(module, options) {
    try {
      const opened = module.write(options).call("open");
      const handleOrPath = module.text();
      if (!Number(handleOrPath)) return { opened, path: handleOrPath };
      module.handle = Number(handleOrPath);
      return { opened };
    } catch (error) {
      if (!(error instanceof StaffaError) || error.code !== "damaged") throw error;
      // A cache may have given a file of an earlier build, or else that build's descriptor.
      module.call("last_read");
      const path = [module.text(), descriptorName].find((stale) => !this.#refreshed.has(stale));
      if (!path) throw error;
      this.#refreshed.add(path);
      this.#files.delete(path);
      this.#origin.suspect(path);
      return { opened: false, path };
    }
  }
}
