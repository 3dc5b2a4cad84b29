import type { APIComponentInContainer } from "discord-api-types/v10";
import type { BoardContext } from "../../engine/mode.ts";
import type { Game } from "../../games/game.ts";
import { SECOND } from "../../lib/clock.ts";
import {
  type Block,
  type Button,
  button,
  card,
  GOLD,
  row,
  selects,
  text,
} from "../../ui/blocks.ts";
import { countdown } from "../../ui/text.ts";
import type { Translator } from "../../ui/translator.ts";
import { findLevel, nameLevel } from "../journey/levels.ts";
import { choiceId, choiceTitle, listChoices } from "../results/leaderboards.ts";
import { findMember, listPresent } from "./lobby.ts";
import {
  COUNTDOWN_MS,
  type Control,
  controlId,
  MAX_PLAYERS,
  MIN_PLAYERS,
  type PartySession,
  roundMinutes,
} from "./party.ts";
import { namesBlocks, pointsBlocks, shortName, standingsBlocks } from "./standings.ts";

const ACCENT = 0xee5fa5;

type ButtonControl = Exclude<Control, "choose">;

/** Marks the host's name, and Start. The podium's two buttons would wrap on a phone with it. */
const HOST_MARK = "👑";
const GUARDED_CONTROLS: readonly Control[] = ["start", "leave", "end"];

function control(
  t: Translator,
  { id, state }: PartySession,
  name: ButtonControl,
  isNext = false,
): Button {
  // Later edits, as when someone joins, bring no new button, so they must not restart the guard.
  const hasJustAppeared = state.seenAt === state.waitingSince;
  return button(controlId(name, id), {
    label: t(name === "board" ? "match.myBoard" : `party.button.${name}`),
    emoji: name === "start" ? HOST_MARK : undefined,
    colour: isNext ? "blue" : "grey",
    guarded: hasJustAppeared && GUARDED_CONTROLS.includes(name),
  });
}

/** The party's one public message. It shows scores and progress, and nothing of the deal. */
export function partyView(session: PartySession, firstGame: Game, context: BoardContext): Block[] {
  const { t, art, games } = context;
  const { state: party, result } = session;
  if (result) return endingView(session, context);
  // The step that is being drawn may have changed the game.
  const game = games.find(({ id }) => id === session.game) ?? firstGame;
  const press = (name: ButtonControl, isNext?: boolean): Button =>
    control(t, session, name, isNext);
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
  const [minutes, due] = [roundMinutes(game), countdown(party.dueAt)];
  const hostLines = text(
    `${HOST_MARK} ${t("party.host", { host: shortName(findMember(party, party.host)) })}`,
    `-# ${t("party.hostHint", { phase: party.phase, countdown: due })}`,
  );
  const points = pointsBlocks(party, context);
  const pointsCard = points.length > 0 ? [card(GOLD, ...points)] : [];
  const playerRow = row(press("board", true), press("join"), press("leave"));

  switch (party.phase) {
    case "lobby": {
      const count = listPresent(party).length;
      // In later rounds, the points need the height.
      const intro = party.round === 1 ? [t("party.lobby", { minutes })] : [];
      const canStart = count >= MIN_PLAYERS;
      return [
        frame(
          [...intro, t("party.players", { count, max: MAX_PLAYERS })].join("\n"),
          ...namesBlocks(party, t),
        ),
        ...pointsCard,
        row(press("join", !canStart), press("leave")),
        hostLines,
        ...gamePicker(session, context),
        row(press("start", canStart)),
      ];
    }
    case "countdown":
      return [frame(t("party.countdown", { minutes }), ...namesBlocks(party, t)), playerRow];
    case "playing":
      return [
        frame(
          t("party.playing", { minutes, countdown: due }),
          ...standingsBlocks(party, game, context),
        ),
        playerRow,
      ];
    case "podium":
      return [
        frame(t("party.podium"), ...standingsBlocks(party, game, context)),
        ...pointsCard,
        row(press("join"), press("leave")),
        hostLines,
        row(press("next", true), press("end")),
      ];
  }
}

function endingView(
  { state: party, result = "ended" }: PartySession,
  context: BoardContext,
): Block[] {
  const { t } = context;
  const hasPlayed = party.members.some(({ points }) => points > 0);
  const summary = hasPlayed ? t("party.over.played") : t("party.over.unplayed", { result });
  const heading = text(`### ${t("party.over.heading")}`, summary);
  return [card(ACCENT, heading, ...pointsBlocks(party, context, true))];
}

function gameTitle(t: Translator, game: Game, { state, options }: PartySession): string {
  const level = findLevel(options.level);
  if (level) return `${t(game.title)} · ${t(nameLevel(level))}`;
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
  return [text(t("party.alreadyOn")), row(control(t, session, "join", true))];
}
