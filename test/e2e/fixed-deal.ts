import type { Message } from "../../playground/discord/index.ts";
import type { World } from "./world.ts";

/**
 * Pins a daily's faces to their tiles, so that a test which knows the board can choose its score.
 * A fair deal allows no such thing.
 */
export async function fixDeal(world: World, board: Message) {
  const ids = board.buttons.map(({ customId }) => customId.split(":"));
  const id = ids.find(([route]) => route === "play")?.[2] ?? "";
  const row = await world.db
    .selectFrom("sessions")
    .select("data")
    .where("id", "=", id)
    .executeTakeFirst();
  const session = row && JSON.parse(row.data);
  if (!session?.state.order) return;
  const data = JSON.stringify({ ...session, state: { ...session.state, order: undefined } });
  await world.db.updateTable("sessions").set({ data }).where("id", "=", id).execute();
}
