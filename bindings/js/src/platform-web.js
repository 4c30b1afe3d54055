// What differs between a browser and Node.

/** @param {string | URL} place */
export const locate = (place) => new URL(place, globalThis.document?.baseURI ?? globalThis.location?.href);

/** @param {URL} url @param {RequestInit} init */
export const request = (url, init) => fetch(url, init);

/** What a recording calls the folder. @param {URL} url */
export const nameOf = (url) => url.href;

/** The module is a quarter of the size when packed, and many servers compress no wasm. */
export const ownModule = () => new URL("../staffa.wasm.packed", import.meta.url);
