import type { Guild } from "../../playground/discord/index.ts";
import type { Db } from "../../src/db/schema.ts";
import { scheduleTask } from "../../src/db/task-queue.ts";
import { addVisit, recordDaily } from "../../src/features/daily/queries.ts";
import { putMember } from "../../src/features/results/members.ts";
import { changeSettings } from "../../src/features/settings/server-settings.ts";

export interface Finish {
  player: string;
  day: string;
  tries: number;
  stars?: number;
}

/** Stores a win of the daily Concentration, as if it had been played in that server at noon. */
export async function storeFinish(
  db: Db,
  scope: string,
  { player, day, tries, stars = 2 }: Finish,
): Promise<void> {
  const name = `Player ${player.slice(-4)}`;
  await putMember(db, { scope, player, name });
  await addVisit(db, day, scope, player);
  await recordDaily(db, {
    id: `${player}.${day}`,
    scope,
    game: "concentration",
    variant: "standard",
    slot: "daily",
    player,
    name,
    outcome: "won",
    score: tries,
    sort: tries,
    at: Date.parse(`${day}T12:00Z`),
    day,
    picture: "",
    stars,
  });
}

/** Stores what /setup would, for a server whose post goes to `general` and falls due at `at`. */
export async function storePosting(db: Db, { id, general }: Guild, at: number): Promise<void> {
  await changeSettings(db, id, { channel: general.id, hour: 0 });
  await scheduleTask(db, id, "post", at);
}
