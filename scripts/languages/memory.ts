// Prints how many mebibytes all the other languages add, once every message of each has been shown.
// Run it with `node --expose-gc --max-semi-space-size=1 --import tsx`. Without the second flag, the
// space for short-lived objects grows meanwhile, as it does with any work, and is counted too.
import english from "../../locales/en.json" with { type: "json" };
import { inEnglishWords } from "../../src/features/boards/routes.ts";
import { ENGLISH, Languages } from "../../src/ui/languages.ts";
import type { MessageKey, Values } from "../../src/ui/translator.ts";
import { parseMessage, placeholdersOf } from "./message.ts";

const MEBIBYTE = 2 ** 20;

const examples = Object.entries(english).map(([key, source]): [MessageKey, Values] => [
  key as MessageKey,
  Object.fromEntries([...placeholdersOf(parseMessage(source)).keys()].map((name) => [name, 2])),
]);
const languages = new Languages();

function use(name: string): void {
  const t = languages.of(name);
  for (const [key, values] of examples) t(key, values);
  t.anyOf([t.day("2027-03-03"), t.list([languages.ownName(name), inEnglishWords(t, "D4 down")])]);
  if (!globalThis.gc) throw new Error("Run this with --expose-gc");
  globalThis.gc();
}

use(ENGLISH);
const before = process.memoryUsage();
for (const name of languages.names) use(name);
const after = process.memoryUsage();
const added = (kind: "heapUsed" | "rss"): number =>
  Number(((after[kind] - before[kind]) / MEBIBYTE).toFixed(1));
console.log(
  JSON.stringify({
    files: languages.names.length,
    heap: added("heapUsed"),
    resident: added("rss"),
  }),
);
