// Checks the languages that are named, as "de" or as a path, or else every file under locales/.
import { existsSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { ENGLISH, Languages, LOCALES_FOLDER } from "../../src/ui/languages.ts";
import { checkLanguage, type Findings } from "./findings.ts";
import { unusedAmong } from "./unused.ts";

const MISSING_NAMED = 20;

function check(name: string, file: string | URL): Findings {
  if (!existsSync(file)) return { faults: [`There is no file ${file}`], missing: [] };
  const json = readFileSync(file, "utf8");
  const { faults, missing } = checkLanguage(name, json);
  const unused = name === ENGLISH ? unusedAmong(Object.keys(JSON.parse(json))) : [];
  return { faults: [...faults, ...unused.map((key) => `${key}: no code uses it`)], missing };
}

const named = process.argv.slice(2);
for (const given of named.length > 0 ? named : new Languages().names) {
  const name = basename(given, ".json");
  const { faults, missing } = check(
    name,
    given === name ? new URL(`${name}.json`, LOCALES_FOLDER) : given,
  );
  for (const fault of faults) console.log(`${name}: error: ${fault}`);
  if (missing.length > 0) {
    const keys = [...missing.slice(0, MISSING_NAMED), ...(missing[MISSING_NAMED] ? ["…"] : [])];
    console.log(
      `${name}: warning: ${missing.length} missing, and so shown in English: ${keys.join(", ")}`,
    );
  }
  if (faults.length > 0) process.exitCode = 1;
  else if (missing.length === 0) console.log(`${name}: complete`);
}
