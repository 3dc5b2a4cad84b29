import type { APITextDisplayComponent } from "discord-api-types/v10";
import { type Block, type Button, button, card, row } from "../../ui/blocks.ts";
import type { Links } from "../game.ts";
import { ACCENT } from "./view.ts";

/** Each value names a button handler of the command. */
export enum MenuChoice {
  Play = "play",
  Instructions = "instructions",
  Scores = "scores",
  SaveScores = "save",
}

export const MENU = "menu";

/** A page of text with the four choices beneath it, two to a row to suit a phone. */
export function menu(page: APITextDisplayComponent[], links: Links): Block[] {
  return [
    card(ACCENT, ...page),
    row(
      button(links.to(MenuChoice.Play), { label: "Play", colour: "blue" }),
      button(links.to(MenuChoice.Instructions), { label: "Instructions" }),
    ),
    row(
      button(links.to(MenuChoice.Scores), { label: "Scores" }),
      button(links.to(MenuChoice.SaveScores), { label: "Save scores" }),
    ),
  ];
}

/** "Play again" goes by way of the menu's Play, because every game starts by asking the name. */
export function endButtons(links: Links): Button[] {
  return [
    button(links.to(MenuChoice.Play), { label: "Play again", colour: "blue" }),
    button(links.to(MENU), { label: "Menu" }),
  ];
}
