import { readdirSync, readFileSync } from "node:fs";
import { IntlMessageFormat } from "intl-messageformat";
import { expect, test } from "vitest";
import english from "../locales/en.json";

const source = ["src", "commands", "examples"]
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => `${folder}/${file}`))
  .filter((file) => file.endsWith(".ts"))
  .map((file) => readFileSync(file, "utf8"))
  .join("\n");

test("every message is valid ICU", () => {
  for (const message of Object.values(english)) {
    expect(new IntlMessageFormat(message, "en", {}, { ignoreTag: true }).getAst()).not.toEqual([]);
  }
});

test("every message is used, by its whole key or by a key with a computed last part", () => {
  const isUsed = (key: string) =>
    source.includes(`"${key}"`) || source.includes(`\`${key.replace(/[^.]+$/, "")}\${`);
  expect(Object.keys(english).filter((key) => !isUsed(key))).toEqual([]);
});
