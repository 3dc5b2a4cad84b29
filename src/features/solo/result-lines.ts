import type { Effect } from "../../engine/effects.ts";
import type { Change } from "../../engine/mode.ts";
import type { EditToken } from "../../engine/ports.ts";
import { describeScore } from "../../games/game.ts";
import { text } from "../../ui/blocks.ts";
import { plain } from "../../ui/text.ts";
import type { App } from "../app.ts";
import { isBlocked } from "../results/blocks.ts";
import { memberName } from "../results/members.ts";
import { ownChoice, readPreferences } from "../settings/preferences.ts";
import { readSettings } from "../settings/server-settings.ts";
import type { SoloSession } from "./session.ts";

/** Posts one public line when a game ends on a board that was private only by the server's default. */
export function resultLineEffects(change: Change<SoloSession>): Effect[] {
  const { result, board } = change.after;
  if (!result || !board.private) return [];
  return [{ type: "followUp", send: (app: App, token) => postResultLine(app, token, change) }];
}

async function postResultLine(
  { store, art, serverApi, languages, access }: App,
  token: EditToken,
  { game, after: { result, options, data, board, players, look } }: Change<SoloSession>,
): Promise<void> {
  const [scope, player] = [board.guildId, players[0]];
  if (!result || !scope || data.practice) return;
  // A game that was given up, or won with a cheat, is nothing to tell.
  if (!result.ranked && result.outcome !== "lost") return;
  const { private_boards, language } = await readSettings(store.db, scope);
  if (!private_boards) return;
  if (ownChoice(options, await readPreferences(store.db, player.id)) !== undefined) return;
  if (await isBlocked(store.db, scope, player.id)) return;
  const t = languages.of(language ?? access.findLocale(scope) ?? look?.locale);
  const line = t(result.ranked ? "solo.resultLine" : "solo.lostLine", {
    name: plain((await memberName(store.db, scope, player.id)) ?? player.name),
    game: game.title,
    score: describeScore(game, result.variant, result.score),
  });
  await serverApi.followUp(token, [text(`${art.artFor().inText(game.icon)} ${line}`)]);
}
