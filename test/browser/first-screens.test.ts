import { ApplicationCommandOptionType } from "discord-api-types/v10";
import { expect, it } from "vitest";
import { Languages } from "../../src/ui/languages.ts";
import { startWorld } from "../e2e/world.ts";
import { Stage } from "../languages/stage.ts";
import { addHistory, type Keep, showAdminScreens, showPlayerScreens } from "./first-screens.ts";
import { type Drawing, measureMessages, PHONE_SHOWS, takeOver, toDrawing } from "./frames.ts";
import { PHONE, startBench } from "./page.ts";

const LOCALES = { en: "en-GB", es: "es-ES" };
const { LANGUAGES = new Languages().names.join() } = process.env;

const listCommandLines = ({ name, options = [] }) =>
  options[0]?.type === ApplicationCommandOptionType.Subcommand
    ? options.map((it) => `${name} ${it.name}`)
    : [name];

it("fits every command's first screen on a phone, in every language", {
  timeout: 400_000,
}, async () => {
  const world = await startWorld({ art: true });
  const tab = await (await startBench()).open(PHONE);
  const draw = await takeOver(tab);
  const faults: string[] = [];
  for (const language of LANGUAGES.split(",")) {
    const locale = LOCALES[language] ?? language;
    const stage = new Stage(world, locale);
    const screens: (Drawing & { name: string })[] = [];
    const keep: Keep = (name, message) => screens.push({ name, ...toDrawing(message) });
    await addHistory(stage);
    await showPlayerScreens(stage, keep);
    await showAdminScreens(stage, keep);
    const isShown = (line: string) => screens.some(({ name }) => `${name} `.startsWith(`${line} `));
    expect(stage.ann.commands.flatMap(listCommandLines).filter((it) => !isShown(it))).toEqual([]);

    await draw(
      locale,
      screens.map(({ components }) => components),
      screens,
    );
    const measures = await measureMessages(tab);
    expect(measures).toHaveLength(screens.length);
    for (const [index, { height, clipped }] of measures.entries()) {
      const screen = `${language}: ${screens[index].name}`;
      if (height > PHONE_SHOWS) faults.push(`${screen} is ${height} px tall`);
      faults.push(...clipped.map((label) => `${screen} clips ${label}`));
    }
  }
  expect(faults).toEqual([]);
});
