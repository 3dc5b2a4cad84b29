import type { APIMessage } from "discord.js";
import type { Game, Links, ViewContext } from "../games/game.ts";
import { type Block, type Button, button, row, text } from "../ui/blocks.ts";
import { moveId } from "../ui/custom-id.ts";
import { GameLinks, savesId, shareId } from "./links.ts";
import type { Session } from "./session.ts";

// Clear of the ids that Discord hands out, which count up from 1.
const FIRST_STAMP = 1000;

export type Moment = Pick<ViewContext, "now" | "elapsed" | "cue" | "silence">;

/** The game's own view, and under a finished one, the player's standing and what to do next. */
export function draw(game: Game, session: Session, moment: Moment): Block[] {
  const { id, slot, players, options, save, ended } = session;
  const owner = players[0].id;
  const links = new GameLinks(game.id, owner, options, id);
  const version = game.steadyButtons ? session.board.version : session.version;
  const blocks = game.view(session.state, {
    slot,
    players,
    links,
    move: (action) => moveId({ game: game.id, sessionId: id, version, action }),
    practice: session.practice === true,
    nameSave: save && savesId("name", game.id, owner, save),
    ...moment,
  });
  if (!ended) return game.steadyButtons ? stamped(blocks, session, moment) : blocks;

  const buttons = endButtons(game, session, links);
  if (ended.standing) blocks.push(text(ended.standing));
  if (buttons.length > 0) blocks.push(row(...buttons));
  return blocks;
}

function endButtons(game: Game, { day, duel }: Session, links: Links): Button[] {
  if (duel) return [];
  if (day) return [button(shareId(game.id, day), { label: "Share", colour: "blue" })];
  return game.endButtons?.(links) ?? [button(links.start, { label: "Play again", colour: "blue" })];
}

/**
 * Steady buttons cannot say which frame they were on, so the first block's numeric id does. A click
 * brings it back inside the message.
 */
function stamped([first, ...rest]: Block[], { version }: Session, { cue }: Moment): Block[] {
  const id = FIRST_STAMP + 2 * version + (cue === undefined ? 0 : 1);
  return first ? [{ ...first, id }, ...rest] : [];
}

export function readStamp(message: APIMessage | undefined): { version: number; inShow: boolean } {
  const stamp = (message?.components?.[0]?.id ?? 0) - FIRST_STAMP;
  return { version: Math.floor(stamp / 2), inShow: stamp % 2 === 1 };
}
