// Prints one TypeScript entry file, with all that it imports, as a serialised CommonJS script.
// It runs as a process of its own, so that the memory which esbuild needs is given back.
import { readFile } from "node:fs/promises";
import { SourceMap } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { serialize } from "node:v8";
import { build } from "esbuild";

const ROOT = join(import.meta.dirname, "..");
/** Packages of many small modules, which take less memory as one. The rest stay as installed. */
const BUNDLED = /^(kysely|zod|intl-messageformat|pure-rand)(\/|$)/;

const project = {
  name: "project",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^[^./]/ }, ({ path, importer, kind }) => {
      const isOurs = importer.endsWith(".ts") && kind !== "entry-point";
      return isOurs && !BUNDLED.test(path) ? { external: true } : undefined;
    });
    // The playground always runs from its sources.
    onResolve({ filter: /\/playground\// }, ({ kind }) =>
      kind === "dynamic-import" ? { external: true } : undefined,
    );
    onLoad({ filter: /\.ts$/ }, async ({ path }) => {
      const contents = (await readFile(path, "utf8"))
        // Each module keeps its own address, and so still finds the files that lie beside it.
        .replaceAll("import.meta.url", () => JSON.stringify(pathToFileURL(path)))
        // The two mean the same, but only the second lets esbuild drop what is unused.
        .replace('import { z } from "zod"', 'import * as z from "zod"');
      return { contents, loader: "ts" };
    });
  },
};

/** For each line of the script, the number of the source file and of the line that it came from. */
function originsOf(code, map) {
  const sourceMap = new SourceMap(map);
  const entries = code.split("\n").map((text, line) => sourceMap.findEntry(line, text.length));
  return {
    sources: map.sources.map((source) => join(ROOT, source)),
    files: entries.map(({ originalSource }) => map.sources.indexOf(originalSource)),
    lines: entries.map(({ originalLine = 0 }) => originalLine + 1),
  };
}

/** One character outside ASCII, even in a comment, would double the memory that the text takes. */
function inAscii(code) {
  const escaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return Buffer.from(code.replace(/[\u0080-\uffff]/g, escaped)).toString();
}

// esbuild has already said what is wrong when it rejects.
const { outputFiles } = await build({
  entryPoints: [process.argv[2]],
  absWorkingDir: ROOT,
  outfile: "bundle.js",
  write: false,
  bundle: true,
  platform: "node",
  format: "cjs",
  target: `node${process.versions.node}`,
  tsconfig: "tsconfig.json",
  supported: { "dynamic-import": false },
  // Any other use of `import.meta` would be undefined in the script.
  logOverride: { "empty-import-meta": "error" },
  sourcemap: "external",
  sourcesContent: false,
  plugins: [project],
}).catch(() => process.exit(1));

const [map, code] = [".map", ".js"].map(
  (ending) => outputFiles.find(({ path }) => path.endsWith(ending)).text,
);
process.stdout.write(serialize({ code: inAscii(code), origins: originsOf(code, JSON.parse(map)) }));
