// What the Go test hands a peer: a level's collision, and a question about it. Peers work with Y up.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

const [modules, trianglesFile, jobFile] = process.argv.slice(2);

/** @param {string} name */
export const load = (name) => import(pathToFileURL(createRequire(modules + "/").resolve(name)).href);

export const job = JSON.parse(readFileSync(jobFile, "utf8"));
export const positions = new Float32Array(new Uint8Array(readFileSync(trianglesFile)).buffer);
export const indices = Uint32Array.from({ length: positions.length / 3 }, (_, i) => i);

/** @param {number[]} point */
export const upY = ([x, y, z = 0]) => ({ x, y: z, z: -y });
/** @param {{x: number, y: number, z: number}} point */
export const upZ = ({ x, y, z }) => [x, -z, y];
