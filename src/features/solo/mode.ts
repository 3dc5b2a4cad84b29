import * as z from "zod";
import type { Mode } from "../../engine/mode.ts";
import { describeScore, type Game, type ViewContext } from "../../games/game.ts";
import { copyWith } from "../../lib/collections.ts";
import { type Block, button, rows } from "../../ui/blocks.ts";
import { msg } from "../../ui/translator.ts";
import { savesId, viewContext } from "../boards/links.ts";
import { tableButton } from "../results/leaderboards.ts";
import { RESULT } from "../results/record.ts";
import { standingBlocks } from "../results/standing.ts";
import { reviewButtons } from "../review/links.ts";
import { resultLineEffects } from "./result-lines.ts";
import { autoSaveId, outdateSaves, playsOn, putAutoSave, suspendSolo } from "./saves.ts";
import { recordSolo, SOLO, SOLO_DATA, type SoloSession, type SoloSignal } from "./session.ts";

/** One player, with a ranked result, sound and saves. */
export const soloMode: Mode<SoloSession> = {
  id: SOLO,
  schema: z.object({ data: SOLO_DATA, state: z.unknown(), result: RESULT.optional() }),
  effects: resultLineEffects,
  isAudible: ({ options }) => options.sound !== "false",
  suspend: suspendSolo,

  // The board must stop saying that it is saved. Its game is paused, so the step changes nothing else.
  onSignal: ({ data, state }, { deletedSave }: SoloSignal) =>
    data.save === deletedSave ? { state } : undefined,

  nextData(before, step, { game }, cause) {
    if (step.save) return { ...before.data, save: autoSaveId(before), isPlayedOn: undefined };
    if (playsOn(game, before, step)) return { ...before.data, save: undefined, isPlayedOn: true };
    return cause === "signal" ? { ...before.data, save: undefined } : before.data;
  },

  onCommit({ game, before, after, step, now }) {
    const { result } = step;
    const outdatesSaves = playsOn(game, before, step);
    if (!outdatesSaves && !step.save && !result) return undefined;
    return async (db) => {
      if (outdatesSaves) await outdateSaves(db, after.run);
      if (step.save) await putAutoSave(db, game, after, autoSaveId(before), now);
      return {
        ...after.data,
        standing: result && (await recordSolo(db, game, after, result, now)),
      };
    };
  },

  render(session, game, board) {
    const { practice = false, save, standing } = session.data;
    const context = viewContext(session, "solo", board);
    const nameSave = save && savesId("name", game.id, session.players[0].id, save);
    const blocks = game.view(
      session.state,
      copyWith(context, { practice, nameSave, best: standing?.best }),
    );
    return session.result ? [...blocks, ...footer(session, game, context)] : blocks;
  },
};

function footer(session: SoloSession, game: Game, context: ViewContext): Block[] {
  const { data, home, board, result } = session;
  const { t, links } = context;
  const variant = result?.variant ?? "";
  const again = button(links.start, { label: t("common.playAgain"), colour: "blue" });
  const buttons = [
    ...(game.endButtons?.(links, t) ?? [again]),
    ...reviewButtons(t, game, session),
    tableButton(t, game, variant),
  ];
  return [
    ...standingBlocks(context, data.standing, {
      record: "standing.record",
      rank: home === board.guildId ? "standing.rankHere" : "standing.rankAtHome",
      summary: ({ best = 0 }) => msg("standing.best", { best: describeScore(game, variant, best) }),
    }),
    // Four buttons with these labels would wrap on a phone.
    ...(buttons.length > 3 ? [buttons.slice(0, 2), buttons.slice(2)] : [buttons]).flatMap((some) =>
      rows(some, 3),
    ),
  ];
}
