// The wasm module: compiling it, and calls across its boundary.
import { locate, ownModule, request } from "#platform";
import { bytesOf, download, withRetries } from "./download.js";
import { messageOf, StaffaError } from "./error.js";
import { errorCodes } from "./layout.js";
import { packedSuffix } from "./packed.js";

/** Each growth of the memory makes the engine collect garbage, so it starts with 32 MiB to spare. Untouched pages cost nothing. */
const firstPages = 512;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** @type {Map<string, Promise<WebAssembly.Module>>} */
const compiled = new Map();

/** @param {Response} response */
async function compileFrom(response) {
  if (response.headers?.get("Content-Type") !== "application/wasm") return WebAssembly.compile(await bytesOf(response));
  // The copy shows that bytes are coming. The browser keeps its compiled code by the original.
  const [, module] = await Promise.all([bytesOf(response.clone()), WebAssembly.compileStreaming(response)]);
  return module;
}

/** @param {Response} response */
function compileFromPacked(response) {
  const plain = (response.body ?? new Blob().stream()).pipeThrough(new DecompressionStream("gzip"));
  return compileFrom(new Response(plain, { headers: { "Content-Type": "application/wasm" } }));
}

/** @param {URL} url @param {number} timeout */
async function load(url, timeout) {
  const read = url.pathname.endsWith(packedSuffix) ? compileFromPacked : compileFrom;
  try {
    return await withRetries((failures) => download(request, url, { seconds: timeout * 2 ** failures }, read));
  } catch (error) {
    compiled.delete(url.href);
    throw new StaffaError("unreadable", `cannot load ${url}: ${messageOf(error)}; serve that file of the package there, or give open the place of staffa.wasm as "wasm"`);
  }
}

/** Compiles the module once, however many kernels there are. @param {number} timeout @param {string | URL | WebAssembly.Module} [place] */
function compile(timeout, place = ownModule()) {
  if (typeof place !== "string" && !(place instanceof URL)) return place;
  const url = locate(place);
  const module = compiled.get(url.href) ?? load(url, timeout);
  compiled.set(url.href, module);
  return module;
}

/** One instance, with its own memory. Each kernel has one, so closing a kernel frees it all. */
export class Module {
  /** @type {Record<string, (...numbers: number[]) => number>} */
  #exports = {};
  #memory = new WebAssembly.Memory({ initial: 0 });
  #view = new DataView(this.#memory.buffer);
  #output = 0;
  handle = 0;

  /** @param {string | URL | WebAssembly.Module | undefined} place @param {number} timeout */
  static async start(place, timeout) {
    const module = new Module();
    const code = await compile(timeout, place);
    const given = module.#system();
    const unsupported = () => 52; // ENOSYS: the kernel has no files.
    const system = Object.fromEntries(WebAssembly.Module.imports(code).map(({ name }) => [name, given[name] ?? unsupported]));
    const { exports } = await WebAssembly.instantiate(code, { wasi_snapshot_preview1: system });
    module.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    module.#memory.grow(firstPages);
    module.#view = new DataView(module.#memory.buffer);
    module.#exports = /** @type {Record<string, () => number>} */ (exports);
    module.#exports._initialize();
    module.#output = module.#exports.output() >>> 0;
    return module;
  }

  /** The little of WASI that Go's runtime needs. @returns {Record<string, (...numbers: number[]) => number>} */
  #system() {
    /** @param {...number} places */
    const zero = (...places) => (places.forEach((at) => this.view.setUint32(at >>> 0, 0, true)), 0);
    let complaint = "";
    return {
      args_sizes_get: zero,
      environ_sizes_get: zero,
      sched_yield: () => 0,
      fd_prestat_get: () => 8, // EBADF: no folder is open.
      poll_oneoff: (_in, _out, _count, ready) => zero(ready),
      clock_time_get: (_clock, _precision, at) => (this.view.setBigUint64(at >>> 0, BigInt(Math.ceil(performance.now() * 1e6) + 1), true), 0),
      random_get: (at, size) => (crypto.getRandomValues(new Uint8Array(this.#memory.buffer, at >>> 0, size)), 0),
      fd_write: (_file, pieces, _count, written) => {
        const size = this.view.getUint32((pieces >>> 0) + 4, true);
        complaint += decoder.decode(new Uint8Array(this.#memory.buffer, this.view.getUint32(pieces >>> 0, true), size));
        this.view.setUint32(written >>> 0, size, true);
        return 0;
      },
      proc_exit: () => {
        throw new StaffaError("internal", `the kernel has stopped, perhaps for want of memory: ${complaint}`);
      },
    };
  }

  /** All of the memory. Any call may replace it by a larger one. */
  get view() {
    if (this.#view.buffer !== this.#memory.buffer) this.#view = new DataView(this.#memory.buffer);
    return this.#view;
  }

  /** Sets the input of the next call. @param {...(string | Uint8Array)} parts */
  write(...parts) {
    const pieces = parts.filter((part) => part.length).map((part) => (typeof part === "string" ? encoder.encode(part) : part));
    let at = this.#exports.input(pieces.reduce((size, piece) => size + piece.length, 0)) >>> 0;
    for (const piece of pieces) {
      new Uint8Array(this.#memory.buffer, at).set(piece);
      at += piece.length;
    }
    return this;
  }

  /** Calls an export, and returns false if that is pending. @param {string} name @param {...number} numbers */
  call(name, ...numbers) {
    const status = this.#exports[name](this.handle, ...numbers);
    if (status < 0) throw new StaffaError(errorCodes[-status - 1], this.text());
    return status === 0;
  }

  /** How many ticks the kernel has taken. Unlike its tick, this does not jump when a save is loaded. */
  steps() {
    return this.#exports.steps(this.handle);
  }

  /** Where the last call's answer lies. */
  get start() {
    return this.view.getUint32(this.#output, true);
  }

  /** How many bytes or records it has. */
  get count() {
    return this.view.getUint32(this.#output + 8, true);
  }

  bytes(size = this.count) {
    return new Uint8Array(this.#memory.buffer, this.start, size).slice();
  }

  text() {
    return decoder.decode(new Uint8Array(this.#memory.buffer, this.start, this.count));
  }

  /** Reads text that ends with a zero byte. @param {number} start */
  textAt(start) {
    if (this.view.getUint8(start) === 0) return "";
    const rest = new Uint8Array(this.#memory.buffer, start);
    return decoder.decode(rest.subarray(0, rest.indexOf(0)));
  }
}
