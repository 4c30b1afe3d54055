// What differs between Node and a browser.
import { readFile } from "node:fs/promises";
import { fileURLToPath, pathToFileURL } from "node:url";

/** @param {string | URL} place */
export const locate = (place) => (typeof place === "string" && !/^[a-z][a-z+.-]+:\/\//i.test(place) ? pathToFileURL(place) : new URL(place));

/** A real Response would copy a file twice more. @param {URL} url */
async function read(url) {
  const { buffer, byteOffset, length } = await readFile(url);
  return { ok: true, status: 200, arrayBuffer: async () => (length === buffer.byteLength ? buffer : buffer.slice(byteOffset, byteOffset + length)) };
}

/** @param {URL} url @param {RequestInit} init */
export const request = async (url, init) => (url.protocol === "file:" ? /** @type {Response} */ (await read(url)) : fetch(url, init));

/** What a recording calls the folder. @param {URL} url */
export const nameOf = (url) => (url.protocol === "file:" ? fileURLToPath(url) : url.href);

export const ownModule = () => new URL("../staffa.wasm", import.meta.url);
