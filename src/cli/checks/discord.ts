import { GAME_COMMANDS, OTHER_COMMANDS } from "../../../commands/index.ts";
import { requireToken, type Settings } from "../../app/settings.ts";
import { askDiscord, restFor } from "../../discord/credentials.ts";
import { definitionsOf, outdatedCommands, ownApplication } from "../../discord/registration.ts";
import { OperatorError } from "../../lib/operator-error.ts";
import { Languages } from "../../ui/languages.ts";
import type { Check, Findings, SignedIn } from "./check.ts";

export const checkToken: Check = (found) => found.settings && signIn(found.settings, found);

async function signIn(settings: Settings, found: Findings): Promise<string> {
  const { DISCORD_TOKEN, DISCORD_API_URL } = requireToken(settings);
  const rest = restFor({ token: DISCORD_TOKEN, apiUrl: DISCORD_API_URL });
  const application = await askDiscord(rest, ownApplication);
  found.discord = { settings, rest, application };
  return `accepted for ${application.name}`;
}

export async function checkCommands({ rest, application }: SignedIn): Promise<string> {
  if (application.interactions_endpoint_url) {
    throw new OperatorError(
      "Discord sends them to an Interactions Endpoint URL, and not to the bot. " +
        "Clear it on the General Information page of the Developer Portal.",
    );
  }
  const games = GAME_COMMANDS.map(({ game }) => game);
  const definitions = definitionsOf(
    [...GAME_COMMANDS, ...OTHER_COMMANDS],
    games,
    new Languages(),
    application,
  );
  const outdated = await askDiscord(rest, () => outdatedCommands(rest, application, definitions));
  if (outdated.length === 0) return `all ${definitions.length} are registered`;
  const names = outdated.map((name) => `/${name}`).join(", ");
  throw new OperatorError(
    `${names}: not registered as this release has them. Start the bot, which does it.`,
  );
}
