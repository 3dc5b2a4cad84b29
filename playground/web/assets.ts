import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { packageUrl } from "../../src/lib/package.ts";

const PAGE_FOLDER = packageUrl("playground/web/page/");

export interface Asset {
  contentType: string;
  body: Uint8Array;
}

/** The page's files by address. They are built in memory, since the package may be read-only. */
export async function buildAssets(): Promise<Map<string, Asset>> {
  const [html, icon, script, styles] = await Promise.all([
    readFile(new URL("index.html", PAGE_FOLDER)),
    readFile(new URL("icon.svg", PAGE_FOLDER)),
    bundle("main.ts"),
    bundle("styles/page.css"),
  ]);
  return new Map([
    ["/", { contentType: "text/html; charset=utf-8", body: html }],
    ["/icon.svg", { contentType: "image/svg+xml", body: icon }],
    ["/page.js", { contentType: "text/javascript; charset=utf-8", body: script }],
    ["/page.css", { contentType: "text/css; charset=utf-8", body: styles }],
  ]);
}

async function bundle(entry: string): Promise<Uint8Array> {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL(entry, PAGE_FOLDER))],
    bundle: true,
    write: false,
    format: "esm",
    target: "es2022",
    loader: { ".woff2": "dataurl", ".svg": "dataurl" },
    // esbuild ignores a tsconfig.json under node_modules. Ignoring it always gives an installed
    // package the same page as a checkout.
    tsconfigRaw: {},
    logLevel: "silent",
  });
  return Buffer.concat(outputFiles.map((file) => file.contents));
}
