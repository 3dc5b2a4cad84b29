import type { Player } from "../../../playground/discord/index.ts";
import { GUARD_MS } from "../../../src/ui/stray-taps.ts";
import { forfeit } from "../../e2e/duelling.ts";
import { pairsLeft, scoreGems, tileId } from "../../e2e/plays.ts";
import type { Recorder } from "./recorder.ts";

async function challenge(recorder: Recorder, name: string, game: string, players?: Player[]) {
  const [first, second] = players ?? [recorder.newPlayer(), recorder.newPlayer()];
  const { message } = await first.command(game, { opponent: second });
  return { duel: recorder.keep(name, message, first, second), first, second };
}

async function accepted(...scene: Parameters<typeof challenge>) {
  const { duel, first, second } = await challenge(...scene);
  await second.click(duel, "Accept");
  return { duel, first, second };
}

/** The challenger has found one pair, and it is still their turn. */
async function inTurns(recorder: Recorder, name: string, game: string, players?: Player[]) {
  const { duel, first, second } = await accepted(recorder, name, game, players);
  const [found, ...left] = await pairsLeft(recorder.world, duel);
  for (const tile of found) await first.click(duel, tileId(duel, tile));
  recorder.notes[name] = left;
  return { duel, first, second };
}

async function racing(recorder: Recorder, name: string, game: string) {
  const { duel, first, second } = await accepted(recorder, name, game);
  const boards = [];
  for (const [seat, player] of [first, second].entries()) {
    const { message } = await player.click(duel, "Ready");
    boards.push(recorder.keep(`${name}, board ${seat + 1}`, message, player));
  }
  return { duel, first, second, boards };
}

export async function endedDuels(recorder: Recorder) {
  const shown = await inTurns(recorder, "ended duel", "memory");
  await forfeit(shown.second, shown.duel);

  const unseen = await inTurns(recorder, "unseen duel", "concentration");
  const { message: question } = await unseen.second.click(unseen.duel, "Quit");
  await recorder.world.pass(GUARD_MS);
  await recorder.pressUnseen(unseen.second, question, "Forfeit");

  const { first, second, boards } = await racing(recorder, "unseen race", "match3");
  await scoreGems(recorder.world, first, boards[0]);
  await first.click(boards[0], "Exit");
  await recorder.pressUnseen(second, boards[1], "Exit");
}

export async function liveDuels(recorder: Recorder) {
  const { world, notes, groupDm } = recorder;
  await challenge(recorder, "challenge to turns", "memory");
  await challenge(recorder, "challenge to a race", "match3");
  await challenge(recorder, "challenge to decline", "simon");

  await accepted(recorder, "lobby to call off", "simon");
  const lobby = await accepted(recorder, "lobby", "match3");
  const waiting = await lobby.first.click(lobby.duel, "Ready");
  recorder.keep("lobby, waiting", waiting.message, lobby.first);

  const { first, second, boards } = await racing(recorder, "gem race", "match3");
  notes["gem race"] = [
    await scoreGems(world, first, boards[0]),
    await scoreGems(world, second, boards[1]).then(() => scoreGems(world, second, boards[1])),
  ];
  await first.click(boards[0], "Exit");

  await inTurns(recorder, "turns", "memory");
  await inTurns(recorder, "group turns", "memory", [world.ann.in(groupDm), world.ben.in(groupDm)]);
  await inTurns(recorder, "turns to quit", "memory");
  await inTurns(recorder, "turns to type in", "concentration");
  await inTurns(recorder, "turns with a modal", "concentration");
  await recorder.keepModal("turns with a modal", "Type position");
}

export async function simonRace(recorder: Recorder) {
  await racing(recorder, "simon race", "simon");
}
