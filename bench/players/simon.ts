import { setTimeout as delay } from "node:timers/promises";
import type { Frame, Message, Player } from "../../playground/discord/index.ts";
import { idOfAction, inUnicode } from "../../playground/simulated/faces.ts";
import { SECOND } from "../../src/lib/clock.ts";
import { clickAndSee } from "./click.ts";
import type { Turn } from "./pace.ts";

const LIT = "💡";
/** For an arena in which Simon is played: the player reads the frames that have gone by. */
export const WITH_FRAMES = { history: { requests: 0 } };

export interface Light {
  /** The colour of the pad, as in "Green". */
  pad: string;
  /** When it came on, in milliseconds since 1970. */
  at: number;
  ms: number;
}

/** A light lasts from its frame until the next. */
export function lightsIn(frames: readonly Pick<Frame, "buttons" | "at">[]): Light[] {
  return frames.flatMap(({ buttons, at }, index) => {
    const lit = buttons.find((button) => inUnicode(button).emoji === LIT);
    const pad = lit?.customId.replace(/.*:(.)/, (_, initial: string) => initial.toUpperCase());
    const next = frames[index + 1];
    return pad && next ? [{ pad, at, ms: next.at - at }] : [];
  });
}

export const lightsInRounds = (rounds: number): number => (rounds * (rounds + 1)) / 2;

/** Makes a press. `endsRound` is true of the one that sets off the next show. */
export type Presser = (press: Turn, endsRound: boolean) => Promise<unknown>;

const afterASecond: Presser = (press) => delay(SECOND).then(press);

/** Starts the game, watches that many rounds and repeats all but the last. Stops at a broken one. */
export async function playSimon(
  player: Player,
  board: Message,
  rounds: number,
  presser = afterASecond,
): Promise<Light[]> {
  await clickAndSee(player, board, "Start New Game");
  let seen = 0;
  for (let round = 1; round <= rounds; round++) {
    await board.shows(/Your turn|Game over|Time ran out/).catch(() => {});
    const lights = lightsIn(board.frames).slice(seen);
    seen += lights.length;
    if (lights.length !== round || round === rounds) break;
    for (const [index, { pad }] of lights.entries()) {
      await presser(
        () => clickAndSee(player, board, idOfAction(board.buttons, pad.toLowerCase())),
        index === round - 1,
      );
    }
  }
  return lightsIn(board.frames);
}
