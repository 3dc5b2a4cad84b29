import { expect, it } from "vitest";
import type { Message } from "../../playground/discord/index.ts";
import { Languages } from "../../src/ui/languages.ts";
import { openPage } from "../e2e/servers/server.ts";
import { startWorld } from "../e2e/world.ts";
import { importScores } from "../languages/playing.ts";
import { Stage } from "../languages/stage.ts";
import { takeOver } from "./frames.ts";
import { PHONE, startBench } from "./page.ts";

const PHONE_SHOWS = 524;
const LOCALES = { en: "en-GB", es: "es-ES" };

/** Every page of /setup and /scores, by name. */
async function listScreens(stage: Stage) {
  const { guild, ann, ben, t } = stage;
  const screens = new Map<string, unknown>();
  const keep = (name: string, { frame }: Message) => screens.set(name, frame.components);
  for (const role of [guild.roles.bot, guild.roles.manager])
    guild.roleList.allow(role, "ManageRoles");
  const champion = guild.roleList.add("Champion");

  const panel = await stage.run("setup");
  keep("zone", panel);
  await stage.type(panel, t("setup.button.find"), "America/Argentina/Buenos_Aires");
  keep("posts", panel);
  await ann.select(panel, guild.general.id);
  keep("role", panel);
  await ann.select(panel, champion.id);
  keep("summary", panel);
  const more = await openPage(ann, "more");
  await ann.click(more, "setup:names:on");
  keep("more", more);
  guild.general.denyBot("SendMessages");
  keep("summary with a fault", await stage.run("setup"));
  keep("fault", await openPage(ann, "posts"));

  await stage.run("scores block", { member: ben });
  keep("blocked", await stage.run("scores blocked"));
  keep("reset", await stage.run("scores reset"));
  const lines = [..."ABCDEF"].map(
    (name, at) => `${name},7,8,9,${at % 2 ? "guest" : `k${"0".repeat(16)}`}`,
  );
  keep(
    "preview",
    await importScores(stage, ["Name,Best,Latest,Games played,Key", ...lines].join("\n")),
  );
  keep("preview of another file", await importScores(stage, "Name,Score\nA,7\nB,7\nC,7\nD,7"));
  await stage.press(await importScores(stage, "A 7\nB 7\nC 7"), "scoreFile.yes");
  const mixed = [..."ABCDEFG"].map((name) => `${name},6`).join("\n");
  keep("preview with changes", await importScores(stage, `Name,Score\n${mixed}`));
  return screens;
}

it("fits each screen of /setup and /scores on a phone, in every language", {
  timeout: 400_000,
}, async () => {
  const world = await startWorld();
  const tab = await (await startBench()).open(PHONE);
  const draw = await takeOver(tab);
  const faults: string[] = [];
  for (const name of new Languages().names) {
    const locale = LOCALES[name] ?? name;
    const screens = await listScreens(new Stage(world, locale));
    // The page knows neither this server's channel nor its role.
    const drawn = JSON.stringify([...screens.values()]).replace(/<[#@]&?\d+>/g, "@Champion");
    await draw(locale, JSON.parse(drawn.replace(/"type":[68],/g, '"type":3,"options":[],')), true);
    const measures = await tab.messages.evaluateAll((articles) =>
      articles.map((article) => ({
        height: article.offsetHeight,
        clipped: [...article.querySelectorAll(".label")]
          .filter((it) => it.scrollWidth > it.clientWidth)
          .map((it) => it.textContent),
      })),
    );
    expect(measures).toHaveLength(screens.size);
    for (const [index, screen] of [...screens.keys()].entries()) {
      const { height, clipped } = measures[index];
      if (height > PHONE_SHOWS) faults.push(`${name}: ${screen} is ${height} px tall`);
      faults.push(...clipped.map((label) => `${name}: ${screen} clips ${label}`));
      if (["en", "ru"].includes(name))
        await tab.messages
          .nth(index)
          .screenshot({ path: `test-output/admin-${name}-${screen}.png` });
    }
  }
  expect(faults).toEqual([]);
});
