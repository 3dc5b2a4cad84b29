import type { Request } from "../../adapters/discord/request.ts";
import {
  cancelImport,
  confirmImport,
  dueImports,
  finishImport,
} from "../../adapters/store/pending-imports.ts";
import type { Store } from "../../adapters/store/store.ts";
import { type Clock, MINUTE } from "../../lib/clock.ts";
import type { Logger } from "../../lib/log.ts";
import type { Shards } from "../../lib/shards.ts";
import { button, type Row, row, text } from "../../ui/blocks.ts";
import { customId } from "../../ui/custom-id.ts";
import { type Content, type Reply, update } from "../../ui/reply.ts";
import type { Text, Translator } from "../../ui/translator.ts";
import { msg } from "../../ui/translator.ts";

export const IMPORT = "import";

const YES = "yes";
const CANCEL = "cancel";
const PREVIEW_MINUTES = 15;

interface ConfirmDeps {
  store: Store;
  log: Logger;
}

export function importButtons(t: Translator, id: string, players: number): Row {
  const to = (answer: string): string => customId("scores", IMPORT, answer, id, players);
  return row(
    button(to(YES), { label: t("scoreFile.yes"), colour: "blue" }),
    button(to(CANCEL), { label: t("common.cancel") }),
  );
}

/** Nothing is imported unless Discord has accepted the answer that takes the question away. */
export async function answerImport(
  { t, scope }: Request,
  { store, log }: ConfirmDeps,
  [answer, id = "", players]: string[],
): Promise<Reply> {
  const say = (words: Text): Content => ({ blocks: [text(t(words))] });
  const lapsed = say(msg("scoreFile.lapsed", { minutes: PREVIEW_MINUTES }));
  const pending = { id, scope };
  if (answer !== YES) {
    if (!(await store.write((db) => cancelImport(db, pending)))) return update(lapsed.blocks);
    const cancelled = update(say(msg("scoreFile.cancelled")).blocks);
    return { ...cancelled, followUp: () => finishImport(store, id).then(() => undefined) };
  }
  const followUp = async (): Promise<Content> => {
    if (!(await store.write((db) => confirmImport(db, pending)))) return lapsed;
    try {
      await finishImport(store, id);
      return say(msg("scoreFile.imported", { count: Number(players) }));
    } catch (err) {
      log.error({ err }, "An import failed");
      return say(msg("scoreFile.unfinished"));
    }
  };
  return { ...update(say(msg("scoreFile.working")).blocks), followUp };
}

/** A job: finishes the imports that a crash cut short, and forgets previews that nobody answered. */
export async function resumeImports(
  { store, shards, clock }: { store: Store; shards: Shards; clock: Clock },
  signal: AbortSignal,
): Promise<void> {
  const lapsedBy = clock.now() - PREVIEW_MINUTES * MINUTE;
  for (const pending of await dueImports(store.db, shards, lapsedBy)) {
    await store.write((db) => cancelImport(db, pending));
    await finishImport(store, pending.id, signal);
  }
}
