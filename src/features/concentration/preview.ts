import { ROWS_A_BATCH } from "../../db/batches.ts";
import type { Store } from "../../db/store.ts";
import type { Request } from "../../discord/request.ts";
import type { Entry } from "../../games/concentration/scores.ts";
import { ACCENT } from "../../games/concentration/view.ts";
import { SECOND } from "../../lib/clock.ts";
import type { Logger } from "../../lib/log.ts";
import { type Block, card, text } from "../../ui/blocks.ts";
import { type Content, deferred, type Reply, tell } from "../../ui/reply.ts";
import { plain } from "../../ui/text.ts";
import { type MessageKey, msg, type Text, type Translator } from "../../ui/translator.ts";
import type { App } from "../app.ts";
import { type Change, changesFrom, holdImport, importButtons } from "./imports.ts";
import { MAX_FILE_BYTES } from "./score-file/format.ts";
import type { BatchedReading } from "./score-file/read.ts";
import type { Columns } from "./score-file/rows.ts";

const MIB = 1024 * 1024;
const DOWNLOAD_TIMEOUT = 20 * SECOND;

/** Reads the attached file, and shows what importing it would do. No score changes yet. */
export function previewImport(request: Request, app: App): Reply {
  const { t } = request;
  const file = request.attachmentOption("file");
  if (!file) return tell(refusal(t, msg("scoreFile.noFile")));
  if (file.size > MAX_FILE_BYTES)
    return tell(refusal(t, msg("scoreFile.tooBig", { limit: MAX_FILE_BYTES / MIB })));
  return deferred(async () => {
    const bytes = await download(file.url, app.log);
    const reading = bytes
      ? await app.worker.run("readScoreFile", bytes, ROWS_A_BATCH)
      : { fault: msg("scoreFile.notFetched") };
    if ("fault" in reading) return { blocks: [text(refusal(t, reading.fault))] };
    return offer(request, app, reading);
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
  { store, clock }: App,
  reading: BatchedReading,
): Promise<Content> {
  const preview = await compare(store, scope, reading);
  if (Object.entries(preview.groups).every(([kind, { count }]) => kind === "same" || count === 0))
    return { blocks: [viewPreview(t, preview), text(t("scoreFile.nothingNew"))] };
  await holdImport(store, { id, scope, at: clock.now() }, reading.batches);
  return { blocks: [viewPreview(t, preview), importButtons(t, id, reading.count)] };
}

async function compare(store: Store, scope: string, reading: BatchedReading): Promise<Preview> {
  const { batches, columns } = reading;
  const groups = {
    guest: new Group(),
    unknown: new Group(),
    returning: new Group(),
    changed: new Group(),
    same: new Group(),
  };
  for (const batch of batches) {
    await store.betweenBatches();
    for (const change of await changesFrom(store.db, scope, JSON.parse(batch), 0))
      groups[change.kind].add(change);
  }
  return { columns, groups };
}

/** Few enough for the preview to fit a phone. */
const SHOWN = 3;
const NONE = "–";

/** How many lines an import affects in one way, with the first few and the last. */
class Group {
  count = 0;
  readonly examples: Change[] = [];

  /** The last is kept because that is where a spreadsheet's note or total would show. */
  add(change: Change): void {
    this.examples[Math.min(this.count++, SHOWN - 1)] = change;
  }
}

interface Preview {
  columns?: Columns;
  groups: Record<Change["kind"], Group>;
}

/** What was read from a file, and what importing it would do. */
function viewPreview(t: Translator, { columns, groups }: Preview): Block {
  const hasKeys = columns?.used.some(({ field }) => field === "key") ?? false;
  // The lines that explain how a file without keys was read take the room of one group.
  const listed = Object.values(groups).filter((it) => it !== groups.same && it.count > 0);
  const shown = listed.length > (hasKeys ? 2 : 1) ? 1 : SHOWN;
  const group = (heading: MessageKey, { count, examples }: Group, warning?: string | false) => {
    const lines = examples.slice(-shown).map((change) => changeLine(t, change));
    if (count > shown)
      lines.splice(Math.max(1, shown - 1), 0, t("scoreFile.more", { count: count - shown }));
    const small = lines.map((line) => `-# ${line}`);
    return count === 0 ? [] : [text(t(heading, { count }), ...small, warning && `⚠️ ${warning}`)];
  };
  const { count } = groups.same;
  return card(
    ACCENT,
    text(
      t("scoreFile.preview"),
      ...describeReading(t, columns, hasKeys).map((line) => `-# ${line}`),
    ),
    ...group("scoreFile.newGuests", groups.guest, !hasKeys && t("scoreFile.mayBeDeleted")),
    ...group("scoreFile.unknownAccounts", groups.unknown, t("scoreFile.mayBeDeleted")),
    ...group("scoreFile.returning", groups.returning),
    ...group("scoreFile.changing", groups.changed),
    ...(count > 0 ? [text(t("scoreFile.same", { count }))] : []),
  );
}

/** Only a file from Save scores has keys, and its columns need no explanation. */
function describeReading(t: Translator, columns: Columns | undefined, hasKeys: boolean): string[] {
  if (!columns) return [t("scoreFile.asLines")];
  const { used, ignored, titleLines } = columns;
  const others = ignored.map((heading, index) => (index < SHOWN ? heading : "…"));
  return [
    !hasKeys &&
      t("scoreFile.columns", { columns: t.list(used.map((it) => t("scoreFile.column", it))) }),
    others.length > 0 && t("scoreFile.ignored", { columns: t.list(others) }),
    titleLines > 0 && t("scoreFile.titles", { count: titleLines }),
    !hasKeys && t("scoreFile.byName"),
  ].filter((line) => line !== false);
}

function scores(t: Translator, { best, latest, played }: Entry): string {
  return t("concentration.scores.line", { best: best ?? NONE, latest: latest ?? NONE, played });
}

const entryLine = (t: Translator, entry: Entry): string =>
  `${plain(entry.name)} · ${scores(t, entry)}`;

function changeLine(t: Translator, { before, after }: Change): string {
  if (!before) return entryLine(t, after);
  const differences = (["best", "latest", "played"] as const)
    .filter((field) => before[field] !== after[field])
    .map((field) =>
      t("scoreFile.difference", { field, from: before[field] ?? NONE, to: after[field] ?? NONE }),
    );
  return [plain(after.name), ...differences].join(" · ");
}
