import { type Button, button } from "../../ui/blocks.ts";
import type { Links } from "../game.ts";

/** Each value names a button handler of the command. */
export enum MenuChoice {
  Play = "play",
  Instructions = "instructions",
  Scores = "scores",
  SaveScores = "save",
}

export const MENU = "menu";

/** "Play again" goes by way of the menu's Play, because every game starts by asking the name. */
export function endButtons(links: Links): Button[] {
  return [
    button(links.to(MenuChoice.Play), { label: "Play again", colour: "green" }),
    button(links.to(MENU), { label: "Menu" }),
  ];
}
