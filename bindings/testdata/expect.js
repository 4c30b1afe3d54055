// Assertions for a browser.

export function expect(what, got, want) {
  const [a, b] = [got, want].map((value) => JSON.stringify(value));
  if (want instanceof RegExp ? !want.test(got) : a !== b) throw new Error(`${what}: got ${a}, want ${want instanceof RegExp ? want : b}`);
}

/** Lets fetches go on, without the 4 ms that a timer takes. */
export const pause = () => globalThis.scheduler.postTask(() => {}, { priority: "background" });
