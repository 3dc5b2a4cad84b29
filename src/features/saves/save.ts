import type { SaveRow } from "../../adapters/store/schema.ts";
import type { Session } from "../../engine/session.ts";

export type SaveLabel = Pick<SaveRow, "id" | "kind" | "name" | "key">;

export const AUTO_SAVE = { kind: "auto", name: "Automatic save", key: "auto" } as const;

/** Has a key of its own, so it overwrites nothing. */
export function recoveredSave(id: string): SaveLabel {
  return { id, kind: "recovered", name: "Recovered game", key: `recovered:${id}` };
}

export function saveOf(session: Session, label: SaveLabel, now: number): SaveRow {
  return {
    ...label,
    player: session.players[0].id,
    game: session.game,
    run: session.run,
    home: session.home,
    ranked: session.practice ? 0 : 1,
    at: now,
    options: JSON.stringify(session.options),
    state: JSON.stringify(session.state),
  };
}
