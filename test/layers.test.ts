import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { expect, test } from "vitest";

/** A folder may import only those after it. docs/architecture.md shows the same order. */
const LAYERS = [
  "src/cli",
  "playground",
  "src/app",
  "commands",
  "src/features",
  "src/voice",
  "src/art",
  "src/discord",
  "src/worker",
  "src/engine",
  "src/db",
  "src/games",
  "src/ui",
  "src/lib",
];

const slashed = (path: string) => path.replaceAll(sep, "/");

function importsUnder(root: string) {
  return readdirSync(root, { recursive: true })
    .filter((name) => name.endsWith(".ts"))
    .map((name) => slashed(join(root, name)))
    .flatMap((from) =>
      [...readFileSync(from, "utf8").matchAll(/(?:from |import\()"(\.[^"]+\.ts)"/g)].map(
        ([, path]) => ({ from, to: slashed(join(dirname(from), path)) }),
      ),
    );
}

test("every folder of src is a layer", () => {
  const folders = readdirSync("src").filter((name) => name !== "main.ts");
  expect(LAYERS).toEqual(expect.arrayContaining(folders.map((name) => `src/${name}`)));
});

test.each(LAYERS)("%s imports only the layers beneath it", (layer) => {
  const depth = (path: string) => LAYERS.findIndex((it) => path.startsWith(`${it}/`));
  expect(importsUnder(layer).filter(({ from, to }) => depth(to) < depth(from))).toEqual([]);
});

// Biome finds circles of files. It cannot see circles of folders.
test.each(["src/features", "src/games"])("the folders of %s import each other one way", (root) => {
  const folder = (path: string) => path.split("/").slice(0, 3).join("/");
  let imports = importsUnder(root)
    .map(({ from, to }) => ({ from, to, source: folder(from), target: folder(to) }))
    .filter(({ source, target }) => source !== target);
  // An import is on no circle if its target imports nothing, or if nothing imports its source.
  for (let before = 0; before !== imports.length; ) {
    before = imports.length;
    imports = imports.filter(
      ({ source, target }) =>
        imports.some((it) => it.source === target) && imports.some((it) => it.target === source),
    );
  }
  expect(imports.map(({ from, to }) => `${from} imports ${to}`)).toEqual([]);
});

test("only src/lib/package.ts uses import.meta, which the launcher's bundle gives one value", () => {
  const users = ["src", "commands", "playground"]
    .flatMap((root) => readdirSync(root, { recursive: true }).map((name) => join(root, name)))
    .filter((file) => file.endsWith(".ts") && readFileSync(file, "utf8").includes("import.meta"));
  expect(users.map(slashed)).toEqual(["src/lib/package.ts"]);
});
