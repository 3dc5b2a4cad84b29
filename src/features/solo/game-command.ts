import {
  type APIApplicationCommandOption,
  ApplicationCommandOptionType,
} from "discord-api-types/v10";
import type { Command } from "../../discord/command.ts";
import type { Request } from "../../discord/request.ts";
import type { Game, Links, Options } from "../../games/game.ts";
import type { Link } from "../../ui/custom-id.ts";
import { parseLink } from "../../ui/custom-id.ts";
import { type Reply, tell } from "../../ui/reply.ts";
import type { Translator } from "../../ui/translator.ts";
import type { App } from "../app.ts";
import { GameLinks, OPEN, START } from "../boards/links.ts";
import { refuseStranger } from "../boards/replies.ts";
import { challenge } from "../duel/routes.ts";
import { levelOption, resolveLevel } from "../journey/levels.ts";
import { playLevel } from "../journey/routes.ts";
import { startSolo } from "./start.ts";

/** The options of the command that opened a menu or a game, and the links that carry them on. */
export type Invocation = Pick<Link, "options" | "sessionId"> & { links: Links };

/** It is only ever called for the player whose menu or board it is. */
export type GameHandler = (
  request: Request,
  app: App,
  invocation: Invocation,
) => Promise<Reply> | Reply;

export interface GameCommandSpec {
  game: Game;
  /** Besides `level`, `private` and `opponent`. They reach `deal`, and must fit in a `custom_id`. */
  options?(t: Translator): APIApplicationCommandOption[];
  /** What the command does, if it does not start a game at once. */
  open?: GameHandler;
  /** Handlers for `links.to(name)`. One named "start" takes over `links.start`. */
  buttons?: Readonly<Record<string, GameHandler>>;
}

export type GameCommand = Command<App> & { game: Game };

/** A game's slash command, with Continue, levels, private boards, duels and Play again. */
export function gameCommand({ game, options, open, buttons }: GameCommandSpec): GameCommand {
  const start: GameHandler = (request, app, invocation) =>
    startSolo(request, app, game, invocation);
  const enter: GameHandler =
    open ??
    ((request, app, invocation) =>
      startSolo(request, app, game, { ...invocation, showsTitle: true }));
  const handlers = new Map<string, GameHandler>(
    Object.entries({ [START]: start, [OPEN]: enter, ...buttons }),
  );
  const toInvocation = (owner: string, options: Options, sessionId: string): Invocation => ({
    options,
    sessionId,
    links: new GameLinks(game.id, owner, options, sessionId),
  });
  return {
    game,
    name: game.id,
    description: (t) => t(game.summary),
    options: (t) => [
      ...(options?.(t) ?? []),
      ...(game.levels ? [levelOption(t)] : []),
      {
        type: ApplicationCommandOptionType.Boolean,
        name: "private",
        description: t("command.private"),
      },
      {
        type: ApplicationCommandOptionType.User,
        name: "opponent",
        description: t("command.opponent"),
      },
    ],

    run(request, app) {
      const resolved = resolveLevel(request.options, game, app.games);
      if ("refuse" in resolved) return tell(request.t(resolved.refuse));
      const { options } = resolved;
      if (options.opponent) return challenge(request, app, game, options);
      if (options.level) return playLevel(request, app, options);
      return enter(request, app, toInvocation(request.player.id, options, ""));
    },

    click(request, app, args) {
      const link = parseLink(args);
      const handler = link && handlers.get(link.button);
      if (!link || !handler) return undefined;
      const { id } = request.player;
      // A stranger who presses a button of a game with a menu gets a private menu of their own.
      if (open && link.owner !== id)
        return open(request, app, toInvocation(id, { ...link.options, private: "true" }, ""));
      return (
        refuseStranger(request, game.id, link.owner) ??
        handler(request, app, toInvocation(link.owner, link.options, link.sessionId))
      );
    },
  };
}
