import type { Player } from "../../../playground/discord/index.ts";
import { fixDeal } from "../../e2e/fixed-deal.ts";
import {
  CONCENTRATION,
  GEMFALL,
  MEMORY,
  PLAYS,
  pairsLeft,
  playToEnd,
  SIMON,
  scoreGems,
  tileId,
  typeIn,
} from "../../e2e/plays.ts";
import type { Recorder } from "./recorder.ts";

async function keepCommand(recorder: Recorder, name: string, player: Player, line, options = {}) {
  return recorder.keep(name, (await player.command(line, options)).message, player);
}

const dailyMemory = async (player: Player) =>
  (await player.command("daily", { game: "memory" })).message;

/** Leaves a board of pairs with one pair found, and notes where the others lie. */
async function findOnePair(recorder: Recorder, name: string, player: Player, board) {
  await fixDeal(recorder.world, board);
  const [found, ...left] = await pairsLeft(recorder.world, board);
  for (const tile of found) await player.click(board, tileId(board, tile));
  recorder.notes[name] = left;
}

export async function yesterday(recorder: Recorder) {
  const { world } = recorder;
  await playToEnd(MEMORY, world, world.ann, await dailyMemory(world.ann));
  await findOnePair(recorder, "yesterday's offer", world.ben, await dailyMemory(world.ben));
}

export async function dailies(recorder: Recorder) {
  const { world } = recorder;
  const { ann, ben } = world;
  recorder.keep("ended daily", await playToEnd(MEMORY, world, ann, await dailyMemory(ann)), ann);
  recorder.keep("yesterday's offer", await dailyMemory(ben), ben);
  await keepCommand(recorder, "daily overview", recorder.newPlayer(), "daily", { style: "strip" });

  const [playing, unlucky] = [recorder.newPlayer(), recorder.newPlayer()];
  const live = recorder.keep("live daily", await dailyMemory(playing), playing);
  await findOnePair(recorder, "live daily", playing, live);
  const unseen = recorder.keep("unseen daily", await dailyMemory(unlucky), unlucky);
  await recorder.pressUnseen(unlucky, unseen, await MEMORY.nearlyFinish(world, unlucky, unseen));
}

export async function endedGames(recorder: Recorder) {
  const { world } = recorder;
  const [winner, unlucky] = [recorder.newPlayer(), recorder.newPlayer()];
  for (const play of PLAYS) {
    recorder.keep(`ended ${play.game}`, await playToEnd(play, world, winner), winner);
    const board = recorder.keep(`unseen ${play.game}`, await play.begin(world, unlucky), unlucky);
    const last = await play.nearlyFinish(world, unlucky, board);
    recorder.notes[`unseen ${play.game}`] = last;
    await recorder.pressUnseen(unlucky, board, last);
  }
}

/** Leaves a named save that is practice, a later automatic save, and a recovered one. */
async function threeSaves(recorder: Recorder, name: string) {
  const { world } = recorder;
  const player = recorder.newPlayer();
  const board = await GEMFALL.begin(world, player);
  const named = await scoreGems(world, player, board);
  await player.click(board, "Save");
  await typeIn(player, board, "Name this save", "Café ☕");
  await player.click(board, "Resume");
  const automatic = await scoreGems(world, player, board);
  await player.click(board, "Save");
  await player.click(board, "Start");
  await player.click(board, "New game");
  const recovered = await scoreGems(world, player, board);
  await player.click(board, "Pause");
  const list = (await player.click(board, "Load")).message;
  const loaded = (await player.click(list, "Load this save")).message;
  recorder.keep(`${name}, list`, (await player.click(loaded, "Load")).message, player);
  recorder.notes[name] = { named, automatic, recovered };
  return { player, board: recorder.keep(name, loaded, player) };
}

export async function saves(recorder: Recorder) {
  await threeSaves(recorder, "saves to load");

  const practice = await threeSaves(recorder, "practice");
  const list = (await practice.player.click(practice.board, "Load")).message;
  const loaded = (await practice.player.select(list, "Café ☕")).message;
  recorder.keep("practice", loaded, practice.player);

  const { player, board } = await threeSaves(recorder, "saves to manage");
  await recorder.keepModal("saves to manage", "Name this save");
  const name = async (typed: string) =>
    (await typeIn(player, board, "Name this save", typed)).message;
  recorder.keep("replace question", await name("Café ☕"), player);
  recorder.keep("refused save name", await name("\u200b"), player);
  const saved = (await player.click(board, "Load")).message;
  recorder.keep("delete list", (await player.click(saved, "Delete a save")).message, player);

  for (const button of ["Resume", "Save", "Exit", "Start", "Type move"]) {
    const owner = recorder.newPlayer();
    const paused = await GEMFALL.begin(recorder.world, owner);
    recorder.notes[`paused for ${button}`] = await scoreGems(recorder.world, owner, paused);
    await owner.click(recorder.keep(`paused for ${button}`, paused, owner), "Pause");
  }
  await recorder.keepModal("paused for Type move", "Type");
}

export async function menus(recorder: Recorder) {
  const manager = recorder.newPlayer(true);
  const file = { name: "guests.csv", data: "Name,Best\nZoë,6\n=1+1,7\n" };
  await manager.click((await manager.command("scores import", { file })).message, "Import");
  await keepCommand(recorder, "reset question", manager, "scores reset");

  const visitor = recorder.newPlayer();
  const menu = await keepCommand(recorder, "concentration menu", visitor, "concentration");
  recorder.scoresFile = (await visitor.click(menu, "Save scores")).message.files[0].data;
  await recorder.keepModal("concentration menu", "Play");
  recorder.keep("refused name", (await typeIn(visitor, menu, "Play", "\u200b")).message, visitor);
  await keepCommand(recorder, "gemfall menu", visitor, "match3", { kinds: 5, private: true });
  await keepCommand(recorder, "simon title", visitor, "simon");
  await keepCommand(recorder, "leaderboard", visitor, "leaderboard", { game: "simon" });

  for (const button of ["Continue", "New game"]) {
    const player = recorder.newPlayer();
    const name = `offer for ${button}`;
    await findOnePair(recorder, name, player, await MEMORY.begin(recorder.world, player));
    await keepCommand(recorder, name, player, "memory", { mode: "nine-tiles" });
  }

  const leaver = (await threeSaves(recorder, "saves to erase")).player;
  await playToEnd(CONCENTRATION, recorder.world, leaver);
  await keepCommand(recorder, "privacy", leaver, "privacy");
  const question = await keepCommand(recorder, "privacy question", leaver, "privacy");
  await leaver.click(question, "Delete my data");
}

export async function liveGames(recorder: Recorder) {
  const { world, notes } = recorder;
  const begin = async (name: string, play, options = {}) => {
    const player = recorder.newPlayer();
    return { player, board: recorder.keep(name, await play.begin(world, player, options), player) };
  };
  for (const [name, play, options] of [
    ["live memory", MEMORY, { private: true }],
    ["live classic", MEMORY, { mode: "classic" }],
    ["live concentration", CONCENTRATION, {}],
  ] as const) {
    const { player, board } = await begin(name, play, options);
    await findOnePair(recorder, name, player, board);
  }
  await recorder.keepModal("live concentration", "Type position");

  const cheat = await begin("cheated concentration", CONCENTRATION);
  await typeIn(cheat.player, cheat.board, "Type position", "99");

  const gems = await begin("live match3", GEMFALL);
  notes["live match3"] = await scoreGems(world, gems.player, gems.board);
  await recorder.keepModal("live match3", "Type");

  const simon = await begin("live simon", SIMON);
  notes["live simon"] = (await world.stateOf<{ sequence: string[] }>(simon.board)).sequence;
}
