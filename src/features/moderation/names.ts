import type { Request } from "../../adapters/discord/request.ts";
import { hasScores } from "../../adapters/store/erasure.ts";
import { memberName } from "../../adapters/store/members.ts";
import { clearName, guestId, holdersOf } from "../../adapters/store/names.ts";
import { nameKey } from "../../lib/names.ts";
import { button, row, text } from "../../ui/blocks.ts";
import { customId } from "../../ui/custom-id.ts";
import type { Reply } from "../../ui/reply.ts";
import { privateMessage, tell, update } from "../../ui/reply.ts";
import { plain } from "../../ui/text.ts";
import type { ModerationDeps } from "./scores.ts";
import { SCORES } from "./scores.ts";

export const CLEAR_NAME = "clear-name";

/** Says which account is behind a name that was typed in Concentration. */
export async function whoIs(
  { t, scope, options }: Request,
  { store: { db } }: ModerationDeps,
): Promise<Reply> {
  const { name: typed = "" } = options;
  const [key, name] = [nameKey(typed), plain(typed)];
  const [holder] = await holdersOf(db, scope, [key]);
  if (!holder) {
    const isGuest = await hasScores(db, { scope, player: guestId(key) });
    return tell(t(isGuest ? "scores.whois.guest" : "scores.whois.nobody", { name }));
  }
  const { player } = holder;
  return privateMessage([
    text(
      t("scores.whois.holder", { name: plain(holder.name), holder: `<@${player}>`, id: player }),
    ),
    row(
      button(customId(SCORES, CLEAR_NAME, player), {
        label: t("scores.whois.clear"),
        colour: "red",
      }),
    ),
  ]);
}

export async function answerClearName(
  { t, scope }: Request,
  { store }: ModerationDeps,
  [player = ""]: string[],
): Promise<Reply> {
  await store.transact(async (db) =>
    clearName(db, { scope, player, name: (await memberName(db, scope, player)) ?? "" }),
  );
  return update([text(t("scores.whois.cleared", { holder: `<@${player}>` }))]);
}
