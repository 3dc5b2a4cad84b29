import type { BoardContext } from "../../engine/mode.ts";
import type { Game } from "../../games/game.ts";
import { SECOND } from "../../lib/clock.ts";
import type { Block } from "../../ui/blocks.ts";
import { button, card, row, text } from "../../ui/blocks.ts";
import { countdown, plain } from "../../ui/text.ts";
import type { Translator } from "../../ui/translator.ts";
import { findLevel, nameLevel } from "../journey/levels.ts";
import { matchReviewButtons } from "../review/links.ts";
import { findVariant } from "../rounds/round.ts";
import type { CalledOff, MatchSession } from "./match.ts";
import {
  ACCEPT,
  DECLINE,
  findOutcome,
  HOST,
  hasLeaver,
  matchId,
  TURN_MS,
  toRound,
} from "./match.ts";

const ACCENT = 0xe67e22;

export const nameAt = ({ players }: MatchSession, seat: number): string =>
  `**${plain(players[seat]?.name ?? "")}**`;

export function matchCard(
  t: Translator,
  game: Game,
  session: MatchSession,
  ...lines: string[]
): Block {
  const { variants } = game.ranking;
  const variantId = variants.length > 1 ? findVariant(game, toRound(session).deal) : undefined;
  const variant = variants.find(({ id }) => id === variantId);
  const title = t("match.title", { game: game.title });
  const level = findLevel(session.options.level);
  const label = level ? nameLevel(level) : variant?.label;
  const rule = level && game.levels && t(game.levels.describeRule(level));
  return card(ACCENT, text(`### ${title}${label ? ` · ${t(label)}` : ""}`, rule, ...lines));
}

export function inviteView(game: Game, session: MatchSession, { t, move }: BoardContext): Block[] {
  const { seats, lapsesAt } = session.state;
  const invited = t.list(
    session.players.flatMap(({ id }, seat) => (seats[seat]?.accepted ? [] : `<@${id}>`)),
  );
  return [
    matchCard(
      t,
      game,
      session,
      t("match.challenge", { invited, challenger: nameAt(session, HOST) }),
      `-# ${t("match.lapses", { countdown: countdown(lapsesAt) })}`,
      ...ignoredOptions(game, session).map(
        (option) => `-# ${t("match.ignoredOption", { option })}`,
      ),
    ),
    row(
      button(move(ACCEPT), { label: t("match.accept"), colour: "blue" }),
      button(move(DECLINE), { label: t("match.decline"), guarded: true }),
    ),
  ];
}

/** The options that ask for a variant which a match does not deal, or for sound. */
function ignoredOptions(game: Game, session: MatchSession): string[] {
  const dealt = findVariant(game, toRound(session).deal);
  // The options that a level cannot follow were refused with the command.
  const unmet = game.ranking.variants.flatMap(({ id, option }) =>
    id === dealt || session.options.level ? [] : (option ?? []),
  );
  return Object.entries(session.options)
    .map((option) => option.join(":"))
    .filter((option) => option === "sound:true" || unmet.includes(option));
}

export function calledOffView(
  t: Translator,
  game: Game,
  session: MatchSession,
  { calledOff, by }: CalledOff,
): Block[] {
  const { phase, seats } = session.state;
  const awaited = seats.flatMap(({ accepted, readyUntil }, seat) =>
    (phase === "ready" ? readyUntil : accepted) ? [] : nameAt(session, seat),
  );
  const name = by === undefined ? t.list(awaited) : nameAt(session, by);
  return [
    matchCard(
      t,
      game,
      session,
      t(`match.calledOff.${calledOff}`, { name, phase, known: by === undefined ? "no" : "yes" }),
    ),
  ];
}

export function placingsView(
  t: Translator,
  game: Game,
  session: MatchSession,
  places: readonly number[],
): Block[] {
  const { seats } = session.state;
  const winner = seats.findIndex((_, seat) => findOutcome(places, seat) === "won");
  const outcome =
    winner === -1 ? t("match.draw") : t("match.wins", { name: nameAt(session, winner) });
  const reasons = seats.flatMap(({ out }, seat) =>
    out ? t(`match.out.${out}`, { name: nameAt(session, seat), seconds: TURN_MS / SECOND }) : [],
  );
  const rematch = button(matchId(session, "rematch"), {
    label: t("match.rematch"),
    colour: "blue",
  });
  return [
    text([outcome, ...reasons].join(" ")),
    ...(hasLeaver(session.state) ? [] : [row(rematch, ...matchReviewButtons(t, game, session))]),
  ];
}
