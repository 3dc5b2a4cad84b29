import { putReplay } from "../../adapters/store/replays.ts";
import type { Db, ResultRow } from "../../adapters/store/schema.ts";
import type { Session } from "../../engine/session.ts";

/** What a replay is filed under. A result's row will do. */
export type Filed = Pick<
  ResultRow,
  "scope" | "game" | "variant" | "slot" | "day" | "player" | "score" | "at"
>;

/** Keeps a finished game's recording. Run it in the transaction that ends the game. */
export async function keepReplay(
  db: Db,
  { id, run, recording }: Pick<Session, "id" | "run" | "recording">,
  { scope, game, variant, slot, day, player, score, at }: Filed,
  seat = 0,
): Promise<void> {
  if (!recording) return;
  const filed = { scope, game, variant, slot, day, player, score, at };
  await putReplay(db, { id, run, ...filed, seat, recording: JSON.stringify(recording) });
}
