import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { defineConfig, type Plugin } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";
import { notices } from "./notices.ts";
import * as host from "./src/engine/unicode.ts";
import { toBase85 } from "./src/packed.ts";

const built = resolve(import.meta.dirname, "../build/web");
const packed = (bytes: Buffer | string) => toBase85(gzipSync(bytes, { level: 9 }));

/** The engine's commands, games and rules. Listing them takes it a second, which the page can't wait. */
async function declarations(): Promise<Buffer> {
  Object.assign(globalThis, { self: { location: { href: "" } } }); // It is built for a worker.
  const create = createRequire(import.meta.url)(`${built}/engine.js`);
  const engine = await create({ host, wasmBinary: readFileSync(`${built}/engine.wasm`) });
  engine._popsim_declare();
  return engine.parcel;
}

/** Fills in index.html, once its script is inline, and gives it its name. */
const finishPage: Plugin = {
  name: "finish-page",
  enforce: "post",
  generateBundle: {
    order: "post",
    async handler(_, bundle) {
      const page = bundle["index.html"];
      const html = page?.type === "asset" ? String(page.source) : "";
      const script = /<script type="module"[^>]*>(.*?)<\/script>/s.exec(html)?.[1];
      if (!script) this.error("the page has no inline script");
      const parts: Record<string, string> = {
        script_hash: createHash("sha256").update(script).digest("base64"),
        engine: packed(readFileSync(`${built}/engine.wasm`)),
        declarations: packed(await declarations()),
        notices: packed(notices()),
      };
      delete bundle["index.html"];
      this.emitFile({
        type: "asset",
        fileName: "popsim.html",
        source: html.replace(
          /\{\{(script_hash|engine|declarations|notices)\}\}/g,
          (_, name: string) => parts[name] ?? "",
        ),
      });
    },
  },
};

export default defineConfig({
  plugins: [viteSingleFile(), finishPage],
  resolve: { alias: { "popsim-engine": `${built}/engine.js` } },
  build: { outDir: built, emptyOutDir: false, modulePreload: false },
});
