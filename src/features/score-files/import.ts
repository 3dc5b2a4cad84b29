import { setImmediate as nextTurn } from "node:timers/promises";
import type { Request } from "../../adapters/discord/request.ts";
import { ROWS_A_BATCH } from "../../adapters/store/batches.ts";
import { holdImport } from "../../adapters/store/pending-imports.ts";
import { changesFrom } from "../../adapters/store/score-import.ts";
import type { Store } from "../../adapters/store/store.ts";
import type { TaskRunner } from "../../adapters/worker/tasks.ts";
import { type Clock, SECOND } from "../../lib/clock.ts";
import type { Logger } from "../../lib/log.ts";
import { text } from "../../ui/blocks.ts";
import { type Content, deferred, type Reply, tell } from "../../ui/reply.ts";
import { msg, type Text, type Translator } from "../../ui/translator.ts";
import { importButtons } from "./confirm.ts";
import { MAX_FILE_BYTES } from "./limits.ts";
import { Group, type Preview, viewPreview } from "./preview.ts";
import type { BatchedReading, readScoreFile } from "./read.ts";

const MIB = 1024 * 1024;
const DOWNLOAD_TIMEOUT = 20 * SECOND;

export interface ImportDeps {
  store: Store;
  worker: TaskRunner<{ readScoreFile: typeof readScoreFile }>;
  clock: Clock;
  log: Logger;
}

/** Reads the attached file, and shows what importing it would do. No score changes yet. */
export function previewImport(request: Request, deps: ImportDeps): Reply {
  const { t } = request;
  const file = request.attachmentOption("file");
  if (!file) return tell(refusal(t, msg("scoreFile.noFile")));
  if (file.size > MAX_FILE_BYTES)
    return tell(refusal(t, msg("scoreFile.tooBig", { limit: MAX_FILE_BYTES / MIB })));
  return deferred(async () => {
    const bytes = await download(file.url, deps.log);
    const reading = bytes
      ? await deps.worker.run("readScoreFile", bytes, ROWS_A_BATCH)
      : { fault: msg("scoreFile.notFetched") };
    if ("fault" in reading) return { blocks: [text(refusal(t, reading.fault))] };
    return offer(request, deps, reading);
  });
}

const refusal = (t: Translator, cause: Text): string => t("scoreFile.refused", { cause });

async function download(url: string, log: Logger): Promise<Uint8Array | undefined> {
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(DOWNLOAD_TIMEOUT) });
    if (!response.ok) throw new Error(`Discord answered ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (error) {
    log.warn({ err: error }, "A scores file could not be downloaded");
    return undefined;
  }
}

async function offer(
  { t, id, scope }: Request,
  { store, clock }: ImportDeps,
  reading: BatchedReading,
): Promise<Content> {
  const preview = await compare(store, scope, reading);
  const { guest, returning, changed } = preview.groups;
  if (guest.count + returning.count + changed.count === 0)
    return { blocks: [viewPreview(t, preview), text(t("scoreFile.nothingNew"))] };
  await holdImport(store, { id, scope, at: clock.now() }, reading.batches);
  return { blocks: [viewPreview(t, preview), importButtons(t, id, reading.count)] };
}

async function compare(store: Store, scope: string, reading: BatchedReading): Promise<Preview> {
  const { batches, columns } = reading;
  const groups = {
    guest: new Group(),
    returning: new Group(),
    changed: new Group(),
    same: new Group(),
  };
  for (const batch of batches) {
    await nextTurn();
    for (const change of await changesFrom(store.db, scope, JSON.parse(batch), 0))
      groups[change.kind].add(change);
  }
  return { columns, first: JSON.parse(batches[0] ?? "[]"), groups };
}
