import type { Message } from "../../playground/discord/index.ts";
import { readMeta } from "../../src/db/meta.ts";
import { addAttempt, addVisit, recordDaily } from "../../src/features/daily/queries.ts";
import { attemptHash } from "../../src/features/daily/setups.ts";
import { LEVELS } from "../../src/features/journey/levels.ts";
import { publishTotal, putStars } from "../../src/features/journey/progress.ts";
import { addStars, closeWeek } from "../../src/features/league/standings.ts";
import { recordResult } from "../../src/features/results/record.ts";
import { findScoring, sortKey } from "../../src/games/game.ts";
import { addDays, findMonday, toDay } from "../../src/lib/calendar.ts";
import { DAY } from "../../src/lib/clock.ts";
import { openPage } from "../e2e/servers/server.ts";
import { importScores } from "../languages/playing.ts";
import type { Stage } from "../languages/stage.ts";
import { result } from "../support/store.ts";

/** Takes a message as it is now. */
export type Keep = (name: string, message: Message) => void;

const RIVALS =
  "Maximilian dark_wolf99 Zoë Priya さくら TheRealJonas Oleksandra Mo pixelqueen Gustavo Lin".split(
    " ",
  );
const SCORES = { simon: 24, memory: 8, concentration: 6, match3: 8480 };
const WEEKS = 8;

/** Fills every table, with Ann in twelfth place, and gives her a long history of everything. */
export async function addHistory({ world, guild, ann }: Stage) {
  const [scope, at] = [guild.id, world.clock.now()];
  const today = toDay(at);
  const secret = await readMeta(world.db, "secret");
  const players = [...RIVALS.map((name) => ({ id: `${scope}${name}`, name })), ann];
  await world.services.store.transact(async (db) => {
    for (const [place, { id: player, name }] of players.entries()) {
      await publishTotal(db, { id: player, name }, scope, 140 - 5 * place, at);
      await addVisit(db, today, scope, player);
      for (const game of world.services.games) {
        const build = (variant: string, changes = {}) => {
          const { best } = findScoring(game, variant);
          const step = game.id === "match3" ? 310 : 1;
          const score = SCORES[game.id] + sortKey(best, place * step);
          const id = [player, game.id, variant, ...Object.values(changes)].join();
          const row = { id, scope, name, at, game: game.id, variant, sort: sortKey(best, score) };
          return result(player, score, { ...row, ...changes });
        };
        const variants = game.ranking.variants.map(({ id }) => id);
        const isAnn = player === ann.id;
        for (const variant of isAnn ? variants : variants.slice(0, 1))
          await recordResult(db, build(variant));
        const daily = (day: string) =>
          build(variants[0], { slot: "daily", day, stars: place < 4 ? 3 : 2 });
        // She has two of today's dailies still to play.
        if (!isAnn || ["simon", "memory"].includes(game.id)) {
          await recordDaily(db, daily(today));
          await addAttempt(db, today, attemptHash(secret, game, player, today));
        }
        if (!isAnn) continue;
        for (let n = 1; n <= 12; n++) {
          const past = daily(addDays(today, -n));
          await recordResult(db, { ...past, at: at - n * DAY, score: past.score + (n % 5) });
          const outcome = ["won", "lost", "drawn"][n % 3];
          for (const slot of game.id === "simon" ? ["party", "relay"] : ["party", "duel"])
            await recordResult(db, build(variants[0], { slot, sort: null, outcome, at: at - n }));
        }
      }
    }
    for (const { id: level } of LEVELS.slice(0, 34))
      await putStars(db, { player: ann.id, level, stars: 2 + (level.length % 2), at });
    for (let week = 1; week <= WEEKS; week++) {
      for (let day = 0; day < 2 + (week % 4); day++)
        for (const game of ["simon", "memory", "match3"]) {
          const date = addDays(findMonday(today), day - 7 * week);
          await addStars(db, { scope, player: ann.id, game, day: date, stars: 3 });
        }
      await closeWeek(db, {
        scope,
        monday: addDays(findMonday(today), -7 * week),
        unit: "stars",
        is_closed: 0,
      });
    }
  });
}

/** Each player's command, and the pages that stand beside its first one. */
export async function showPlayerScreens(stage: Stage, keep: Keep) {
  const { ann, ben, world } = stage;
  const run = async (line: string, options = {}, player = ann) => {
    const message = await stage.run(line, options, player);
    keep([line, ...Object.values(options).map((it) => it.name ?? it)].join(" "), message);
    // A player's clicks are limited by the second.
    await world.pass(100);
    return message;
  };
  for (const line of [
    "play",
    "help",
    "daily",
    "stats",
    "simon",
    "memory",
    "concentration",
    "match3",
  ])
    await run(line);
  for (const line of ["play", "daily"])
    keep(`${line} of a newcomer`, await stage.run(line, {}, ben));
  const table = await run("leaderboard");
  for (const page of ["champions", "journey"]) {
    await ann.select(table, page);
    keep(`leaderboard ${page}`, table);
  }
  for (const { id: game, ranking } of world.services.games) {
    await run("help", { game });
    await run("daily", { game }, ben);
    const solo = await run("leaderboard", { game, period: "all" });
    await ann.select(solo, `${game}/${ranking.variants[0].id}/daily:today`);
    keep(`leaderboard ${game} daily`, solo);
  }
  keep("leaderboard in a DM", await stage.run("leaderboard", {}, ann.inBotDm()));
  keep("privacy question", await stage.press(await run("privacy"), "privacy.delete"));
  await run("match3", { mode: "puzzle" });
  await run("match3", { mode: "clear" }, ben);
  await run("memory", { opponent: ben });
  await run("simon", { mode: "relay" }, ben);
  await run("party", { game: "concentration" });
}

/** Every page of /setup and /scores, by name. */
export async function showAdminScreens(stage: Stage, keep: Keep) {
  const { guild, ann, ben, t } = stage;
  for (const role of [guild.roles.bot, guild.roles.manager])
    guild.roleList.allow(role, "ManageRoles");
  const champion = guild.roleList.add("Champion");

  const panel = await stage.run("setup");
  keep("setup zone", panel);
  await stage.type(panel, t("setup.button.find"), "America/Argentina/Buenos_Aires");
  keep("setup posts", panel);
  await ann.select(panel, guild.general.id);
  keep("setup role", panel);
  await ann.select(panel, champion.id);
  keep("setup summary", panel);
  const more = await openPage(ann, "more");
  await ann.click(more, "setup:names:on");
  keep("setup more", more);
  guild.general.denyBot("SendMessages");
  keep("setup summary with a fault", await stage.run("setup"));
  keep("setup fault", await openPage(ann, "posts"));

  keep("scores remove", await stage.run("scores remove", { member: ann }));
  keep("scores whois", await stage.run("scores whois", { name: "Ann" }));
  keep("scores unblock", await stage.run("scores unblock", { member: ben }));
  keep("scores block", await stage.run("scores block", { member: ben }));
  keep("scores blocked", await stage.run("scores blocked"));
  keep("scores reset", await stage.run("scores reset"));
  const lines = [..."ABCDEF"].map(
    (name, at) => `${name},7,8,9,${at % 2 ? "guest" : `k${"0".repeat(16)}`}`,
  );
  keep(
    "scores import",
    await importScores(stage, ["Name,Best,Latest,Games played,Key", ...lines].join("\n")),
  );
  keep(
    "scores import of another file",
    await importScores(stage, "Name,Score\nA,7\nB,7\nC,7\nD,7"),
  );
  await stage.press(await importScores(stage, "A 7\nB 7\nC 7"), "scoreFile.yes");
  const mixed = [..."ABCDEFG"].map((name) => `${name},6`).join("\n");
  keep("scores import with changes", await importScores(stage, `Name,Score\n${mixed}`));
}
