import type { Interaction } from "../adapters/discord/request.ts";
import type { Game, Step } from "../games/game.ts";
import { text } from "../ui/blocks.ts";
import { type Move, moveId } from "../ui/custom-id.ts";
import { type Session, surfaceOf } from "./session.ts";
import type { Stage } from "./stage.ts";
import { gameOver, MOVED, notYours } from "./text.ts";

/** Returns the step that a click calls for. A click that calls for none is answered here. */
export function judge(
  stage: Stage,
  game: Game,
  session: Session,
  interaction: Interaction,
  move: Move,
): Step<unknown> | undefined {
  const { state } = session;
  const seat = session.players.findIndex((player) => player.id === interaction.player.id);
  const redraw = (): undefined => void stage.redraw(game, session, surfaceOf(interaction));

  if (seat === -1) return void interaction.tell(notYours(game));
  if (move.version < session.board.version) return void interaction.update([text(MOVED)]);
  if (session.ended) {
    if (stage.has(session)) return void interaction.tell(gameOver(game));
    return void stage.encore(game, session, surfaceOf(interaction));
  }
  if (stage.isShowing(session)) return void interaction.acknowledge();
  if (session.recent.includes(interaction.id)) return redraw();

  const recovery = stage.isInterrupted(session) ? game.recover?.(state) : undefined;
  if (recovery) return recovery;
  const outdated = game.steadyButtons
    ? stage.isOutOfTurn(session, interaction)
    : move.version !== session.version;
  if (outdated) return redraw();
  if (game.expire && stage.isLate(session, interaction)) return game.expire(state);

  const { at, typed } = interaction;
  const elapsed = stage.elapsed(session);
  const reaction = game.play(state, { action: move.action, text: typed, seat, at, elapsed });
  if ("refuse" in reaction) return void interaction.tell(reaction.refuse);
  if (!("ask" in reaction)) return reaction;
  // A modal cannot answer a modal.
  return typed === undefined ? void interaction.ask(moveId(move), reaction.ask) : redraw();
}
