import { type APIApplicationCommandOption, ApplicationCommandOptionType } from "discord.js";
import type { Command } from "../adapters/discord/command.ts";
import type { Interaction } from "../adapters/discord/request.ts";
import type { App } from "../app.ts";
import { challenge } from "../features/matches/challenge.ts";
import type { Game, Links } from "../games/game.ts";
import { type Link, parseLink } from "../ui/custom-id.ts";
import { GameLinks, START } from "./links.ts";
import { ownGame } from "./routes.ts";
import { startSolo } from "./solo.ts";

const COMMON_OPTIONS: APIApplicationCommandOption[] = [
  {
    type: ApplicationCommandOptionType.Boolean,
    name: "private",
    description: "Show the board to you alone",
  },
  {
    type: ApplicationCommandOptionType.User,
    name: "opponent",
    description: "Challenge a member to a duel",
  },
];

/** The options of the command that began all this, and links that carry them on. */
export type Visit = Pick<Link, "options" | "sessionId"> & { links: Links };

/** Only ever called for the player whose menu or board it is. */
export type GameHandler = (interaction: Interaction, app: App, visit: Visit) => Promise<unknown>;

export interface GameCommandSpec {
  game: Game;
  /** Besides `private` and `opponent`. They reach `deal`, and must fit in a `custom_id`. */
  options?: APIApplicationCommandOption[];
  /** What the command does, if not start a game. */
  open?: GameHandler;
  /** Handlers for `links.to(name)`. One named "start" takes over `links.start`. */
  buttons?: Readonly<Record<string, GameHandler>>;
}

export type GameCommand = Command & { game: Game };

/** Its summary, with its title too if the command's name does not give that. */
export function blurb({ id, title, summary }: Game): string {
  return title.toLowerCase() === id ? summary : `${title}. ${summary}`;
}

/** A game's slash command, with Continue, private boards, duels and Play again. */
export function gameCommand({ game, options = [], open, buttons }: GameCommandSpec): GameCommand {
  const start: GameHandler = (interaction, app, visit) => startSolo(interaction, app, game, visit);
  const handlers = new Map(Object.entries({ [START]: start, ...buttons }));
  const visit = (owner: string, { options, sessionId }: Omit<Visit, "links">): Visit => ({
    options,
    sessionId,
    links: new GameLinks(game.id, owner, options, sessionId),
  });
  return {
    game,
    name: game.id,
    description: blurb(game),
    options: () => [...options, ...COMMON_OPTIONS],

    run(interaction, app) {
      const { options, player } = interaction;
      if (options.opponent) return challenge(interaction, app, game);
      return (open ?? start)(interaction, app, visit(player.id, { options, sessionId: "" }));
    },

    async click(interaction, app, args) {
      const link = parseLink(args);
      if (!link || !ownGame(interaction, app, game.id, link.owner)) return;
      await handlers.get(link.button)?.(interaction, app, visit(link.owner, link));
    },
  };
}
