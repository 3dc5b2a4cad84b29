import { expect, test } from "vitest";
import { refused, startBareDiscord } from "./bare-bot.ts";

const INVALID_BODY = refused(400, 50035);
const text = (length: number) => "x".repeat(length);

const choice = { name: "Red", value: "red", name_localizations: { de: "Rot" } };
const option = { type: 3, name: "colour", description: "d", choices: [choice] };
const paint = {
  name: "paint",
  description: "Colour it",
  description_localizations: { "en-US": "Color it", "es-ES": "Coloréalo" },
  options: [option],
};

test("localisations are listed only when they are asked for", async () => {
  const { call, commands } = await startBareDiscord();
  await call("PUT", commands, [paint]);
  expect(JSON.stringify((await call("GET", commands)).json)).not.toContain("localizations");
  expect((await call("GET", `${commands}?with_localizations=true`)).json).toMatchObject([paint]);
});

test.each([
  ["de", "Colour it", "Rot"],
  ["es-419", "Coloréalo", "Red"],
  ["en-GB", "Color it", "Red"],
] as const)("a player in %s is offered %s and %s", async (locale, description, name) => {
  const { call, commands, ann } = await startBareDiscord();
  await call("PUT", commands, [paint]);
  ann.setLocale(locale);
  expect(ann.commands).toMatchObject([{ description, options: [{ choices: [{ name }] }] }]);
});

test.each([
  ["an unknown locale", { description_localizations: { es: "d" } }],
  ["an empty description", { description_localizations: { de: "" } }],
  ["a long description", { description_localizations: { de: text(101) } }],
  ["a name with a capital", { name_localizations: { de: "Malen" } }],
  [
    "a long choice",
    { options: [{ ...option, choices: [{ ...choice, name_localizations: { de: text(101) } }] }] },
  ],
])("refuses a localisation with %s", async (_, change) => {
  const { call, commands } = await startBareDiscord();
  expect(await call("PUT", commands, [{ ...paint, ...change }])).toMatchObject(INVALID_BODY);
});

test("only the longest wording of each field counts towards a command's 8,000 characters", async () => {
  const { call, commands } = await startBareDiscord();
  // 75 choices of 101 characters and three options of 101 leave 122 for the name and description.
  const name_localizations = { de: text(100), fr: text(100), ja: text(50) };
  const choices = [..."abcdefghijklmnopqrstuvwxy"].map((value) => ({
    name: "n",
    name_localizations,
    value,
  }));
  const options = [..."abc"].map((name) => ({ type: 3, name, description: text(100), choices }));
  const sized = (length: number) => [
    { name: text(32), description: "d", description_localizations: { de: text(length) }, options },
  ];
  expect(await call("PUT", commands, sized(90))).toMatchObject({ status: 200 });
  expect(await call("PUT", commands, sized(91))).toMatchObject(INVALID_BODY);
});
