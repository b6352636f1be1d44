// Bundles the site, and serves it on loopback.
//
//   node site.mjs build FOLDER MODULE.wasm
//   node site.mjs serve FOLDER [PORT]

import { createHash } from "node:crypto";
import { cpSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { gzipAsync } from "@gfx/zopfli";
import * as esbuild from "esbuild";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const BUNDLED = ["preact", "@preact/signals", "@preact/signals-core"];

/** Zopfli saves a twentieth of the download, but takes too long for the large engine of the tests. */
const packed = (bytes) => (process.env.PROFILE === "dev" ? gzipSync(bytes) : gzipAsync(bytes, { numiterations: 1 }));

async function build(folder, module) {
  const common = { bundle: true, minify: true, target: "es2022", outdir: folder };
  cpSync(here("public"), folder, { recursive: true });
  // Many hosts send WebAssembly uncompressed, and some would unpack a file whose name ends in .gz.
  writeFileSync(join(folder, "engine.gzip"), await packed(readFileSync(module)));
  const entryPoints = { main: here("src/main.tsx"), worker: here("src/engine/worker.ts"), style: here("src/style.css") };
  await esbuild.build({ ...common, entryPoints });
  const licence = (name) => `${name}\n\n${readFileSync(here(`node_modules/${name}/LICENSE`), "utf8")}`;
  writeFileSync(join(folder, "notices.txt"), BUNDLED.map(licence).join("\n"));

  // A new release has another digest, which makes browsers fetch its files.
  const files = readdirSync(folder).filter((name) => name !== "offline.js" && !name.endsWith(".txt"));
  const digest = files.reduce((hash, name) => hash.update(readFileSync(join(folder, name))), createHash("sha256"));
  const define = { FILES: JSON.stringify(["./", ...files]), RELEASE: JSON.stringify(digest.digest("hex")) };
  await esbuild.build({ ...common, entryPoints: [here("src/offline.ts")], define });
}

/** Gives the site's address, and a function that stops the server. */
export async function serve(folder, port = 0) {
  const context = await esbuild.context({ logLevel: "silent" });
  const server = await context.serve({ servedir: folder, host: "127.0.0.1", port });
  return { address: `http://127.0.0.1:${server.port}/`, stop: () => context.dispose() };
}

const [, script, command, folder, detail] = process.argv;
if (script === here("site.mjs") && command === "build") {
  await build(folder, detail);
} else if (script === here("site.mjs")) {
  console.log(`The workbench is at ${(await serve(folder, Number(detail ?? 8000))).address} until you press Ctrl-C.`);
}
