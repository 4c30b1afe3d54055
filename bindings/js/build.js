// Builds staffa.wasm from the Go kernel, and puts the licence beside it.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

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

/**
 * Blanks the names of functions in Go's table of them. A stack trace still has its files and lines.
 * The runtime needs to know its own functions and two of reflect's, and parses the name of a method that is called on nil.
 */
function forgetNames(module) {
  const table = module.lastIndexOf(Buffer.from([0xf1, 0xff, 0xff, 0xff, 0, 0, 1, 8])); // How runtime.pcHeader begins.
  const [start, end, functions] = [32, 40, 64].map((field) => table + Number(module.readBigUInt64LE(table + field)));
  const names = module.toString("latin1", start, end);
  if (!names.includes("\0runtime.main\0")) throw new Error("this Go's table of functions is not as build.js expects");
  const blanked = names.replace(/[^\0]{9,}/g, (name) => (/^reflect\.(makeFuncStub|methodValueCall)$/.test(name) ? name : (name.startsWith("runtime.") ? "runtime._" : "_.(*_)._").padEnd(name.length, "\0")));
  module.write(blanked, start, "latin1");
  // Each runtime._func then points to the first copy of its name, and loses its startLine, which only profiles use.
  const firsts = new Map();
  for (let i = 0; i < module.readUInt32LE(table + 8); i++) {
    const func = functions + module.readUInt32LE(functions + 8 * i + 4);
    const at = module.readUInt32LE(func + 4);
    const name = blanked.slice(at, blanked.indexOf("\0", at));
    if (!firsts.has(name)) firsts.set(name, at);
    module.writeUInt32LE(firsts.get(name), func + 4);
    module.writeUInt32LE(0, func + 36);
  }
  return module;
}

// Inlining makes the module larger, so only the packages that a step spends its time in have it.
const ours = ["ecs", "geom", "hexa", "internal/base/draw", "internal/core/tiling", "worldgen/noise"].map((name) => `github.com/staffa-sim/staffa/${name}`);
const inlining = ["-gcflags=all=-l", ...["math", "math/bits", ...ours].map((name) => `-gcflags=${name}=`)];

process.chdir(fileURLToPath(new URL(".", import.meta.url)));
const scratch = mkdtempSync(".build-");
try {
  const path = `${scratch}/staffa.wasm`;
  execFileSync("go", ["build", ...inlining, "-tags=staffa_module", "-buildmode=c-shared", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", path, "../internal/wasm"], {
    env: { ...process.env, GOOS: "wasip1", GOARCH: "wasm", CGO_ENABLED: "0" },
    stdio: "inherit",
  });
  writeFileSync(path, forgetNames(joinData(readFileSync(path))));
  renameSync(path, "staffa.wasm");
} finally {
  rmSync(scratch, { recursive: true });
}
copyFileSync("../../LICENSE", "LICENSE");
