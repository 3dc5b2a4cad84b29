import type { APITextDisplayComponent } from "discord-api-types/v10";
import { chunks } from "../../lib/collections.ts";
import { MAX_NAME_CHARACTERS, MAX_NAME_UNITS } from "../../lib/names.ts";
import { type Block, type Button, button, card, row, text } from "../../ui/blocks.ts";
import type { Question } from "../../ui/reply.ts";
import { plain } from "../../ui/text.ts";
import type { MessageKey, Text, Translator } from "../../ui/translator.ts";
import { msg } from "../../ui/translator.ts";
import type { Links } from "../game.ts";
import { CHEAT_CODE, RANKS } from "./rules.ts";
import type { Line, ScoreTable } from "./scores.ts";
import { ACCENT } from "./view.ts";

/** Each value names a button handler of the command. */
export enum MenuChoice {
  Play = "play",
  Instructions = "instructions",
  Scores = "scores",
  SaveScores = "save",
}

export const MENU = "menu";

export const HELP = msg("concentration.help", { ranks: RANKS.join(" "), code: CHEAT_CODE });

// A name can be twenty emoji, and a text block shows fewer than 199 emoji and marks.
const LINES_A_BLOCK = 5;
const NONE = "–";

/** A page of text with the four choices beneath it, two to a row to suit a phone. */
export function menu(page: APITextDisplayComponent[], links: Links, t: Translator): Block[] {
  return [
    card(ACCENT, ...page),
    row(
      button(links.to(MenuChoice.Play), { label: t("concentration.menu.play"), colour: "blue" }),
      button(links.to(MenuChoice.Instructions), { label: t("concentration.menu.instructions") }),
    ),
    row(
      button(links.to(MenuChoice.Scores), { label: t("concentration.menu.scores") }),
      button(links.to(MenuChoice.SaveScores), { label: t("concentration.menu.save") }),
    ),
  ];
}

export function titlePage(t: Translator): APITextDisplayComponent[] {
  return [text(`### ${t("concentration.title")}`, t("concentration.intro"))];
}

export function instructionsPage(t: Translator): APITextDisplayComponent[] {
  return [text(heading(t, "concentration.menu.instructions"), t(HELP))];
}

export function scoresPage(t: Translator, { top, own }: ScoreTable): APITextDisplayComponent[] {
  const lead =
    top.length > 0 ? `-# ${t("concentration.scores.order")}` : t("concentration.scores.none");
  return [
    text(heading(t, "concentration.menu.scores"), lead),
    ...chunks(top, LINES_A_BLOCK).map((lines) => text(...lines.map((line) => scoreLine(t, line)))),
    ...(own ? [text(`-# ${t("concentration.scores.own")}`, scoreLine(t, own))] : []),
  ];
}

export function nameQuestion(suggestion: string | undefined): Question {
  return {
    title: msg("concentration.title"),
    label: msg("concentration.name.label"),
    description: msg("concentration.name.description", { max: MAX_NAME_CHARACTERS }),
    value: suggestion,
    maxLength: MAX_NAME_UNITS,
  };
}

/** A form cannot answer a form, so asking again takes a button. */
export function nameRefusal(t: Translator, links: Links, cause: Text): Block[] {
  return [
    text(t(cause)),
    row(button(links.start, { label: t("common.tryAgain"), colour: "blue" })),
  ];
}

const heading = (t: Translator, page: MessageKey): string =>
  `### ${t("concentration.title")} · ${t(page)}`;

function scoreLine(t: Translator, { rank, isGuest, name, best, latest, played }: Line): string {
  const who = `**${rank === undefined ? "" : `${rank}. `}${plain(name)}**`;
  const scores = t("concentration.scores.line", {
    best: best ?? NONE,
    latest: latest ?? NONE,
    played,
  });
  return `${isGuest ? t("name.guest", { name: who }) : who} · ${scores}`;
}

/** "Play again" goes by way of the menu's Play, because every game starts by asking the name. */
export function endButtons(links: Links, t: Translator): Button[] {
  return [
    button(links.to(MenuChoice.Play), { label: t("common.playAgain"), colour: "blue" }),
    button(links.to(MENU), { label: t("concentration.menu") }),
  ];
}
