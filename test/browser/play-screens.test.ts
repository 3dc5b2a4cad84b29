import { expect, it } from "vitest";
import type { Message } from "../../playground/discord/index.ts";
import { LEVELS } from "../../src/features/journey/levels.ts";
import { putStars } from "../../src/features/journey/progress.ts";
import { Languages } from "../../src/ui/languages.ts";
import { solveLevel } from "../e2e/levels.ts";
import { openOptions } from "../e2e/options.ts";
import { startWorld } from "../e2e/world.ts";
import { Stage } from "../languages/stage.ts";
import { measureMessages, PHONE_SHOWS, takeOver } from "./frames.ts";
import { PHONE, startBench } from "./page.ts";

const LOCALES = { en: "en-GB", es: "es-ES" };

/** The screens that are a press or two from /play and /help, by name. */
async function listScreens(stage: Stage) {
  const { world, ann } = stage;
  const screens = new Map<string, unknown>();
  const keep = (name: string, { frame }: Message) => screens.set(name, frame.components);
  const reach = async (number: number) => {
    for (const { id } of LEVELS.slice(0, number - 1))
      await putStars(world.db, { player: ann.id, level: id, stars: 2, at: 0 });
    return stage.press(await stage.run("play"), "journey.title");
  };

  keep("options", await openOptions(ann));
  const help = await stage.run("help");
  keep("commands", await stage.press(help, "help.button.commands"));
  keep("first map", await reach(1));
  const map = await reach(18);
  await stage.press(map, "journey.level", ann, { number: 18 });
  keep("ending", await solveLevel(world, ann, map, "memory"));
  keep("fullest map", await reach(40));
  return screens;
}

it("fits the options, the commands and the journey's map on a phone, in every language", {
  timeout: 400_000,
}, async () => {
  const world = await startWorld({ art: true });
  const tab = await (await startBench()).open(PHONE);
  const draw = await takeOver(tab);
  const faults: string[] = [];
  for (const name of new Languages().names) {
    const locale = LOCALES[name] ?? name;
    const screens = await listScreens(new Stage(world, locale));
    await draw(locale, [...screens.values()], true);
    const measures = await measureMessages(tab);
    expect(measures).toHaveLength(screens.size);
    for (const [index, screen] of [...screens.keys()].entries()) {
      const { height, clipped } = measures[index];
      if (height > PHONE_SHOWS) faults.push(`${name}: ${screen} is ${height} px tall`);
      faults.push(...clipped.map((label) => `${name}: ${screen} clips ${label}`));
    }
  }
  expect(faults).toEqual([]);
});
