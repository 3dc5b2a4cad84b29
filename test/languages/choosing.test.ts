import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, expect, test, vi } from "vitest";
import english from "../../locales/en.json";
import type { Message } from "../../playground/discord/index.ts";
import { NotSaved } from "../../src/db/store.ts";
import { DAY, MINUTE } from "../../src/lib/clock.ts";
import { Languages } from "../../src/ui/languages.ts";
import type { MessageKey } from "../../src/ui/translator.ts";
import { openOptions } from "../e2e/options.ts";
import { openPage } from "../e2e/servers/server.ts";
import { startWorld } from "../e2e/world.ts";
import { playSimon, startGemfall, typeOn, winPairs } from "./playing.ts";
import { Stage } from "./stage.ts";

/** Each message of these languages is the English one after the language's name. */
function markedLanguages() {
  const folder = mkdtempSync(join(tmpdir(), "tiletone-locales-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  for (const name of ["en", "en-US", "de", "es", "ja", "pt-BR", "ru", "zh-TW"]) {
    const marked = Object.fromEntries(
      Object.entries(english).map(([key, text]) => [key, `[${name}]${text}`]),
    );
    const messages = { ...marked, "typed.up": name === "ru" ? "вверх" : "up" };
    writeFileSync(join(folder, `${name}.json`), JSON.stringify(messages));
  }
  return new Languages(pathToFileURL(`${folder}/`));
}

const languages = markedLanguages();

/** The one language in which a message holds this text. */
function languageOf({ text }: Message, key: MessageKey, values = {}) {
  const isIn = (name: string) => text.includes(languages.of(name)(key, values));
  return ["en", "de", "ru", "ja"].filter(isIn).join();
}

/** Ann's Discord is in German and Ben's in Japanese. As a Community, their server is in Russian. */
async function mixedServer({ isCommunity = true } = {}) {
  const world = await startWorld({ languages });
  const stage = new Stage(world, "de");
  if (isCommunity) stage.guild.enableCommunity("ru");
  stage.ben.setLocale("ja");
  return { world, stage, ann: stage.ann, ben: stage.ben };
}

test.each([
  ["en-GB", "en"],
  ["en-US", "en-US"],
  ["es-ES", "es"],
  ["es-419", "es"],
  ["pt-BR", "pt-BR"],
  ["zh-TW", "zh-TW"],
  ["hi", "en"],
])("Discord's %s is served by %s.json", (locale, name) => {
  expect(languages.of(locale).locale).toBe(name);
});

test("commands are worded in every language, and a second start registers nothing", async () => {
  const { world, ann } = await mixedServer();
  const memory = ann.commands.find(({ name }) => name === "memory");
  const t = languages.of("de");
  expect(memory).toMatchObject({ description: t("memory.summary") });
  expect(memory?.options?.[0]).toMatchObject({
    name: "mode",
    description: t("memory.option.mode"),
  });
  expect(memory?.options?.[0].choices[0]).toEqual({
    name: t("memory.option.classic"),
    value: "classic",
  });

  world.discord.clearLogs();
  await world.restart();
  expect(world.discord.requests.filter(({ method }) => method === "PUT")).toEqual([]);
});

test("a solo board keeps its language through timers, restarts and a change in Discord", async () => {
  const { world, stage, ann } = await mixedServer();
  const board = await playSimon(stage, 1);
  ann.setLocale("ja");
  await world.restart();
  await stage.move(board, "red");
  expect(languageOf(board, "simon.note.restarted")).toBe("de");
  await world.pass(MINUTE);
  expect(languageOf(board, "simon.timeRanOut")).toBe("de");
});

test("a duel is in the server's language, and its refusals in each player's", async () => {
  const { stage, ann, ben } = await mixedServer();
  const duel = await stage.run("memory", { opponent: ben });
  expect(languageOf(await stage.move(duel, "accept", ann), "match.refusal.notInvited")).toBe("de");
  await stage.move(duel, "accept", ben);
  expect(languageOf(duel, "pairs.turnTwo", { piece: "tile" })).toBe("ru");
});

test("a public table is in the server's language, and a private copy in its reader's", async () => {
  const { stage, ann, ben } = await mixedServer();
  const table = await stage.run("leaderboard");
  expect(languageOf(table, "leaderboard.period.all")).toBe("ru");
  await ann.select(table, "simon/lights:week");
  expect(languageOf(table, "leaderboard.period.week")).toBe("ru");
  const copy = (await ben.select(table, "simon/lights:all")).message;
  expect(languageOf(copy, "leaderboard.period.all")).toBe("ja");
  await ben.select(copy, "simon/lights:week");
  expect(languageOf(copy, "leaderboard.period.week")).toBe("ja");
  expect(
    languageOf(await stage.run("leaderboard", {}, ann.inBotDm()), "leaderboard.ownBests"),
  ).toBe("de");
});

test("stats, a shared result and the daily post are in the server's language", async () => {
  const { world, stage, ann } = await mixedServer();
  const { general } = stage.guild;
  const board = await winPairs(stage, await stage.run("daily", { game: "memory" }));
  const day = languages.of("ru").day("2027-03-03");
  expect((await stage.press(board, "daily.share")).text).toContain(day);
  expect(languageOf(await stage.run("stats"), "stats.inServer")).toBe("ru");
  await ann.select(await openPage(ann, "posts"), general.id);
  await world.pass(MINUTE);
  expect(
    languageOf(
      general.messages.find(({ origin }) => !origin),
      "post.players",
      { names: "" },
    ),
  ).toBe("ru");
});

test("outside a Community, a shared message is in its asker's language, and a post in its manager's", async () => {
  const { world, stage, ann, ben } = await mixedServer({ isCommunity: false });
  expect(languageOf(await stage.run("leaderboard", {}, ben), "leaderboard.period.all")).toBe("ja");
  expect(languageOf(await stage.run("leaderboard"), "leaderboard.period.all")).toBe("de");
  expect((await stage.run("memory", { opponent: ann }, ben)).text).toContain("[ja]Memory duel");

  const { general } = stage.guild;
  await ann.select(await openPage(ann, "posts"), general.id);
  await world.restart(DAY);
  await world.pass(MINUTE);
  const posts = general.messages.filter(({ origin }) => !origin);
  expect(posts.map((post) => languageOf(post, "post.unplayed"))).toEqual(["de", "de"]);
});

test("a Community that is in American English stays so for everyone", async () => {
  const { stage } = await mixedServer();
  stage.guild.enableCommunity("en-US");
  expect((await stage.run("leaderboard")).text).toContain("[en-US]");
});

test("an error line is in the language chosen in /play", async () => {
  const { world, stage, ann } = await mixedServer();
  await ann.select(await openOptions(ann), "ja");
  const board = await stage.run("memory");
  vi.spyOn(world.services.sessions, "dispatch").mockRejectedValueOnce(new NotSaved());
  const { message } = await ann.click(board, board.buttons[0].customId);
  expect(languageOf(message, "router.notSaved")).toBe("ja");
  expect(world.takeErrors()).toHaveLength(1);
});

test("a player's choice in /play overrides their Discord language, until they take it back", async () => {
  const { world, stage, ann } = await mixedServer();
  const screen = await openOptions(ann);
  await ann.select(screen, "ja");
  expect(languageOf(screen, "play.optionsKept")).toBe("ja");
  await world.restart();
  const board = await stage.run("simon");
  expect(languageOf(board, "simon.howTo")).toBe("ja");
  expect(languageOf(await stage.move(board, "red"), "simon.startFirst")).toBe("ja");
  expect(languageOf(await stage.run("leaderboard"), "leaderboard.period.all")).toBe("ru");
  await ann.select(screen, "discord");
  expect(languageOf(screen, "play.optionsKept")).toBe("de");
});

test("a manager's choice in /setup overrides the server's language, and no player's", async () => {
  const { stage, ann, ben } = await mixedServer();
  const panel = await openPage(ann, "more");
  await ann.select(panel, "en");
  expect(languageOf(panel, "setup.button.more")).toBe("de");
  expect(languageOf(await stage.run("leaderboard"), "leaderboard.period.all")).toBe("en");
  expect((await stage.run("memory", { opponent: ben })).text).toContain("[en]Memory duel");
  await ann.select(panel, "discord");
  expect(languageOf(await stage.run("leaderboard"), "leaderboard.period.all")).toBe("ru");
});

test("Gemfall takes a direction in the player's language or in English, in any case and width", async () => {
  const { stage, ann } = await mixedServer();
  const board = await startGemfall(stage);
  ann.setLocale("ru");
  const t = languages.of("ru");
  const [up] = t("typed.up").split(",");
  for (const typed of [`a1 ${up.toUpperCase()}`, `А1 ${up}`, `Ａ１　${up}`, "ａ１ ＵＰ"]) {
    const { text } = await typeOn(stage, board, typed);
    // The refusal is on the board, which keeps the language in which it began.
    expect(text).toContain(languages.of("de")("match3.typed.overEdge", { cell: "A1" }));
    await stage.move(board, "left");
  }
});
