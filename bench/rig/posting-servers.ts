import type { Guild } from "../../playground/discord/index.ts";
import { addVisit } from "../../src/adapters/store/dailies.ts";
import { putMember } from "../../src/adapters/store/members.ts";
import { recordResult } from "../../src/adapters/store/results.ts";
import type { Db } from "../../src/adapters/store/schema.ts";
import { changeSettings } from "../../src/adapters/store/server-settings.ts";
import { scheduleTask } from "../../src/adapters/store/server-tasks.ts";

export interface Finish {
  player: string;
  day: string;
  tries: number;
}

/** Stores a win of the daily Concentration, as if it had been played in that server at noon. */
export async function storeFinish(
  db: Db,
  scope: string,
  { player, day, tries }: Finish,
): Promise<void> {
  const name = `Player ${player.slice(-4)}`;
  await putMember(db, { scope, player, name });
  await addVisit(db, day, scope, player);
  await recordResult(db, {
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
  });
}

/** Stores what /setup would, for a server whose post goes to `general` and falls due at `at`. */
export async function storePosting(db: Db, { id, general }: Guild, at: number): Promise<void> {
  await changeSettings(db, id, { channel: general.id, hour: 0 });
  await scheduleTask(db, id, "post", at);
}
