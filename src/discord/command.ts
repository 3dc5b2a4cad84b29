import {
  type APIApplicationCommandOption,
  type APIApplicationCommandStringOption,
  ApplicationCommandOptionType,
} from "discord-api-types/v10";
import type { Game } from "../games/game.ts";
import type { Reply } from "../ui/reply.ts";
import type { MessageKey, Text, Translator } from "../ui/translator.ts";
import type { Request } from "./request.ts";

/**
 * Returns the reply to a request, and sends nothing itself. With no reply, the player is told that
 * the button no longer does anything. `Deps` lists the parts of the bot that the handler uses.
 */
export type Handler<Deps> = (
  request: Request,
  deps: Deps,
) => Promise<Reply | undefined> | Reply | undefined;

/** Handles the buttons, selects and forms of one route. `args` is the rest of their `custom_id`. */
export type ClickHandler<Deps> = (
  request: Request,
  deps: Deps,
  args: string[],
) => ReturnType<Handler<Deps>>;

/** Click handlers by route, which is the first part of a `custom_id`. */
export type Routes<Deps> = Readonly<Record<string, ClickHandler<Deps>>>;

/** What is registered with Discord. */
export interface CommandDefinition {
  name: string;
  description(t: Translator): string;
  options?(t: Translator, games: readonly Game[]): APIApplicationCommandOption[];
  /** Shown only in servers that have the bot, to members with Manage Server. Check it in `run`. */
  forManagers?: boolean;
}

export interface Command<Deps> extends CommandDefinition {
  run: Handler<Deps>;
  /** Its route is the command's name. */
  click?: ClickHandler<Deps>;
}

/** An option with fixed choices, given as `{ value: label }`. */
export function choiceOption(
  t: Translator,
  name: string,
  description: MessageKey,
  choices: Readonly<Record<string, MessageKey | Text>>,
): APIApplicationCommandStringOption {
  return {
    type: ApplicationCommandOptionType.String,
    name,
    description: t(description),
    choices: Object.entries(choices).map(([value, label]) => ({ name: t(label), value })),
  };
}

export function gameOption(
  t: Translator,
  games: readonly Game[],
  description: MessageKey,
): APIApplicationCommandStringOption {
  const titles = Object.fromEntries(games.map((game) => [game.id, game.title]));
  return choiceOption(t, "game", description, titles);
}
