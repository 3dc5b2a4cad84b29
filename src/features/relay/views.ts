import type { BoardContext } from "../../engine/mode.ts";
import { asRelay, type Game } from "../../games/game.ts";
import { type Block, type Button, button, card, row, text } from "../../ui/blocks.ts";
import { countdown } from "../../ui/text.ts";
import { viewContext } from "../boards/links.ts";
import { findMember } from "../party/lobby.ts";
import { shortName } from "../party/standings.ts";
import { matchReviewButtons } from "../review/links.ts";
import type { Control, RelaySession } from "./relay.ts";
import { controlId, MAX_PLAYERS, MIN_PLAYERS, RELAY, rematchId } from "./relay.ts";

const ACCENT = 0x35cf6e;
const HOST_MARK = "👑";

export function relayView(session: RelaySession, game: Game, context: BoardContext): Block[] {
  const { t } = context;
  const { state, result, data, options, recording } = session;
  const relay = asRelay(game);
  if (state.phase === "lobby") return lobbyView(session, relay, context);
  const board = relay.view(state.board, viewContext(session, RELAY, context));
  if (!result) return board;

  const { record } = data;
  const isRecord = record !== undefined && relay.progress(state.board).score > record;
  const recordLine = isRecord
    ? t("relay.newRecord")
    : record && t("relay.record", { count: record });
  const hasReplay = result.winner !== undefined && recording !== undefined;
  return [
    ...board,
    ...(recordLine ? [text(recordLine)] : []),
    row(
      button(rematchId(options), { label: t("match.rematch"), colour: "blue" }),
      ...(hasReplay ? matchReviewButtons(t, relay, session) : []),
    ),
  ];
}

function lobbyView(session: RelaySession, relay: Game, { t, art }: BoardContext): Block[] {
  const { id, state, result, options } = session;
  const { members } = state;
  const title = `### ${art.inText(relay.icon)} ${t(relay.title)}`;
  if (result) return [card(ACCENT, text(title, t("relay.over.unstarted")))];

  const canStart = members.length >= MIN_PLAYERS;
  const control = (name: Control, isNext = false): Button =>
    button(controlId(name, id), {
      label: t(`party.button.${name}`),
      colour: isNext ? "blue" : "grey",
      // The last member's Leave ends the relay.
      guarded: name === "leave" && members.length === 1,
    });
  const host = findMember(state, state.host);
  const names = members.map((it) => `${it === host ? `${HOST_MARK} ` : ""}${shortName(it)}`);
  return [
    card(
      ACCENT,
      text(title, t("relay.rules"), options.sound !== "false" && `-# ${t("relay.voiceHint")}`),
      text(t("party.players", { count: members.length, max: MAX_PLAYERS }), t.list(names)),
    ),
    row(control("join", !canStart), control("leave"), control("start", canStart)),
    text(`-# ${t("relay.hostHint", { countdown: countdown(state.dueAt) })}`),
  ];
}
