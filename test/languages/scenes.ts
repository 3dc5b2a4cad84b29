import type { Message } from "../../playground/discord/index.ts";
import { CHEAT_CODE } from "../../src/games/concentration/rules.ts";
import { PUZZLE_MOVES } from "../../src/games/match3/puzzle/rules.ts";
import { COLOURS, type Simon } from "../../src/games/simon/rules.ts";
import { addDays, findMonday, toDay } from "../../src/lib/calendar.ts";
import { DAY, MINUTE } from "../../src/lib/clock.ts";
import { solveLevel } from "../e2e/levels.ts";
import { setOption } from "../e2e/options.ts";
import { isEdit, pairsLeft } from "../e2e/plays.ts";
import { earn, openPage } from "../e2e/servers/server.ts";
import {
  clearGems,
  importScores,
  playSimon,
  readReview,
  startConcentration,
  startGemfall,
  swapGems,
  typeOn,
  winPairs,
} from "./playing.ts";
import type { Stage } from "./stage.ts";

/** Plays to a screen that no short run of presses reaches. The walk goes on from the one it returns. */
export type Scene = (stage: Stage) => Promise<Message | undefined>;

const wonMemory = async (stage: Stage, player = stage.ann) =>
  winPairs(stage, await stage.run("memory", {}, player), player);

const wonDaily = async (stage: Stage, player = stage.ann) =>
  winPairs(stage, await stage.run("daily", { game: "memory" }, player), player);

async function duel(stage: Stage, game: string) {
  return stage.press(await stage.run(game, { opponent: stage.ben }), "match.accept", stage.ben);
}

async function race(stage: Stage) {
  const standings = await duel(stage, "match3");
  const board = await stage.press(standings, "match.ready");
  await stage.press(standings, "match.ready", stage.ben);
  return { standings, board };
}

async function savedGemfall(stage: Stage) {
  return stage.move(await swapGems(stage, await startGemfall(stage)), "save");
}

async function postWithPlayers(stage: Stage) {
  const { guild, ann, ben, t, world } = stage;
  await ann.select(await openPage(ann, "posts"), guild.general.id, t("setup.posts.pick"));
  for (const player of [ann, ben]) await wonDaily(stage, player);
  await world.pass(MINUTE);
  return guild.general.messages.find(({ origin }) => !origin);
}

/** A scene with everything played, which ends on a command. */
const afterPlaying =
  (line: string, inDm = false): Scene =>
  async (stage) => {
    for (const player of [stage.ben, stage.ann]) await wonMemory(stage, player);
    await wonDaily(stage);
    return stage.run(line, {}, inDm ? stage.ann.inBotDm() : stage.ann);
  };

const FAULTY_FILES = [
  "",
  "Ann",
  "Ann,1",
  "Ann,x",
  '"Ann,7',
  "1,Ann,7",
  "Name,Best\nAnn,",
  "Name,Best\n,7",
  "Name,Best\nAnn,7,8",
  "Name,Best,Best\nAnn,7,8",
  "\0",
];

export const SCENES: Readonly<Record<string, Scene>> = {
  "Simon, with a tap missed and a wrong colour": async (stage) => {
    const board = await playSimon(stage, 3);
    const { sequence } = await stage.world.stateOf<Simon>(board);
    const wrong = COLOURS.find((colour) => !sequence.slice(1, 4).includes(colour)) ?? "";
    for (const colour of [sequence[0], sequence[2], wrong]) {
      if (!board.button(stage.t("common.playAgain"))) await stage.move(board, colour);
    }
    return readReview(stage, board);
  },
  "Simon as a strip, through a restart, until time runs out": async (stage) => {
    const board = await playSimon(stage, 1, "strip");
    await stage.world.restart();
    await stage.move(board, "red");
    await stage.world.passUntil(board, stage.t("simon.timeRanOut"));
    return board;
  },
  "Simon, throttled until time runs out": async (stage) => {
    const board = await stage.press(await stage.run("simon"), "simon.start");
    stage.world.discord.faults.once({ kind: "rate-limit", retryAfterMs: 1500 }, isEdit);
    await stage.world.passUntil(board, stage.t("simon.note.throttled"));
    await stage.press(board, "simon.button.ready");
    await stage.move(board, (await stage.world.stateOf<Simon>(board)).sequence[0]);
    await stage.world.passUntil(board, stage.t("simon.timeRanOut"));
    return stage.press(board, "common.quit");
  },
  "Memory, won": async (stage) => readReview(stage, await wonMemory(stage)),
  "Memory, with positions typed wrongly": async (stage) => {
    const board = await stage.run("memory");
    const [pair, [tile]] = await pairsLeft(stage.world, board);
    for (const typed of ["?", "99", "1 2 3", " ", pair.join(" "), pair[0], tile, tile, "1 2"])
      await typeOn(stage, board, typed);
    await stage.move(board, "quit", stage.ben);
    return stage.run("memory");
  },
  "Memory, lost": async (stage) => {
    const board = await stage.run("memory");
    const [[one], [other]] = await pairsLeft(stage.world, board);
    for (let tries = 0; tries < 9; tries++) await typeOn(stage, board, `${one} ${other}`);
    return board;
  },
  "Concentration, with the cheat": async (stage) => {
    const board = await startConcentration(stage);
    for (const typed of [`${CHEAT_CODE} 1`, `${CHEAT_CODE}`]) await typeOn(stage, board, typed);
    return winPairs(stage, board);
  },
  "Concentration's scores": async (stage) => {
    await winPairs(stage, await startConcentration(stage));
    const menu = await stage.run("concentration", {}, stage.ben);
    for (const name of [" ", "Ann"])
      await stage.type(menu, stage.t("concentration.menu.play"), name, stage.ben);
    await stage.press(menu, "concentration.menu.save", stage.ben);
    return stage.press(await stage.run("concentration"), "concentration.menu.scores");
  },
  "Gemfall, with moves typed wrongly": async (stage) => {
    const board = await swapGems(stage, await startGemfall(stage));
    const [up] = stage.t("typed.up").split(",");
    for (const typed of [
      "?",
      " ",
      "D4",
      "999 1",
      "Z1 Z2",
      "D4 q",
      `A1 ${up}`,
      "A1 A1",
      "A1 B2",
      "A1 A9",
      "start",
      "load",
      "hint",
      "p",
      "A1 A2",
    ])
      await typeOn(stage, board, typed);
    return board;
  },
  "Gemfall, saved": savedGemfall,
  "Gemfall, with named saves": async (stage) => {
    const board = await savedGemfall(stage);
    for (const name of ["1", "2"]) await stage.type(board, stage.t("saves.name"), name);
    return stage.press(board, "match3.button.load");
  },
  "Gemfall, saved under a name that is taken": async (stage) => {
    const board = await savedGemfall(stage);
    await stage.type(board, stage.t("saves.name"), "1");
    return stage.type(board, stage.t("saves.name"), "1");
  },
  "Gemfall, played on and then loaded": async (stage) => {
    const board = await stage.press(await savedGemfall(stage), "match3.button.resume");
    await stage.move(await swapGems(stage, board), "pause");
    const loaded = await stage.press(
      await stage.press(board, "match3.button.load"),
      "saves.loadLast",
    );
    return stage.press(loaded, "match3.button.resume");
  },
  "Clear, cleared and given up": async (stage) => {
    await readReview(stage, await clearGems(stage, await stage.run("match3", { mode: "clear" })));
    const board = await stage.run("match3", { mode: "clear" });
    for (const action of ["gem0", "ask-exit", "quit"]) await stage.move(board, action);
    return board;
  },
  "Puzzle, played to its end": async (stage) => {
    const board = await stage.run("match3", { mode: "puzzle" });
    await typeOn(stage, board, "p");
    for (let move = 0; move < PUZZLE_MOVES; move++) await swapGems(stage, board);
    return readReview(stage, board);
  },
  "A daily, finished": async (stage) => {
    await wonDaily(stage, stage.ben);
    const board = await wonDaily(stage);
    await stage.run("daily", { game: "memory" });
    return board;
  },
  "A past daily": async (stage) => {
    const past = await stage.press(await stage.run("daily"), "daily.past.open");
    return winPairs(stage, await stage.press(past, "memory.title"));
  },
  "A week with medals": async (stage) => {
    const { world, ann } = stage;
    const monday = findMonday(toDay(world.clock.now()));
    for (const [player, days] of [
      [ann.id, 1],
      ["Ann", 4],
      ["Ben", 3],
    ] as const)
      for (let day = 0; day < days; day++) await earn(stage, player, addDays(monday, day), 3, 3, 3);
    await postWithPlayers(stage);
    await stage.run("stats");
    return stage.run("leaderboard");
  },
  "A daily, shared twice": async (stage) => {
    const board = await wonDaily(stage);
    await stage.press(board, "daily.share");
    await stage.press(board, "daily.share");
    const next = await stage.run("daily", { game: "concentration" });
    await stage.press(await winPairs(stage, next), "daily.share");
    return stage.run("play");
  },
  "A level of the journey, won and then given up": async (stage) => {
    const { world, ann } = stage;
    for (const options of [{ level: 3 }, { level: 1, mode: "full" }])
      await stage.run("memory", options);
    await stage.press(await stage.run("concentration", { level: 7 }), "common.quit");
    const board = await solveLevel(world, ann, await stage.run("memory", { level: 1 }), "memory");
    await stage.press(board, "common.tryAgain");
    return stage.press(board, "common.quit");
  },
  "The journey's map, at its second chapter": async (stage) => {
    const { world, ann } = stage;
    const map = await stage.press(await stage.run("play"), "journey.title");
    for (let level = 1; level < 10; level++) await stage.press(map, "journey.button.skip");
    await stage.press(map, "journey.level", ann, { number: 10 });
    await solveLevel(world, ann, map, "simon");
    return stage.press(map, "journey.title");
  },
  "A challenge": async (stage) => {
    for (const options of [
      { opponent: stage.ann },
      { opponent: stage.world.discord.bot },
      { opponent: stage.ben, private: true },
    ])
      await stage.run("memory", options);
    await stage.press(
      await stage.run("simon", { opponent: stage.ben, sound: true }),
      "match.decline",
      stage.ben,
    );
    return stage.run("memory", { opponent: stage.ben });
  },
  "A duel in turns": async (stage) => {
    const board = await duel(stage, "concentration");
    for (const player of [stage.ann, stage.ben]) await stage.move(board, "1", player);
    await stage.press(await stage.press(board, "common.quit"), "common.cancel");
    await stage.press(
      await stage.press(board, "common.quit", stage.ben),
      "match.forfeit",
      stage.ben,
    );
    return board;
  },
  "A race, before it begins": (stage) => duel(stage, "simon"),
  "A race": async (stage) => (await race(stage)).standings,
  "A race, finished": async (stage) => {
    const { standings, board } = await race(stage);
    await typeOn(stage, await swapGems(stage, board), "p");
    await typeOn(stage, board, "exit");
    const question = await stage.press(standings, "match.forfeit", stage.ben);
    await stage.press(question, "match.forfeit", stage.ben);
    return standings;
  },
  "A party, in its lobby": async (stage) => {
    const party = await stage.run("party", { game: "memory" });
    await stage.press(party, "party.button.start");
    await stage.press(party, "party.button.leave", stage.ben);
    await stage.run("party", { game: "simon" }, stage.ben);
    for (const name of ["second", "third"])
      await stage.run("party", { game: "simon" }, stage.ann.in(stage.guild.addTextChannel(name)));
    return party;
  },
  "A party, to its podium": async (stage) => {
    const { ann, ben, world, t } = stage;
    const party = await stage.run("party", { game: "concentration" });
    const board = await stage.press(party, "party.button.join", ben);
    for (const player of [ben, ann]) await stage.press(party, "party.button.start", player);
    await world.passUntil(board, t("concentration.title"));
    await winPairs(stage, board, ben);
    await stage.press(await stage.press(party, "match.myBoard"), "common.quit");
    await world.passUntil(party, t("party.podium"));
    await stage.run("stats", {}, ben);
    return party;
  },
  "A relay, in its lobby": async (stage) => {
    const lobby = await stage.run("simon", { mode: "relay" });
    await stage.press(lobby, "party.button.start");
    await stage.press(lobby, "party.button.leave", stage.ben);
    await stage.run("simon", { mode: "relay" }, stage.ben);
    return lobby;
  },
  "A relay, to its review": async (stage) => {
    const { ann, ben } = stage;
    const board = await stage.run("simon", { mode: "relay" });
    await stage.press(board, "party.button.join", ben);
    await stage.press(board, "party.button.start");
    for (const player of [ann, ann, ben, ben]) await stage.move(board, "red", player);
    await stage.move(board, "blue");
    await stage.press(await stage.press(board, "review.open"), "review.fromStart");
    await stage.run("stats", {}, ben);
    return board;
  },
  "A table with players on it": afterPlaying("leaderboard"),
  "Your bests, in a DM": afterPlaying("leaderboard", true),
  "Stats with games in them": afterPlaying("stats"),
  "Stats of others": async (stage) => {
    await stage.run("stats", { player: stage.world.discord.bot });
    await stage.run("stats", { player: stage.ben }, stage.ann.inBotDm());
    return stage.run("stats", { player: stage.ben });
  },
  "Plain boards": async (stage) => {
    await setOption(stage.ann, "plain:on");
    await playSimon(stage, 1);
    await wonMemory(stage);
    await swapGems(stage, await stage.run("match3", { mode: "puzzle" }));
    return undefined;
  },
  "A plain board of Gemfall": async (stage) => {
    await setOption(stage.ann, "plain:on");
    return swapGems(stage, await startGemfall(stage));
  },
  "Files that cannot be imported": async (stage) => {
    for (const text of FAULTY_FILES) await importScores(stage, `${text}\n`);
    return undefined;
  },
  "An import": async (stage) => {
    await winPairs(stage, await startConcentration(stage));
    return importScores(stage, "2027\nName,Best,Latest,Played,№\nAnn,5,6,9,1\nBen,7,8,2,2\n");
  },
  "Scores removed": async (stage) => {
    await stage.press(await importScores(stage, "Ben 7"), "scoreFile.yes");
    await winPairs(stage, await startConcentration(stage));
    for (const options of [
      { guest: "Ann" },
      { guest: "Ben" },
      { guest: "Ben" },
      { member: stage.ann },
      { member: stage.ben },
    ])
      await stage.run("scores remove", options);
    return undefined;
  },
  "A member blocked, and a name looked up": async (stage) => {
    await winPairs(stage, await startConcentration(stage, stage.ben), stage.ben);
    for (const line of ["block", "block", "unblock", "unblock", "block"])
      await stage.run(`scores ${line}`, { member: stage.ben });
    await stage.run("memory", { opponent: stage.ann }, stage.ben);
    await stage.run("stats", { player: stage.ben });
    await stage.run("scores blocked");
    await stage.run("scores whois", { name: "Ann" });
    return stage.run("scores whois", { name: "Ben" });
  },
  "A server with private boards": async (stage) => {
    await stage.press(await openPage(stage.ann, "more"), "setup.switch.private", stage.ann, {
      state: "off",
    });
    await wonMemory(stage);
    return undefined;
  },
  "A channel and a role that the bot cannot use": async (stage) => {
    const { guild, ann, t } = stage;
    guild.general.denyBot("SendMessages");
    const panel = await stage.run("setup");
    for (const typed of ["?", "Seattle"]) await stage.type(panel, t("setup.button.find"), typed);
    await ann.select(panel, guild.general.id);
    await stage.press(panel, "common.continue");
    await ann.select(panel, guild.roleList.add("Champion").id);
    return stage.run("setup");
  },
  "The daily post": postWithPlayers,
  "Gemfall, until time is up": async (stage) => {
    await stage.move(await stage.run("daily", { game: "match3" }), "hint");
    const board = await startGemfall(stage);
    await stage.world.passUntil(board, stage.t("match3.timeUp"));
    return undefined;
  },
  "The posts of the next week": async (stage) => {
    await postWithPlayers(stage);
    for (const days of [1, 5]) {
      await stage.world.restart(days * DAY);
      await stage.world.pass(MINUTE);
    }
    await stage.run("leaderboard", { league: "last" });
    await stage.run("leaderboard", { league: "champions" });
    return undefined;
  },
  "Yesterday's daily, unfinished": async (stage) => {
    await stage.move(await stage.run("daily", { game: "memory" }), "1");
    await stage.world.restart(DAY);
    return stage.run("daily", { game: "memory" });
  },
};
