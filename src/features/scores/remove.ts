import type { Interaction } from "../../adapters/discord/request.ts";
import { deleteScores, hasScores } from "../../adapters/store/erasure.ts";
import { guestId, holdersOf, releaseName } from "../../adapters/store/names.ts";
import type { App } from "../../app.ts";
import type { Player } from "../../games/game.ts";
import { nameKey } from "../../lib/names.ts";
import { text } from "../../ui/blocks.ts";
import { plain } from "../../ui/text.ts";
import { clearScores } from "./clear.ts";

export async function removeScores(interaction: Interaction, app: App): Promise<unknown> {
  const { scope, options } = interaction;
  const member = interaction.userOption("member");
  if (Boolean(member) === Boolean(options.guest)) {
    return interaction.tell("Give either `member` or `guest`, to say whose scores to remove.");
  }
  if ((await interaction.defer({ private: true })) !== "accepted") return;
  const report = member
    ? await removeMember(app, scope, member)
    : await removeGuest(app, scope, options.guest ?? "");
  return interaction.edit([text(report)]);
}

/** The name is freed too, which is a manager's cure for a rude or a stolen one. */
function removeMember(app: App, scope: string, { id, name }: Player): Promise<string> {
  return app.sessions.oneAtATime(id, async () => {
    const found = await clearScores(app, { scope, player: id });
    await app.store.transact((db) => releaseName(db, scope, id));
    const who = `**${plain(name)}**`;
    return found
      ? `Removed the scores of ${who} from every table of this server.`
      : `${who} has no scores in this server.`;
  });
}

function removeGuest({ store }: App, scope: string, name: string): Promise<string> {
  const key = nameKey(name);
  const scores = { scope, player: guestId(key) };
  const quoted = `“${plain(name)}”`;
  return store.transact(async (db) => {
    if (await hasScores(db, scores)) {
      await deleteScores(db, scores);
      return `Removed the guest ${quoted}.`;
    }
    const [holder] = await holdersOf(db, scope, [key]);
    return holder
      ? `${quoted} is the name of <@${holder.player}>, not a guest. Use \`member\` to remove their scores.`
      : `No guest is called ${quoted}. Scores, in /concentration, marks the guests.`;
  });
}
