import { findSave, putSave } from "../../adapters/store/saves.ts";
import type { Db } from "../../adapters/store/schema.ts";
import type { Save } from "../../adapters/store/stored-json.ts";
import type { ModeContext, Suspension } from "../../engine/mode.ts";
import type { Game } from "../../games/game.ts";
import type { Step } from "../../games/rules.ts";
import { msg } from "../../ui/translator.ts";
import { recordSolo } from "./record.ts";
import type { SoloSession } from "./session.ts";

// The saves that a solo game makes by itself. The screens that list and load saves are in saves/.

/** Whether this step plays on from a save, which would then give a second try at the same gems. */
export function invalidatesSave(game: Game, before: SoloSession, step: Step<unknown>): boolean {
  return before.data.save !== undefined && (step.timeoutMs !== undefined || !game.timer);
}

/** An id stands for one state, and a session has one state at each version. */
export const autoSaveId = ({ id, version }: SoloSession): string => `${id}.${version}`;

export function saveOf(
  session: SoloSession,
  label: Pick<Save, "id" | "kind" | "key">,
  now: number,
): Save {
  const { players, game, run, home, options, state, data } = session;
  return {
    ...label,
    name: "",
    player: players[0].id,
    game,
    run,
    home,
    options,
    state,
    ranked: !data.practice,
    at: now,
  };
}

/** Keeps a game that has to go as a recovered save, unless a save holds it already. */
export function suspendSolo(
  session: SoloSession,
  { game, clock, now }: ModeContext,
): Suspension<Db> | undefined {
  if (!game.saves) return undefined;
  const { save, practice } = session.data;
  const state = game.saves.suspend(session.state, clock.elapsedMs);
  return {
    notice: msg(save ? "solo.alreadySaved" : "solo.keptAsSave", { game: game.id }),
    async write(db) {
      if (save && (await findSave(db, save))) return;
      const id = autoSaveId(session);
      const recovered = saveOf(
        { ...session, state },
        { id, kind: "recovered", key: `recovered:${id}` },
        now,
      );
      // Time on another process's clock cannot be charged, so that run ends with the score it has.
      await putSave(db, clock.runsElsewhere ? { ...recovered, ranked: false } : recovered);
      if (clock.runsElsewhere && !practice)
        await recordSolo(db, game, session, game.quit(state).result, now);
    },
  };
}
