// Builds staffa.wasm from the Go kernel, and puts a gzipped copy for browsers and the licence beside it.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

const dataSection = 11;

/** A number in LEB128, with a clear sign bit, so that it serves as signed too. */
const leb = (n) => (n < 64 ? [n] : [(n & 127) | 128, ...leb(n >>> 7)]);

/** Go cuts its data at every run of zeros, into as many as 100,000 segments. As one they compress far better, and load sooner. */
function joinData(module) {
  let at = 8;
  const number = () => {
    const byte = module[at++];
    return byte < 128 ? byte : (byte & 127) + 128 * number();
  };
  for (let size; module[at++] !== dataSection; at += size) size = number();
  const before = module.subarray(0, at);
  const size = number();
  const after = module.subarray(at + size);
  const segments = Array.from({ length: number() }, () => {
    at += 2; // Memory 0, and i32.const.
    const address = number();
    at++; // The end of that expression.
    const length = number();
    return { address, bytes: module.subarray(at, (at += length)) };
  });
  const [first, last] = [segments[0], segments.at(-1)];
  const data = Buffer.alloc(last.address + last.bytes.length - first.address);
  for (const { address, bytes } of segments) data.set(bytes, address - first.address);
  const head = [1, 0, 0x41, ...leb(first.address), 0x0b, ...leb(data.length)];
  return Buffer.concat([before, Buffer.from([...leb(head.length + data.length), ...head]), data, after]);
}

process.chdir(fileURLToPath(new URL(".", import.meta.url)));
const scratch = mkdtempSync(".build-");
try {
  const path = `${scratch}/staffa.wasm`;
  execFileSync("go", ["build", "-buildmode=c-shared", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", path, "../internal/wasm"], {
    env: { ...process.env, GOOS: "wasip1", GOARCH: "wasm", CGO_ENABLED: "0" },
    stdio: "inherit",
  });
  const module = joinData(readFileSync(path));
  writeFileSync(path, module);
  writeFileSync(`${path}.packed`, gzipSync(module, { level: 9 }));
  renameSync(`${path}.packed`, "staffa.wasm.packed");
  renameSync(path, "staffa.wasm");
} finally {
  rmSync(scratch, { recursive: true });
}
copyFileSync("../../LICENSE", "LICENSE");
