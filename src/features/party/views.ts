import type { APIComponentInContainer } from "discord-api-types/v10";
import type { BoardContext } from "../../engine/mode.ts";
import type { Game } from "../../games/game.ts";
import { SECOND } from "../../lib/clock.ts";
import {
  type Block,
  type Button,
  type ButtonColour,
  button,
  card,
  row,
  selects,
  text,
} from "../../ui/blocks.ts";
import { countdown } from "../../ui/text.ts";
import type { MessageKey, Translator } from "../../ui/translator.ts";
import { choiceId, choiceTitle, listChoices } from "../results/leaderboards.ts";
import { findMember, listPresent } from "./lobby.ts";
import {
  COUNTDOWN_MS,
  type Control,
  controlId,
  MAX_PLAYERS,
  type PartySession,
  roundMinutes,
} from "./party.ts";
import { eveningBlocks, namesBlocks, shortName, standingsBlocks } from "./standings.ts";

const ACCENT = 0xee5fa5;

function control(
  t: Translator,
  { id }: PartySession,
  name: Exclude<Control, "choose">,
  colour?: ButtonColour,
): Button {
  const label: MessageKey = name === "board" ? "match.myBoard" : `party.button.${name}`;
  return button(controlId(name, id), { label: t(label), colour, guarded: name === "end" });
}

/** The party's one public message. It shows scores and progress, and nothing of the deal. */
export function partyView(session: PartySession, firstGame: Game, context: BoardContext): Block[] {
  const { t, art, games } = context;
  const { state: party, result } = session;
  // The step that is being drawn may have changed the game.
  const game = games.find(({ id }) => id === session.game) ?? firstGame;
  const press = (name: Exclude<Control, "choose">, colour?: ButtonColour): Button =>
    control(t, session, name, colour);
  const frame = (line: string, ...blocks: APIComponentInContainer[]): Block =>
    card(
      ACCENT,
      text(
        `### ${art.inText(game.icon)} ${t("party.heading", { round: party.round })}`,
        `**${gameTitle(t, game, session)}**`,
        line,
      ),
      ...blocks,
    );
  const due = countdown(party.dueAt);
  const host = findMember(party, party.host);
  const hostLine = text(`-# ${t("party.hostLine", { host: shortName(host), countdown: due })}`);

  if (result) {
    const hasPlayed = party.members.some(({ points }) => points > 0);
    const verdict = hasPlayed ? t("party.over.played") : t("party.over.unplayed", { result });
    return [
      card(
        ACCENT,
        text(`### ${t("party.over.heading")}`, verdict),
        ...eveningBlocks(party, context, true),
      ),
    ];
  }
  switch (party.phase) {
    case "lobby":
      return [
        frame(
          t("party.lobby", {
            minutes: roundMinutes(game),
            count: listPresent(party).length,
            max: MAX_PLAYERS,
          }),
          ...namesBlocks(party, t),
          ...eveningBlocks(party, context),
          hostLine,
        ),
        ...gamePicker(session, context),
        row(press("join", "blue"), press("leave"), press("start")),
      ];
    case "countdown":
      return [
        frame(t("party.countdown", { minutes: roundMinutes(game) }), ...namesBlocks(party, t)),
        row(press("board", "blue"), press("join"), press("leave")),
      ];
    case "playing":
      return [
        frame(
          t("party.playing", { minutes: roundMinutes(game), countdown: due }),
          ...standingsBlocks(party, game, context),
        ),
        row(press("board", "blue"), press("join"), press("leave")),
      ];
    case "podium":
      return [
        frame(
          t("party.podium"),
          ...standingsBlocks(party, game, context),
          ...(party.round > 1 ? eveningBlocks(party, context) : []),
          hostLine,
        ),
        row(press("next", "blue"), press("end")),
        row(press("join"), press("leave")),
      ];
  }
}

function gameTitle(t: Translator, game: Game, { state }: PartySession): string {
  const variant = game.ranking.variants.find(({ id }) => id === state.variant);
  return variant ? choiceTitle(t, { game, variant }) : t(game.title);
}

function gamePicker({ id, game, state }: PartySession, { t, games }: BoardContext): Block[] {
  const options = listChoices(games)
    .filter(({ daily }) => !daily)
    .map((choice) => ({
      label: choiceTitle(t, choice),
      value: choiceId(choice),
      default: choice.game.id === game && choice.variant.id === state.variant,
    }));
  return selects((index) => controlId("choose", id, index), t("party.pickGame"), options);
}

/** A player's private message, until it becomes their board. Its button outlasts a restart. */
export function waitingView(t: Translator, session: PartySession): Block[] {
  const { phase } = session.state;
  return [
    text(t("party.waiting", { phase, seconds: COUNTDOWN_MS / SECOND })),
    row(control(t, session, "board")),
  ];
}

export function invitationView(t: Translator, session: PartySession): Block[] {
  return [text(t("party.alreadyOn")), row(control(t, session, "join", "blue"))];
}
