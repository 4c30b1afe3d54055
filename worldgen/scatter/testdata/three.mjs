// Loads a GLB in three.js, and prints each instance's matrix by columns, in glTF's axes.
import { readFileSync } from "node:fs";
import { argv } from "node:process";
import { pathToFileURL } from "node:url";

const [modules, file] = argv.slice(2);
const three = await import(`${pathToFileURL(modules)}/three/build/three.module.js`);
const { GLTFLoader } = await import(`${pathToFileURL(modules)}/three/examples/jsm/loaders/GLTFLoader.js`);
const { scene } = await new GLTFLoader().parseAsync(new Uint8Array(readFileSync(file)).buffer, "");
scene.updateMatrixWorld();
const found = [];
for (const batch of scene.getObjectsByProperty("isInstancedMesh", true)) {
  for (let i = 0; i < batch.count; i++) {
    const matrix = new three.Matrix4();
    const tint = new three.Color(1, 1, 1);
    batch.getMatrixAt(i, matrix);
    if (batch.instanceColor) batch.getColorAt(i, tint);
    found.push({ matrix: matrix.premultiply(batch.matrixWorld).elements, tint: tint.toArray() });
  }
}
console.log("FOUND", JSON.stringify(found));
