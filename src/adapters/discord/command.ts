import {
  type APIApplicationCommandOption,
  type APIApplicationCommandStringOption,
  ApplicationCommandOptionType,
} from "discord.js";
import type { App } from "../../app.ts";
import type { Game } from "../../games/game.ts";
import type { Interaction } from "./request.ts";

/**
 * Handles the buttons, selects and modals whose `custom_id` starts with its route. `args` is the
 * rest of that id. If it returns without answering, the player is told that the button is unknown.
 */
export type ClickHandler = (interaction: Interaction, app: App, args: string[]) => Promise<unknown>;

export interface Command {
  name: string;
  description: string;
  options?(games: readonly Game[]): APIApplicationCommandOption[];
  /** Shown only in servers that have the bot, to members with Manage Server. Check it in `run`. */
  forManagers?: boolean;
  run(interaction: Interaction, app: App): Promise<unknown>;
  /** Its route is the command's name. */
  click?: ClickHandler;
}

/** An option with fixed choices, given as `{ value: label }`. */
export function choiceOption(
  name: string,
  description: string,
  choices: Readonly<Record<string, string>>,
): APIApplicationCommandStringOption {
  return {
    type: ApplicationCommandOptionType.String,
    name,
    description,
    choices: Object.entries(choices).map(([value, label]) => ({ name: label, value })),
  };
}

export function gameOption(
  games: readonly Game[],
  description: string,
): APIApplicationCommandStringOption {
  const titles = Object.fromEntries(games.map((game) => [game.id, game.title]));
  return choiceOption("game", description, titles);
}
