import type { Request } from "../../adapters/discord/request.ts";
import { type Imported, importEntries } from "../../adapters/store/score-import.ts";
import type { Store } from "../../adapters/store/store.ts";
import type { Clock } from "../../lib/clock.ts";
import { SECOND } from "../../lib/clock.ts";
import type { Logger } from "../../lib/log.ts";
import { text } from "../../ui/blocks.ts";
import type { Reply } from "../../ui/reply.ts";
import { deferred, tell } from "../../ui/reply.ts";
import { plain } from "../../ui/text.ts";
import type { Text, Translator } from "../../ui/translator.ts";
import { msg } from "../../ui/translator.ts";
import { readScores } from "./read.ts";

const KIB = 1024;
const MAX_FILE_BYTES = 64 * KIB;
const DOWNLOAD_TIMEOUT = 10 * SECOND;
const MAX_GUESTS_NAMED = 8;

export interface ImportDeps {
  store: Store;
  clock: Clock;
  log: Logger;
}

export function importScores(request: Request, deps: ImportDeps): Reply {
  const { t } = request;
  const file = request.attachmentOption("file");
  if (!file) return tell(refusal(t, msg("scoreFile.noFile")));
  if (file.size > MAX_FILE_BYTES) {
    return tell(
      refusal(
        t,
        msg("scoreFile.tooBig", { size: Math.ceil(file.size / KIB), limit: MAX_FILE_BYTES / KIB }),
      ),
    );
  }
  return deferred(async () => ({ blocks: [text(await load(request, deps, file.url))] }));
}

const refusal = (t: Translator, cause: Text): string => t("scoreFile.refused", { cause });

async function load(
  { t, scope }: Request,
  { store, clock, log }: ImportDeps,
  url: string,
): Promise<string> {
  const bytes = await download(url, log);
  if (!bytes) return refusal(t, msg("scoreFile.notFetched"));
  const reading = readScores(bytes);
  if ("fault" in reading) return refusal(t, reading.fault);
  return summary(
    t,
    await store.transact((db) => importEntries(db, scope, reading.entries, clock.now())),
  );
}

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

/** Names the last guests, where a misspelt player or a spreadsheet's "Total" row would show. */
function summary(t: Translator, { updated, guests }: Imported): string {
  const line = t("scoreFile.imported", {
    players: updated + guests.length,
    updated,
    guests: guests.length,
  });
  if (guests.length === 0) return line;
  const named = guests.slice(-MAX_GUESTS_NAMED).map(plain).join(" · ");
  return `${line}\n-# ${guests.length > MAX_GUESTS_NAMED ? "… " : ""}${named}`;
}
