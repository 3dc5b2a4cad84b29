import type { Message } from "../../../playground/discord/index.ts";
import { SECOND } from "../../../src/lib/clock.ts";
import type { Played } from "../record/sight.ts";
import { playOn } from "./hands.ts";
import { ALL_OVER, GAMES, type GameName } from "./solo.ts";
import type { Visitor } from "./visitor.ts";

const PERCENT = { decline: 8, outOfTurn: 5, quit: 1, forfeit: 15, rematch: 30 };
const RACE_PATIENCE = [8, 40] as const;
const WAIT_FOR_NEWS = 3 * SECOND;

export type Rivals = readonly [Visitor, Visitor];

/** Two players duel at the four games in turn, from the one at `first`, until closing time. */
export async function playDuels(rivals: Rivals, first: number): Promise<void> {
  for (let sitting = first; !rivals[0].closing; sitting++) {
    await duel(rivals, GAMES[sitting % GAMES.length] as GameName);
  }
}

async function duel(rivals: Rivals, game: GameName): Promise<void> {
  const [host, guest] = rivals;
  const { luck, venue } = host;
  let shared: Message | undefined;

  while (venue.hours !== "closed") {
    await host.think();
    if (host.hasLeft) return;
    const played = shared && !shared.deleted ? venue.record.gameOn(shared.id) : undefined;
    const toldOver = rivals.some(({ told }) => ALL_OVER.test(told));
    for (const rival of rivals) rival.turnTo(shared);

    if (played?.sight.ended) {
      if (host.closing || !shared?.button("Rematch") || !luck.chance(PERCENT.rematch)) return;
      await host.click("Rematch");
      shared = host.board;
    } else if (!shared || !played || toldOver) {
      if (host.closing) return;
      host.turnTo(undefined);
      // This also brings back a duel whose message was lost.
      await host.command(game, { opponent: guest.player });
      shared = host.board;
    } else if (shared.button("Accept")) {
      await guest.tap(luck.chance(PERCENT.decline) ? "Decline" : "Accept");
    } else if (played.sight.duel?.turn) await takeTurn(rivals, played);
    else await race(rivals, shared, played);
  }
  venue.report.fail("stuck", `${host.name} could not end a duel of ${game}: ${shared?.text}`);
}

async function takeTurn(rivals: Rivals, played: Played): Promise<void> {
  const { luck, closing, venue } = rivals[0];
  const outOfTurn = luck.chance(PERCENT.outOfTurn);
  const mover = rivals.find(({ name }) => (name === played.sight.duel?.turn) !== outOfTurn);
  if (outOfTurn) venue.report.count("played: moves out of turn");
  if (!mover) return;
  const quits = closing || luck.chance(PERCENT.quit);
  if (quits && mover.board) await forfeit(mover, mover.board, "Quit");
  else await playOn(mover, played, false);
}

/** The bot asks in a private message whether they mean it. */
async function forfeit(visitor: Visitor, shared: Message, button: string): Promise<void> {
  const { board } = visitor;
  const asked = await visitor.click(button, shared);
  if (asked.kind === "replied" && asked.message.button("Forfeit"))
    await visitor.click("Forfeit", asked.message);
  visitor.board = board;
}

async function race(rivals: Rivals, shared: Message, played: Played): Promise<void> {
  const [host] = rivals;
  const forfeits = host.luck.chance(PERCENT.forfeit);
  await Promise.all(
    rivals.map((rival) => runSide(rival, shared, played, forfeits && rival === host)),
  );
  if (!played.sight.ended && !shared.deleted) {
    await shared.shows(() => played.sight.ended, WAIT_FOR_NEWS).catch(() => undefined);
  }
}

async function runSide(
  visitor: Visitor,
  shared: Message,
  duel: Played,
  forfeits: boolean,
): Promise<void> {
  let patience = visitor.luck.between(...RACE_PATIENCE);
  const isOn = (): boolean =>
    visitor.venue.hours !== "closed" &&
    visitor.venue.record.gameOn(shared.id) === duel &&
    !visitor.hasLeft &&
    !shared.deleted &&
    !duel.sight.ended &&
    !ALL_OVER.test(visitor.told);

  for (await visitor.think(); isOn(); await visitor.think()) {
    const { board, playing } = visitor;
    const own = board !== shared && !board?.deleted ? playing : undefined;
    const enough = visitor.closing || --patience < 0;
    if (own?.sight.ended) return;
    if (enough && forfeits && shared.button("Forfeit")) await forfeit(visitor, shared, "Forfeit");
    else if (own) await playOn(visitor, own, enough);
    else {
      await visitor.click(shared.button("Ready") ? "Ready" : "My board", shared);
      const waiting = visitor.board?.text.includes("You are ready") ? visitor.board : undefined;
      await waiting?.nextFrame(WAIT_FOR_NEWS).catch(() => undefined);
    }
  }
}
