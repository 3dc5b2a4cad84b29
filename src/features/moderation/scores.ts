import type { Request } from "../../adapters/discord/request.ts";
import { hasScores, scoresErasure } from "../../adapters/store/erasure.ts";
import { guestId, holdersOf } from "../../adapters/store/names.ts";
import type { Store } from "../../adapters/store/store.ts";
import type { Player } from "../../games/game.ts";
import { nameKey } from "../../lib/names.ts";
import { text } from "../../ui/blocks.ts";
import type { Reply } from "../../ui/reply.ts";
import { deferred, tell } from "../../ui/reply.ts";
import { plain } from "../../ui/text.ts";
import type { Text } from "../../ui/translator.ts";
import { msg } from "../../ui/translator.ts";
import type { Erasures } from "../deletion/erasures.ts";

export interface ModerationDeps {
  erasures: Erasures;
  store: Store;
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
  const found = await hasScores(deps.store.db, { scope, player: id });
  await deps.erasures.clearScores(scope, id);
  return msg(found ? "scores.remove.done" : "scores.remove.noScores", { name: plain(name) });
}

function removeGuest({ store }: ModerationDeps, scope: string, typed: string): Promise<Text> {
  const [key, name] = [nameKey(typed), plain(typed)];
  const scores = { scope, player: guestId(key) };
  return store.transact(async (db) => {
    if (await hasScores(db, scores)) {
      for (const step of scoresErasure(scores)) await step(db);
      return msg("scores.remove.guestDone", { name });
    }
    const [holder] = await holdersOf(db, scope, [key]);
    if (!holder) return msg("scores.remove.noGuest", { name });
    return msg("scores.remove.notGuest", { name, holder: `<@${holder.player}>` });
  });
}
