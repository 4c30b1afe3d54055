// One request, which fails if the network falls silent.

/** @typedef {(url: URL, init: { signal?: AbortSignal, cache?: RequestCache }) => Promise<Response>} Fetch */

/** When bytes last came for any request. One that only waits its turn behind others has not stalled. */
let lastHeard = 0;

/** A request that got no bytes in its time. */
export class Stall extends Error {}

/** @param {Response} response @returns {Promise<Uint8Array<ArrayBuffer>>} */
export async function bytesOf(response) {
  const reader = response.body?.getReader?.();
  if (!reader) return new Uint8Array(await response.arrayBuffer());
  const pieces = [];
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    lastHeard = performance.now();
    pieces.push(piece.value);
  }
  const bytes = new Uint8Array(pieces.reduce((size, piece) => size + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    bytes.set(piece, at);
    at += piece.length;
  }
  return bytes;
}

/**
 * Fetches a URL and reads the answer. It ends after `seconds` with no bytes, even if `fetch` ignores its signal.
 * @template T
 * @param {Fetch} fetch
 * @param {URL} url
 * @param {{ seconds: number, signal?: AbortSignal, cache?: RequestCache }} options
 * @param {(response: Response) => Promise<T>} read It must take the body through `bytesOf`.
 * @returns {Promise<T>}
 */
export async function download(fetch, url, { seconds, signal, ...init }, read) {
  signal?.throwIfAborted();
  const abort = new AbortController();
  /** @type {Promise<never>} */
  const aborted = new Promise((_, reject) => abort.signal.addEventListener("abort", () => reject(abort.signal.reason)));
  const giveUp = () => abort.abort(signal?.reason);
  signal?.addEventListener("abort", giveUp);

  const began = performance.now();
  const watch = setInterval(() => {
    const silence = (performance.now() - Math.max(began, lastHeard)) / 1000;
    if (silence >= seconds) abort.abort(new Stall(`no bytes came for ${seconds} s`));
  }, Math.min(250 * seconds, 1000));

  async function answer() {
    const response = await fetch(url, { ...init, signal: abort.signal });
    if (!response.ok) throw new Error(`the server said ${response.status}`);
    return read(response);
  }
  try {
    return await Promise.race([aborted, answer()]);
  } finally {
    clearInterval(watch);
    signal?.removeEventListener("abort", giveUp);
  }
}

/** What no kernel asks for again gets this many tries. */
const tries = 3;

/** @template T @param {(failures: number) => Promise<T>} attempt @param {AbortSignal} [signal] @returns {Promise<T>} */
export async function withRetries(attempt, signal) {
  for (let failures = 0; ; failures++) {
    try {
      return await attempt(failures);
    } catch (error) {
      if (failures + 1 === tries || signal?.aborted) throw error;
    }
  }
}
