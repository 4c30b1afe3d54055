/** @type {(value: number) => string} */
export const count = (value) => value.toLocaleString("en");

/** @param {number} value */
export function bytes(value) {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(1, value)) / 3));
  return `${(value / 1000 ** power).toFixed(power === 0 ? 0 : 1)} ${["B", "kB", "MB", "GB"][power]}`;
}

/** @param {number} nanoseconds */
export const duration = (nanoseconds) => (nanoseconds < 1e6 ? `${(nanoseconds / 1e3).toFixed(0)} µs` : `${(nanoseconds / 1e6).toFixed(1)} ms`);

/** @param {number} value */
export const metres = (value) => String(Number(value.toFixed(2)));

/** @param {import("../protocol.js").Box} box */
export const heights = (box) => `${metres(box.min[2])} to ${metres(box.max[2])} m`;
