import type { Interaction } from "../../adapters/discord/request.ts";
import { type Imported, importEntries } from "../../adapters/store/score-import.ts";
import type { App } from "../../app.ts";
import { SECOND } from "../../lib/clock.ts";
import { text } from "../../ui/blocks.ts";
import { count, plain } from "../../ui/text.ts";
import { readScores } from "./read.ts";

const KIB = 1024;
const MAX_FILE_BYTES = 64 * KIB;
const DOWNLOAD_TIMEOUT = 10 * SECOND;
const MAX_GUESTS_NAMED = 8;
const NOTHING = "Nothing was imported.";

export async function importUpload(interaction: Interaction, app: App): Promise<unknown> {
  const file = interaction.attachmentOption("file");
  if (!file) return interaction.tell(`No file came with the command. ${NOTHING}`);
  if (file.size > MAX_FILE_BYTES) {
    const sizes = `${Math.ceil(file.size / KIB)} KiB, and the limit is ${MAX_FILE_BYTES / KIB} KiB`;
    return interaction.tell(`That file is ${sizes}. ${NOTHING}`);
  }
  // Without an accepted answer there would be no way to say what the import did.
  if ((await interaction.defer({ private: true })) !== "accepted") return;
  return interaction.edit([text(await load(file.url, interaction.scope, app))]);
}

async function load(url: string, scope: string, app: App): Promise<string> {
  const bytes = await download(url, app);
  if (!bytes) return `The file could not be fetched from Discord. Attach it again. ${NOTHING}`;
  const reading = readScores(bytes);
  if ("fault" in reading) return `${reading.fault} ${NOTHING}`;
  const now = app.clock.now();
  return summary(await app.store.transact((db) => importEntries(db, scope, reading.entries, now)));
}

async function download(url: string, { log }: App): Promise<Uint8Array | undefined> {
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
function summary({ updated, guests }: Imported): string {
  const players = count(updated + guests.length, "player");
  const line = `Imported ${players}: ${updated} already listed, ${count(guests.length, "new guest")}.`;
  if (guests.length === 0) return line;
  const named = guests.slice(-MAX_GUESTS_NAMED).map(plain).join(" · ");
  return `${line}\n-# ${guests.length > MAX_GUESTS_NAMED ? "… " : ""}${named}`;
}
