/** @import { Contents, File, Files } from "./index.js" */
/** @import { Module } from "./module.js" */
/** @import { Origin } from "./origin.js" */
import { packedSuffix, plainFiles } from "./packed.js";

/** So much of a file is checked at a time, and the page may draw between two pieces. */
const pieceBytes = 1 << 18;

/** Lets timers, input and drawing have their turn. @returns {Promise<void>} */
export const breathe = () => new Promise((resolve) => setTimeout(resolve));

/** The files of a built folder, each checked against its sum. */
export class Folder {
  #checks = 0;
  /** @type {Map<string, Promise<File>>} */
  #arriving = new Map();
  /** The textures and meshes that some package still has. @type {Map<string, WeakRef<File>>} */
  #held = new Map();
  /** Keeps a package's meshes, still packed, for as long as its files are kept. @type {WeakMap<readonly File[], File[]>} */
  #meshesOf = new WeakMap();

  /** @param {Origin} origin */
  constructor(origin) {
    this.origin = origin;
  }

  /** @param {Module} module @param {Files} files @param {AbortSignal} [signal] @returns {Promise<Contents>} */
  async read(module, { files, textures, meshes = [], packed }, signal) {
    const suffix = packed ? packedSuffix : "";
    const [own, images, shared] = await Promise.all([
      Promise.all(files.map((path) => this.#file(module, path + suffix, signal))),
      Promise.all(textures.map((path) => this.#shared(module, path))),
      Promise.all(meshes.map((path) => this.#shared(module, path + suffix))),
    ]);
    const contents = { files: await plainFiles(own, shared, breathe), textures: images };
    this.#meshesOf.set(contents.files, shared);
    return contents;
  }

  /** @param {Module} module @param {string} path @param {AbortSignal} [signal] @returns {Promise<File>} */
  async #file(module, path, signal) {
    try {
      return await this.#current(module, path, signal);
    } catch (error) {
      if (!signal?.aborted) this.origin.compare();
      throw error;
    }
  }

  /** A cache's copy may be of an earlier build. That is no failure, if the server has the right one. @param {Module} module @param {string} path @param {AbortSignal} [signal] */
  async #current(module, path, signal) {
    for (;;) {
      const pastCaches = this.origin.isSuspect(path);
      const bytes = await this.origin.download(path, signal);
      try {
        return await this.#checked(module, path, bytes);
      } catch (error) {
        this.origin.suspect(path);
        if (pastCaches) throw error;
      }
    }
  }

  /** @param {Module} module @param {string} path @param {Uint8Array<ArrayBuffer>} bytes @returns {Promise<File>} */
  async #checked(module, path, bytes) {
    const number = ++this.#checks;
    for (let at = 0; ; at += pieceBytes) {
      const last = at + pieceBytes >= bytes.length;
      // The paths that a build writes are ASCII.
      module.write(path, bytes.subarray(at, at + pieceBytes)).call("check", path.length, number, Number(last));
      if (last) break;
      await breathe();
    }
    return { path, bytes };
  }

  /** No one package can abort a texture or a mesh, as others may want it. @param {Module} module @param {string} path */
  #shared(module, path) {
    const known = this.#held.get(path)?.deref() ?? this.#arriving.get(path);
    if (known) return known;
    const arriving = this.#file(module, path)
      .then((file) => (this.#held.set(path, new WeakRef(file)), file))
      .finally(() => this.#arriving.delete(path));
    this.#arriving.set(path, arriving);
    return arriving;
  }
}
