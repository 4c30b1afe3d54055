/** A `fetch` that makes each file wait. */
export class Network {
  /** In seconds. */
  delay = 0;

  /** @param {URL} url @param {RequestInit} init */
  fetch = async (url, init) => {
    if (this.delay) await new Promise((resolve) => setTimeout(resolve, 1000 * this.delay));
    return fetch(url, init);
  };
}
