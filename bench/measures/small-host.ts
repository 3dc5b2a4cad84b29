import { readFileSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import type { Guild, Message, Player } from "../../playground/discord/index.ts";
import { readBeforePressing } from "../../playground/simulated/patience.ts";
import { openStore } from "../../src/db/store.ts";
import { importEntries } from "../../src/features/concentration/imports.ts";
import {
  MAX_FILE_BYTES,
  MAX_FILLED_LINES,
} from "../../src/features/concentration/score-file/format.ts";
import { GUEST_KEY } from "../../src/games/concentration/scores.ts";
import { MINUTE, SECOND } from "../../src/lib/clock.ts";
import { MAX_NAME_CHARACTERS } from "../../src/lib/names.ts";
import { amount, atMost, check, exactly, figure } from "../report/row.ts";
import { withArenas } from "../rig/arena.ts";
import { TILETONE } from "../rig/contenders.ts";
import { type Measure, Skipped } from "../run.ts";

const HEAP_MB = 256;
const MOST_MB = 512;
const MEGABYTE = 1e6;
const SAMPLE_MS = 100;
const ROWS_A_STATEMENT = 1000;
/** After this, Discord lets no one edit the answer. */
const PATIENCE = 15 * MINUTE;

type Fate = "served" | "busy" | "failed";

/** A crowd presses Save scores while managers import, with the heap of a 512 MB machine. */
export const smallHost: Measure = ({ plan, scratch, progress }) =>
  withArenas(scratch, async (open) => {
    if (process.platform !== "linux") throw new Skipped("It reads peak memory from Linux's /proc.");
    const arena = await open();
    const servers = plan.smallHost.map((sizes, index) => ({
      ...sizes,
      guild: arena.discord.addGuild(`Server ${index}`),
    }));
    for (const { guild, players } of servers) {
      progress(`storing a table of ${amount(players)} players`);
      await storeTable(arena.folder, guild, players);
    }
    await arena.launch({
      ...TILETONE,
      args: [`--max-old-space-size=${HEAP_MB}`, ...TILETONE.args],
    });

    progress("Save scores and imports, all at once");
    const began = performance.now();
    const requests = Promise.all(
      servers.flatMap(({ guild, members }) => [
        importLargestFile(guild.addPlayer(`Manager${members}`, { manageServer: true })),
        ...Array.from({ length: members }, (_, n) => saveScores(guild.addPlayer(`Member${n}`))),
      ]),
    );
    const peak = await watchPeak(arena.bot.pid, requests);
    const fates = await requests;
    const count = (fate: Fate): number => fates.filter((it) => it === fate).length;
    const crowds = servers.map(
      ({ members, players }) => `${members} of ${amount(players)} players`,
    );
    return [
      {
        title: `Peak resident memory of heavy work, with a heap of ${HEAP_MB} MB`,
        unit: "MB",
        figures: [figure("bot", peak.bot / MEGABYTE), figure("worker", peak.worker / MEGABYTE)],
        checks: [
          check("together", (peak.bot + peak.worker) / MEGABYTE, "MB", atMost(MOST_MB)),
          check("requests that failed", count("failed"), "", exactly(0)),
        ],
        notes: [
          `Saves: ${crowds.join(", ")}. Imports: ${servers.length}. In ` +
            `${amount((performance.now() - began) / SECOND, "s")}, ${count("served")} were served ` +
            `and ${count("busy")} were told that the bot is busy.`,
        ],
      },
    ];
  });

/** The longest name, in letters that take a string twice the memory of Latin ones. */
const makeName = (prefix: string, number: number): string =>
  `${prefix}${number}`.padEnd(MAX_NAME_CHARACTERS, "名");

async function storeTable(dataDir: string, { id }: Guild, players: number): Promise<void> {
  const store = await openStore({ dataDir });
  try {
    for (let first = 0; first < players; first += ROWS_A_STATEMENT) {
      const entries = Array.from({ length: ROWS_A_STATEMENT }, (_, index) => {
        const scores = { best: 5 + (index % 20), latest: 30, played: 100 };
        return { name: makeName("P", first + index), key: GUEST_KEY, ...scores };
      });
      await store.transact((db) => importEntries(db, id, entries, first));
    }
  } finally {
    await store.close();
  }
}

async function saveScores(member: Player): Promise<Fate> {
  const { message: menu } = await member.command("concentration");
  const { message } = await member.click(menu, "Save scores");
  const fate = await awaitFate(message, () => message.frame.files.length > 0);
  // Or this process would hold every copy of the table.
  message.delete();
  return fate;
}

/** As many lines as a file may have, with a column of notes that brings it to the largest size. */
async function importLargestFile(manager: Player): Promise<Fate> {
  const lineBytes = Math.floor(MAX_FILE_BYTES / MAX_FILLED_LINES);
  const lines = Array.from({ length: MAX_FILLED_LINES - 1 }, (_, number) => {
    const start = `${makeName("G", number)},7,`;
    return start + "x".repeat(lineBytes - Buffer.byteLength(start) - 1);
  });
  const file = { name: "scores.csv", data: ["Name,Best,Notes", ...lines].join("\n") };
  const { message } = await manager.command("scores import", { file });
  const fate = await awaitFate(message, () => message.button("Import") !== undefined);
  if (fate !== "served") return fate;
  await readBeforePressing(message, "Import");
  await manager.click(message, "Import");
  return awaitFate(message, () => message.text.includes("Imported"));
}

async function awaitFate(message: Message, isServed: () => boolean): Promise<Fate> {
  const isAnswered = (): boolean =>
    message.frame.components.length > 0 && !message.text.includes("Importing");
  await message.shows(isAnswered, PATIENCE).catch(() => {});
  if (isServed()) return "served";
  return message.text.includes("too busy") ? "busy" : "failed";
}

/** The kernel keeps each process's own peak. The two may not coincide, so their sum is a bound. */
async function watchPeak(pid: number, work: Promise<unknown>) {
  const peak = { bot: 0, worker: 0 };
  const done = work.then(() => true);
  for (let isDone = false; !isDone; ) {
    isDone = await Promise.race([done, delay(SAMPLE_MS, false)]);
    const children = readProcess(pid, `task/${pid}/children`).split(" ").filter(Boolean);
    peak.bot = readPeakBytes(pid);
    peak.worker = Math.max(peak.worker, ...children.map(Number).map(readPeakBytes));
  }
  return peak;
}

function readPeakBytes(pid: number): number {
  return 1024 * Number(/VmHWM:\s*(\d+)/.exec(readProcess(pid, "status"))?.[1] ?? 0);
}

/** A process that has just ended has nothing to read. */
function readProcess(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch {
    return "";
  }
}
