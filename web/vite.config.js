import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { defineConfig } from "vite";

/** Writes the service worker, with the list of the client's files and a name for this release. */
const worker = {
  name: "worker",
  enforce: "post",
  generateBundle(_, bundle) {
    const copied = readdirSync("public/assets").map((name) => `assets/${name}`);
    const built = Object.keys(bundle).filter((name) => name.startsWith("assets/"));
    const files = [...built, ...copied].sort().map((name) => `/${name}`);
    const code = readFileSync("src/companion/worker.js", "utf8");
    // A built file's name holds the hash of its content.
    const hash = createHash("sha256").update(files.join()).update(code).update(readFileSync("index.html"));
    for (const name of copied) hash.update(readFileSync(`public/${name}`));
    const release = hash.digest("hex").slice(0, 12);
    const source = `const RELEASE = "${release}";\nconst FILES = ${JSON.stringify(files)};\n${code}`;
    this.emitFile({ type: "asset", fileName: "worker.js", source });
  },
};

export default defineConfig({
  plugins: [worker],
  build: { outDir: "../src/wartable/server/static", emptyOutDir: true, assetsInlineLimit: 0 },
  server: { proxy: { "/api/": { target: "http://127.0.0.1:8040", ws: true } } },
});
