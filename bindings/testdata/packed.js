// For each folder given, a host gets GLBs that need no other buffer, and that hold what the plain files do.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { open } from "staffa";

/** Returns a GLB's document, with the bytes of each view in place of its buffers. */
function contentOf(bytes, readBuffer) {
  const glb = Buffer.from(bytes);
  assert.equal(glb.readUInt32LE(8), glb.length);
  const textEnd = 20 + glb.readUInt32LE(12);
  const { buffers = [], bufferViews = [], ...document } = JSON.parse(glb.subarray(20, textEnd));
  const data = buffers.map(({ uri }) => (uri ? readBuffer(uri) : glb.subarray(textEnd + 8, textEnd + 8 + glb.readUInt32LE(textEnd))));
  const views = bufferViews.map(({ buffer, byteOffset, byteLength, ...view }) => ({ ...view, bytes: data[buffer].subarray(byteOffset, byteOffset + byteLength) }));
  return { document, views };
}

let sharedMeshes = 0;
for (const folder of process.argv.slice(2)) {
  const fetched = [];
  const counted = async (url) => {
    fetched.push(url.pathname);
    return new Response(readFileSync(url));
  };
  const kernel = await open(folder, { packages: false, fetch: counted });
  const { persistent, cells } = kernel.world;
  const kept = [];
  for (const files of [persistent, persistent, ...cells.flatMap((cell) => [cell.package, cell.proxy])]) {
    const contents = await kernel.read(files);
    kept.push(contents);
    sharedMeshes += files.meshes?.length ?? 0;
    for (const { path, bytes } of contents.files) {
      const plain = contentOf(readFileSync(join(folder, path)), (uri) => readFileSync(join(folder, dirname(path), uri)));
      assert.deepEqual(contentOf(bytes, assert.fail), plain, path);
    }
  }
  assert.deepEqual(fetched, [...new Set(fetched)], `a file of the ${kept.length} packages was fetched twice`);
  kernel.close();
}
assert(sharedMeshes > 0);
console.log("ok");
