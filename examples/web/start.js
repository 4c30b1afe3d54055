// Serves the game on the built folder that it is given, or else on the demo.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { createServer } from "vite";

const root = fileURLToPath(new URL(".", import.meta.url));
const checkout = join(root, "../..");
const run = (program, ...words) => execFileSync(program, words, { cwd: checkout, stdio: "inherit" });

const given = process.argv[2];
// npm has changed the working folder, and says from where.
const folder = given ? resolve(process.env.INIT_CWD ?? ".", given) : join(root, "built");
// Proxies reach further than by default, so that the whole tower shows.
const far = ["hlod", "unload"].flatMap((band) => ["--set", `streaming.${band}.below=24`, "--set", `streaming.${band}.above=24`]);
if (!given) run("go", "run", "./cmd/staffa", "build", ...far, "-o", folder);
if (!existsSync(join(folder, "descriptor.json"))) {
  console.error(`${folder} has no descriptor.json; give a folder that staffa build wrote`);
  process.exit(2);
}
run(process.execPath, "bindings/js/build.js");

const server = await createServer({
  root,
  // Each folder has an address of its own, and so a save of its own.
  base: `/${createHash("sha256").update(folder).digest("hex").slice(0, 8)}/`,
  publicDir: folder,
  appType: "mpa", // A file that is missing is a 404, and not the page.
  optimizeDeps: { exclude: ["staffa"], include: ["three/addons/loaders/GLTFLoader.js"] },
  // These two are needed only because the package is linked from the checkout.
  resolve: { dedupe: ["three"] },
  server: { fs: { allow: [root, join(checkout, "bindings/js")] } },
});
(await server.listen()).printUrls();
