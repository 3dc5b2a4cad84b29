import {
  type APIApplicationCommandOption,
  ApplicationCommandOptionType,
} from "discord-api-types/v10";
import { type Command, gameOption } from "../src/discord/command.ts";
import type { App } from "../src/features/app.ts";
import { levelOption, resolveLevel } from "../src/features/journey/levels.ts";
import { openParty, pressControl } from "../src/features/party/handlers.ts";
import { MAX_PLAYERS, PARTY, toOptions } from "../src/features/party/party.ts";
import { RELAY } from "../src/features/relay/relay.ts";
import { openRelay } from "../src/features/relay/routes.ts";
import { choiceTitle } from "../src/features/results/leaderboards.ts";
import { asRelay, type Game } from "../src/games/game.ts";
import { tell } from "../src/ui/reply.ts";
import type { Translator } from "../src/ui/translator.ts";

/** The games' own options, such as `mode`, with a choice for each variant that one asks for. */
function variantOptions(t: Translator, games: readonly Game[]): APIApplicationCommandOption[] {
  const choices = games.flatMap((game) =>
    game.ranking.variants.flatMap((variant) =>
      Object.entries(toOptions(variant)).map(([option, value]) => ({
        option,
        value,
        game,
        name: choiceTitle(t, { game, variant }),
      })),
    ),
  );
  for (const game of games.filter(({ relay }) => relay))
    choices.push({ option: "mode", value: RELAY, game, name: t(asRelay(game).title) });
  return [...new Set(choices.map(({ option }) => option))].map((option) => {
    const own = choices.filter((choice) => choice.option === option);
    const titles = [...new Set(own.map(({ game }) => t(game.title)))];
    const common = {
      name: option,
      description: t("party.option.variant", { games: t.list(titles) }),
    };
    return own.every(({ value }) => /^\d+$/.test(value))
      ? {
          ...common,
          type: ApplicationCommandOptionType.Integer,
          choices: own.map(({ name, value }) => ({ name, value: Number(value) })),
        }
      : {
          ...common,
          type: ApplicationCommandOptionType.String,
          choices: own.map(({ name, value }) => ({ name, value })),
        };
  });
}

export const partyCommand: Command<App> = {
  name: PARTY,
  description: (t) => t("party.description", { max: MAX_PLAYERS }),
  options: (t, games) => [
    { ...gameOption(t, games, "party.option.game"), required: true },
    ...variantOptions(t, games),
    levelOption(t),
  ],

  run(request, app) {
    const { game: id, ...options } = request.options;
    const game = app.games.find((it) => it.id === id);
    if (game && options.mode === RELAY) return openRelay(request, app, game, options);
    const resolved = game && resolveLevel(options, game, app.games);
    if (!game || !resolved) return undefined;
    if ("refuse" in resolved) return tell(request.t(resolved.refuse));
    return openParty(request, app, game, resolved.options);
  },

  click: pressControl,
};
