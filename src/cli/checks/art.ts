import { GAME_COMMANDS } from "../../../commands/index.ts";
import { EmojiApi } from "../../art/emoji-api.ts";
import { missingFrom, type NamedSet, nameSets } from "../../art/names.ts";
import { askDiscord } from "../../discord/credentials.ts";
import { OperatorError } from "../../lib/operator-error.ts";
import { withDiscord } from "./check.ts";

/** The most emoji that Discord lets an application own. */
const MAX_EMOJIS = 2000;

/** Missing art is only a warning, because every game can be played in Unicode. */
export const checkArt = withDiscord(async ({ settings, rest, application }) => {
  if (settings.ART === "off") return "ART is off, so every board is drawn in Unicode";

  const sets = readSets();
  const credentials = { token: settings.DISCORD_TOKEN ?? "", apiUrl: settings.DISCORD_API_URL };
  const api = new EmojiApi(credentials, application.id);
  const ids = await askDiscord(rest, () => api.list());
  const wanted = new Set(sets.flatMap(({ names }) => [...names.values()]));
  const missing = [...wanted].filter((name) => !ids.has(name)).length;
  if (missing === 0) return `all ${wanted.size} pieces are uploaded`;

  const incomplete = sets.filter((set) => missingFrom(set, ids).size > 0).map(({ id }) => id);
  const excess = ids.size + missing - MAX_EMOJIS;
  const cure =
    excess > 0
      ? `The application has no room: delete ${excess} of its emoji in the Developer Portal.`
      : "The bot uploads them in the background, from the process that has shard 0.";
  const state = `${missing} of ${wanted.size} pieces are not uploaded (${incomplete.join(", ")})`;
  return { warnings: [`${state}, so some boards are drawn in Unicode. ${cure}`] };
});

function readSets(): NamedSet[] {
  try {
    return nameSets(GAME_COMMANDS.map(({ game }) => game));
  } catch (error) {
    const { message } = error as Error;
    throw new OperatorError(`A drawing cannot be read (${message}). Install Tiletone again.`);
  }
}
