import type { Game, ViewContext } from "../../games/game.ts";
import { type Block, button, card, row, text } from "../../ui/blocks.ts";
import { countdown, plain } from "../../ui/text.ts";
import {
  ACCEPT,
  CHALLENGER,
  DECLINE,
  type Duel,
  OPPONENT,
  otherSeat,
  type Side,
  TURN_MS,
  variantOf,
} from "./rules.ts";

const ACCENT = 0xe67e22;

// These are links, not moves: the message changes under both players, and no press may be outdated.
export const READY = "ready";
export const CALL_OFF = "off";
export const MY_BOARD = "board";
export const FORFEIT = "forfeit";
export const REMATCH = "rematch";

export function view(game: Game, duel: Duel, context: ViewContext): Block[] {
  if (duel.end) return endView(game, duel, context);
  if (duel.phase === "invited") return inviteView(game, duel, context);
  if (duel.phase === "turns") return turnView(game, duel, context);
  const { links } = context;
  const racing = duel.phase === "racing";
  const how = racing
    ? "-# You each play on a private board."
    : "-# You get the same deal on private boards, once you have both pressed Ready.";
  return [
    card(ACCENT, text(heading(game, duel), ...standings(game, duel, context), how)),
    racing
      ? row(
          button(links.to(MY_BOARD), { label: "My board", colour: "blue" }),
          button(links.to(FORFEIT), { label: "Forfeit" }),
        )
      : row(
          button(links.to(READY), { label: "Ready", colour: "green" }),
          button(links.to(CALL_OFF), { label: "Call it off" }),
        ),
  ];
}

const nameAt = ({ players }: ViewContext, seat: number): string =>
  `**${plain(players[seat]?.name ?? "")}**`;

function heading(game: Game, duel: Duel): string {
  const { variants } = game.ranking;
  const variant = variants.length > 1 && variants.find(({ id }) => id === variantOf(game, duel));
  return `### ${game.title} duel${variant ? ` · ${variant.label}` : ""}`;
}

function inviteView(game: Game, duel: Duel, context: ViewContext): Block[] {
  const challenge = `<@${context.players[OPPONENT]?.id}>, ${nameAt(context, CHALLENGER)} challenges you!`;
  return [
    card(ACCENT, text(heading(game, duel), challenge, `-# It lapses ${countdown(duel.lapsesAt)}.`)),
    row(
      button(context.move(ACCEPT), { label: "Accept", colour: "green" }),
      button(context.move(DECLINE), { label: "Decline" }),
    ),
  ];
}

function turnView(game: Game, duel: Duel, context: ViewContext): Block[] {
  const whose = `⚔️ ${nameAt(context, game.turns?.seat(duel.board) ?? CHALLENGER)}'s turn`;
  const ends = countdown(context.now + TURN_MS - context.elapsed);
  const clock = duel.interrupted ? "Interrupted: 60 s again" : "60 s to move";
  return [
    text(whose, `-# ${clock}, ending ${ends}. Quit forfeits.`),
    ...game.view(duel.board, context),
  ];
}

function standings(game: Game, duel: Duel, context: ViewContext): string[] {
  const status = ({ score, ready, finished }: Side): string => {
    if (duel.phase === "ready") return ready ? "✅ ready" : "not ready yet";
    const progress = duel.end ? "" : finished ? " · finished" : " · playing";
    return game.ranking.describe(score) + progress;
  };
  return duel.sides.map((side, seat) => `${nameAt(context, seat)}: ${status(side)}`);
}

function endView(game: Game, duel: Duel, context: ViewContext): Block[] {
  const why = duel.end?.why;
  if (why === "declined" || why === "withdrawn" || why === "lapsed") {
    const lines = {
      declined: `${nameAt(context, OPPONENT)} declined the challenge.`,
      withdrawn: "The duel was called off.",
      lapsed: `The challenge to ${nameAt(context, OPPONENT)} has lapsed.`,
    };
    return [card(ACCENT, text(heading(game, duel), lines[why]))];
  }
  const board = game.turns
    ? game.view(duel.board, context)
    : [card(ACCENT, text(heading(game, duel), ...standings(game, duel, context)))];
  const rematch = button(context.links.to(REMATCH), { label: "Rematch", colour: "blue" });
  return [...board, text(verdict(duel, context)), row(rematch)];
}

function verdict({ end }: Duel, context: ViewContext): string {
  if (end?.winner === undefined) return "🤝 It is a draw.";
  const won = `🏆 ${nameAt(context, end.winner)} wins!`;
  const loser = nameAt(context, otherSeat(end.winner));
  if (end.why === "timeout") return `${won} ${loser} made no move for 60 s, and forfeits.`;
  return end.why === "forfeit" ? `${won} ${loser} forfeits.` : won;
}
