import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

// Biome keeps the layers in order and finds circles of files. It cannot see circles of folders.
test.each(["src/features", "src/adapters", "src/games"])(
  "the folders of %s import each other one way",
  (root) => {
    const imports = new Map<string, Set<string>>();
    for (const file of readdirSync(root, { recursive: true }).filter((name) =>
      /[/\\].*\.ts$/.test(name),
    )) {
      const [folder] = file.split(/[/\\]/);
      const used = imports.get(folder) ?? new Set();
      for (const [, path] of readFileSync(join(root, file), "utf8").matchAll(/from "(\.[^"]+)"/g)) {
        used.add(join(dirname(file), path).split(/[/\\]/)[0]);
      }
      used.delete(folder);
      imports.set(folder, used);
    }
    // Folders that import none of those left are taken away, until only circles can remain.
    for (const _ of [...imports]) {
      for (const [folder, used] of imports)
        if (![...used].some((it) => imports.has(it))) imports.delete(folder);
    }
    expect([...imports.keys()]).toEqual([]);
  },
);
