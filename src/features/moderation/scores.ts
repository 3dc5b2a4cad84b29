import type { Request } from "../../adapters/discord/request.ts";
import type { Scores } from "../../adapters/store/erasure.ts";
import { clearDailyTables, deleteScores, hasScores } from "../../adapters/store/erasure.ts";
import { guestId, holdersOf, releaseName } from "../../adapters/store/names.ts";
import { sessionIdsByKey } from "../../adapters/store/sessions.ts";
import type { Player } from "../../games/game.ts";
import type { Clock } from "../../lib/clock.ts";
import { nameKey } from "../../lib/names.ts";
import { text } from "../../ui/blocks.ts";
import type { Reply } from "../../ui/reply.ts";
import { deferred, tell } from "../../ui/reply.ts";
import { plain } from "../../ui/text.ts";
import type { Text } from "../../ui/translator.ts";
import { msg } from "../../ui/translator.ts";
import type { EraseDeps } from "../deletion/erase.ts";
import { closeAndErase } from "../deletion/erase.ts";
import { SOLO_KEY_PREFIX } from "../solo/session.ts";

export interface ModerationDeps extends EraseDeps {
  clock: Clock;
}

/**
 * Takes scores off every table of a server, and returns whether there were any. Solo games under
 * way end too, or they would later put points from before on the tables.
 */
export function clearScores(deps: ModerationDeps, scores: Scores): Promise<boolean> {
  return closeAndErase(deps, {
    find: (db) => sessionIdsByKey(db, SOLO_KEY_PREFIX, scores),
    closeWith: { type: "suspend", notice: msg("scores.gameClosed") },
    async erase(db) {
      const found = await hasScores(db, scores);
      await deleteScores(db, scores);
      await clearDailyTables(db, scores, deps.clock.now());
      // The name is freed too, which is a manager's cure for a rude or a stolen one.
      if ("player" in scores) await releaseName(db, scores.scope, scores.player);
      return found;
    },
  });
}

export function removeScores(request: Request, deps: ModerationDeps): Reply {
  const {
    t,
    scope,
    options: { guest = "" },
  } = request;
  const member = request.userOption("member");
  if (Boolean(member) === Boolean(guest)) return tell(t("scores.remove.either"));
  return deferred(async () => {
    const report = await (member
      ? removeMember(deps, scope, member)
      : removeGuest(deps, scope, guest));
    return { blocks: [text(t(report))] };
  });
}

async function removeMember(
  deps: ModerationDeps,
  scope: string,
  { id, name }: Player,
): Promise<Text> {
  const found = await clearScores(deps, { scope, player: id });
  return msg(found ? "scores.remove.done" : "scores.remove.noScores", { name: plain(name) });
}

function removeGuest({ store }: ModerationDeps, scope: string, typed: string): Promise<Text> {
  const [key, name] = [nameKey(typed), plain(typed)];
  const scores = { scope, player: guestId(key) };
  return store.transact(async (db) => {
    if (await hasScores(db, scores)) {
      await deleteScores(db, scores);
      return msg("scores.remove.guestDone", { name });
    }
    const [holder] = await holdersOf(db, scope, [key]);
    if (!holder) return msg("scores.remove.noGuest", { name });
    return msg("scores.remove.notGuest", { name, holder: `<@${holder.player}>` });
  });
}
