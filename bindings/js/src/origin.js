/** @import { Fetch } from "./download.js" */
import { locate, request } from "#platform";
import { bytesOf, download, Stall } from "./download.js";
import { messageOf, StaffaError } from "./error.js";

export const descriptorName = "descriptor.json";

/** A path that keeps stalling waits twice as long each time, up to this many times the first wait. */
const mostPatience = 8;

/** A descriptor's own checksum, which is near its start, tells one build from another. @param {Uint8Array} descriptor */
const buildOf = (descriptor) => /"checksum":\s*"(\w+)"/.exec(new TextDecoder().decode(descriptor.subarray(0, 512)))?.[1];

/** Where a built folder is served: behind caches, over a network that may stall, and until it is replaced. */
export class Origin {
  #fetch;
  #timeout;
  /** A cache may hold a bad copy of these. @type {Set<string>} */
  #suspect = new Set();
  /** The factor on the timeout of each path that has stalled. @type {Map<string, number>} */
  #patience = new Map();
  /** The build that was opened. @type {string | undefined} */
  #build;
  /** @type {Promise<void> | undefined} */
  #comparing;
  /** Whether another build has been seen there since. */
  changed = false;

  /** @param {string | URL} place @param {number} timeout In seconds. @param {Fetch} [fetch] */
  constructor(place, timeout, fetch = request) {
    this.#fetch = fetch;
    this.#timeout = timeout;
    this.url = locate(place);
    if (!this.url.pathname.endsWith("/")) this.url.pathname += "/";
  }

  /** Has the next request for a path go past every cache. @param {string} path */
  suspect(path) {
    this.#suspect.add(path);
  }

  /** @param {string} path */
  isSuspect(path) {
    return this.#suspect.has(path);
  }

  /** Fetches a file, unchecked. @param {string} path @param {AbortSignal} [signal] */
  async download(path, signal) {
    const url = new URL(path + this.url.search, this.url);
    const patience = this.#patience.get(path) ?? 1;
    // The descriptor's sums tell a stale copy of any other file, so only it need be revalidated.
    const usual = path === descriptorName ? "no-cache" : undefined;
    const cache = this.#suspect.delete(path) ? "reload" : usual;
    try {
      return await download(this.#fetch, url, { seconds: patience * this.#timeout, signal, ...(cache && { cache }) }, bytesOf);
    } catch (error) {
      if (error instanceof Stall) this.#patience.set(path, Math.min(2 * patience, mostPatience));
      if (!signal?.aborted || cache === "reload") this.suspect(path);
      throw new StaffaError("unreadable", `cannot fetch ${url}: ${messageOf(error)}; see that the whole built folder is there`);
    }
  }

  /** @param {Uint8Array} descriptor */
  opened(descriptor) {
    this.#build = buildOf(descriptor);
  }

  /** Looks whether the folder has been replaced, as that would explain a file that is wrong or gone. */
  compare() {
    if (this.changed || this.#comparing) return;
    this.suspect(descriptorName);
    this.#comparing = this.download(descriptorName)
      .then((descriptor) => void (this.changed = (buildOf(descriptor) ?? this.#build) !== this.#build))
      .catch(() => {}) // The file will fail again, and so ask again.
      .finally(() => (this.#comparing = undefined));
  }
}
